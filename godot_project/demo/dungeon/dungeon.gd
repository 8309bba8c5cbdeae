class_name Dungeon
extends Node3D
## All of the dungeon's rules: doors that open, a save point, and a second try after a fall.

signal saved
signal door_opened

const DOOR_SPEED := 2.2
const DOOR_DOWN := -2.2

var _save: PackedByteArray
var _saved_position: Vector3

@onready var player: CharacterBody3D = $Player
@onready var boss: TandemEnemy3D = $Rooms/Lair/Enemies/Boss


func _ready() -> void:
	($SavePoint as Area3D).body_entered.connect(_on_save_point_entered)
	($Player/TandemHealth as TandemHealth).died.connect(_try_again)
	for companion: TandemCompanion3D in $Party.get_children():
		companion.target_filter = _is_not_in.bind(TandemEnemy3D.IDLE)
	_save = TandemFight.save_state(self)


func _physics_process(delta: float) -> void:
	for door: Node3D in find_children("Door", "StaticBody3D"):
		var guards := door.get_node("../Enemies").get_children()
		var height := 0.0 if guards.any(_is_not_in.bind(TandemEnemy3D.DEAD)) else DOOR_DOWN
		if door.position.y == 0.0 and height < 0.0:
			door_opened.emit()
		door.position.y = move_toward(door.position.y, height, DOOR_SPEED * delta)


func _on_save_point_entered(body: Node3D) -> void:
	if body == player and boss.get_target() == null:
		for member in get_tree().get_nodes_in_group("party"):
			var health: TandemHealth = member.get_node("TandemHealth")
			health.health = health.max_health
		_save = TandemFight.save_state(self)
		_saved_position = player.position
		saved.emit()


func _try_again() -> void:
	await create_tween().tween_interval(3.0).finished
	player.position = _saved_position
	player.reset_physics_interpolation()
	TandemFight.load_state(self, _save)


static func _is_not_in(enemy: TandemEnemy3D, state: int) -> bool:
	return enemy.get_state() != state
