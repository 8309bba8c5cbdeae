@tool
extends RefCounted
## The moment of a move that the 3D view shows: its fighter's pose, and its hit shape.

## How near to a hit, as a fraction of the move, the shape is drawn as hitting.
const NEAR := 0.015

static var _fighter: Node3D
static var _step := 0
static var _is_hitting := false


static func show(fighter: Node3D, step: int, fraction: float, is_hitting: bool) -> void:
	if fighter != _fighter:
		end()
	_fighter = fighter
	_step = step
	_is_hitting = is_hitting
	fighter.call("_pose", step, fraction)
	fighter.update_gizmos()


static func end() -> void:
	if is_instance_valid(_fighter):
		var rig: TandemRig = _fighter.call("_get_rig")
		if rig:
			rig._end_pose()
		_fighter.update_gizmos()
	_fighter = null


## What a gizmo draws for a node, by the name of each outline.
static func outlines_of(node: Node3D) -> Dictionary:
	if is_instance_valid(_fighter) and node == _fighter:
		return node.call("_get_step_outlines", _step, _is_hitting)
	return node.call("_get_outlines")
