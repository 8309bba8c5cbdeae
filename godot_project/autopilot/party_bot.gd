extends Node
## Leads the party through the ruins, by the navigation map, to one guard after another.

const Controls := preload("res://autopilot/controls.gd")
const Paths := preload("res://autopilot/paths.gd")

## A bot that hangs back stops this far, by the path, from the nearest guard.
const HANGING_BACK := 9.0

## If true it never swings, so that every guard is the party's to reach.
var hangs_back := false

var _ruins: Ruins
var _controls: Controls
var _guard: ArenaEnemy


func _init(ruins: Ruins, controls: Controls) -> void:
	_ruins = ruins
	_controls = controls


func _physics_process(delta: float) -> void:
	var combo := _ruins.player.combo
	if not is_instance_valid(_guard) or _guard not in _ruins.guards or randf() < delta:
		_guard = _nearest_guard()
	var path := _path_to(_guard)
	var tilt := Vector2.ZERO
	if Paths.length_of(path) > (HANGING_BACK if hangs_back else combo.weapon.hit_h_dist):
		tilt = Paths.tilt_along(path, _ruins.player.position)
	elif hangs_back or path.is_empty():
		pass
	elif combo.get_step() == 0 or (combo.is_window_open() and not combo.is_queued()):
		_controls.tap("attack")
	_controls.tilt_stick(tilt)


func _nearest_guard() -> ArenaEnemy:
	var lengths := _ruins.guards.map(_path_to).map(Paths.length_of)
	return _ruins.guards[lengths.find(lengths.min())] if lengths else null


func _path_to(guard: ArenaEnemy) -> PackedVector3Array:
	return Paths.between(_ruins.player, guard.position) if guard else PackedVector3Array()
