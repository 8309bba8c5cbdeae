class_name FieldFighter
extends TandemTickFighter3D
## A fighter with its name and health over its head, and a splat for each hit.

const SPLAT := preload("res://demo/tick/splat.tscn")

## From its feet to its health bar.
@export var height := 1.7

@onready var _tag: Node3D = $Tag
@onready var _title: Label3D = $Tag/Title
@onready var _bar: ShaderMaterial = ($Tag/Bar as MeshInstance3D).material_override


func _ready() -> void:
	hit_shown.connect(_show_splat)


func _process(_delta: float) -> void:
	var host := get_tick_world()
	_tag.visible = host != null and get_shown_health() > 0
	if _tag.visible:
		_tag.position.y = height
		_title.text = host.get_display_name(npc_id)
		var fill := float(get_shown_health()) / host.get_max_health(get_id())
		_bar.set_shader_parameter("fill", fill)


func _show_splat(_attacker_id: String, amount: int, _cause: String) -> void:
	var splat: FieldSplat = SPLAT.instantiate()
	splat.position.y = 0.8
	add_child(splat)
	splat.show_damage(amount)
