extends Node
## Fights as a fair player would: closes in, chains its swings, and steps out of a brute's way.

const Controls := preload("res://autopilot/controls.gd")

## Between waves it runs through these, which lead Kai round the wall.
const TOUR: Array[Vector3] = [
	Vector3(-1, 0, -8), Vector3(-9, 0, -6), Vector3(-9, 0, 0), Vector3.ZERO
]
## It tests the fights, and not its own skill.
const HEALTH := 2000
const BRUTE_DANGER := 3.8

var _player: ArenaPlayer
var _controls: Controls
var _combos := 0
var _stop := 0


func _init(arena: Arena, controls: Controls) -> void:
	_player = arena.player
	_controls = controls


func _ready() -> void:
	_controls.tap("toggle_rings")
	_player.combo.finished.connect(_on_combo_finished)


func _physics_process(_delta: float) -> void:
	var combo := _player.combo
	var enemy := _player.nearest_enemy()
	var threat := _threat()
	var heading := Vector3.ZERO
	if threat:
		heading = -_player.offset_to(threat)
	elif enemy == null:
		heading = _tour()
	elif _player.offset_to(enemy).length() > combo.weapon.hit_h_dist:
		heading = _player.offset_to(enemy)
	elif combo.get_step() == 0:
		_controls.tap("attack")
	elif combo.is_window_open() and not combo.is_queued():
		_controls.tap("strong_attack" if combo.get_step() == 2 and _combos % 2 == 0 else "attack")
	_controls.tilt_stick(Vector2(heading.x, heading.z).normalized())


func _threat() -> ArenaEnemy:
	for enemy: ArenaEnemy in get_tree().get_nodes_in_group("enemies"):
		var is_swinging := enemy.health.max_poise > 0.0 and enemy.get_move() != ""
		if is_swinging and _player.offset_to(enemy).length() < BRUTE_DANGER:
			return enemy
	return null


func _tour() -> Vector3:
	var offset := (TOUR[_stop] - _player.position).slide(Vector3.UP)
	if offset.length() < 0.5:
		_stop = (_stop + 1) % TOUR.size()
	return offset


func _on_combo_finished() -> void:
	_combos += 1
	_controls.tap("talk" if _combos % 3 == 0 else "next_weapon")
