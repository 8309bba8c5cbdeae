class_name Field
extends Node3D
## Tick combat for one player, whose orders go straight to the world.

@onready var world: FieldWorld = $World
@onready var view: FieldView = $View


func _ready() -> void:
	world.outfit_hero(view.hero_id)
	view.ordered.connect(_on_ordered)


func _on_ordered(verb: String, argument: Variant) -> void:
	world.obey(view.hero_id, verb, argument)
