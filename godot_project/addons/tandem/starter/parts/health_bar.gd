extends MeshInstance3D
## A bar over a character's head. It shows while the character is hurt and alive.

## Unset, the `TandemHealth` beside it.
@export var health: TandemHealth
## The bar takes this color when the game runs, not in the editor.
@export var color := Color(0.95, 0.2, 0.15):
	set(value):
		color = value
		if _paint:
			_paint.set_shader_parameter("color", color)

@onready var _paint: ShaderMaterial = material_override


func _ready() -> void:
	if health == null:
		health = get_parent().find_children("*", "TandemHealth", false, false).pop_front()
	_paint.set_shader_parameter("color", color)
	if health:
		health.health_changed.connect(_show)
		_show(health.health, health.max_health)


func _show(points: int, max_points: int) -> void:
	_paint.set_shader_parameter("fill", float(points) / max_points)
	visible = points > 0 and points < max_points
