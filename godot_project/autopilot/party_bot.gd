extends Node
## Leads the party through the ruins, by the navigation map, to one guard after another.

const Controls := preload("res://autopilot/controls.gd")

## A bot that hangs back stops this far, by the path, from the nearest guard.
const HANGING_BACK := 9.0
const AT_CORNER := 0.3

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
	var heading := Vector3.ZERO
	if _length(path) > (HANGING_BACK if hangs_back else combo.weapon.hit_h_dist):
		heading = _heading_along(path)
	elif hangs_back or path.is_empty():
		pass
	elif combo.get_step() == 0 or (combo.is_window_open() and not combo.is_queued()):
		_controls.tap("attack")
	_controls.tilt_stick(Vector2(heading.x, heading.z).normalized())


func _nearest_guard() -> ArenaEnemy:
	var lengths := _ruins.guards.map(_path_to).map(_length)
	return _ruins.guards[lengths.find(lengths.min())] if lengths else null


func _path_to(guard: ArenaEnemy) -> PackedVector3Array:
	var map := _ruins.get_world_3d().navigation_map
	if guard == null or NavigationServer3D.map_get_iteration_id(map) == 0:
		return PackedVector3Array()
	return NavigationServer3D.map_get_path(map, _ruins.player.position, guard.position, true)


func _heading_along(path: PackedVector3Array) -> Vector3:
	for corner in path.slice(1):
		var offset := (corner - _ruins.player.position).slide(Vector3.UP)
		if offset.length() > AT_CORNER:
			return offset
	return Vector3.ZERO


static func _length(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
