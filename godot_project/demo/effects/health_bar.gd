extends MeshInstance3D
## A bar over an enemy's head.

@export var health: TandemHealth


func _ready() -> void:
	health.health_changed.connect(_on_health_changed)


func _on_health_changed(points: int, max_points: int) -> void:
	var material: ShaderMaterial = material_override
	material.set_shader_parameter("fill", float(points) / max_points)
	visible = points > 0
