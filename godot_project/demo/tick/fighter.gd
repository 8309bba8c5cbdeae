class_name FieldFighter
extends TandemTickFighter3D
## A fighter with its name and health over its head.

## From its feet to its health bar.
@export var height := 1.7

@onready var _tag: Node3D = $Tag
@onready var _title: Label3D = $Tag/Title
@onready var _bar: ShaderMaterial = ($Tag/Bar as MeshInstance3D).material_override


func _process(_delta: float) -> void:
	var host := get_tick_world()
	_tag.visible = host != null and host.is_alive(get_id())
	if _tag.visible:
		_tag.position.y = height
		_title.text = host.get_display_name(npc_id)
		var fill := float(host.get_health(get_id())) / host.get_max_health(get_id())
		_bar.set_shader_parameter("fill", fill)
