extends Node
## Watches that nobody in the dungeon is stuck, inside the scenery or inside another fighter.

signal faulted(fault: String)

## Slimmer than any fighter, so that touching is not counted.
const PROBE_RADIUS := 0.22
const CHEST := Vector3(0, 0.6, 0)
## Of the sum of two hurtboxes' radii.
const OVERLAP := 0.6
const LONGEST_OVERLAP := 0.5
## One who should be on its way, and neither goes this far nor attacks for this long, is stuck.
const LEAST_TRAVEL := 0.5
const LONGEST_STANDSTILL := 12.0

var _dungeon: Dungeon
var _fighters: Array[Node]
var _frames := 0
var _probe := PhysicsShapeQueryParameters3D.new()
var _overlapped_for: Dictionary[Node3D, float] = {}
var _stood_for: Dictionary[Node3D, float] = {}
var _stood_at: Dictionary[Node3D, Vector3] = {}


func _init(dungeon: Dungeon) -> void:
	_dungeon = dungeon
	_fighters = dungeon.find_children("*", "CharacterBody3D")
	var ball := SphereShape3D.new()
	ball.radius = PROBE_RADIUS
	_probe.shape = ball
	_probe.exclude = _fighters.map(func(body: CharacterBody3D) -> RID: return body.get_rid())


func _physics_process(delta: float) -> void:
	_frames += 1
	# The rock gets its collider a few frames after it enters the tree.
	if _frames < 5:
		return
	var standing := _fighters.filter(_is_standing)
	for fighter: Node3D in _fighters:
		var fault := _fault_of(fighter, standing, delta)
		if fault:
			faulted.emit("%s %s at %v" % [fighter.name, fault, fighter.position])
			set_physics_process(false)
			return


func _fault_of(fighter: Node3D, standing: Array, delta: float) -> String:
	_probe.transform.origin = fighter.position + CHEST
	var space := _dungeon.get_world_3d().direct_space_state
	# The rock is hollow to physics, so one who is deep inside it touches nothing, not even a floor.
	var ray := PhysicsRayQueryParameters3D.create(
		fighter.position + CHEST, fighter.position - CHEST
	)
	ray.exclude = _probe.exclude
	var is_off_floor := absf(fighter.position.y) > 0.5 or space.intersect_ray(ray).is_empty()
	if (is_off_floor and fighter != _dungeon.player) or space.intersect_shape(_probe, 1):
		return "is inside the scenery, or off the floor"
	var overlaps := fighter in standing and standing.any(_overlaps.bind(fighter))
	_overlapped_for[fighter] = _overlapped_for.get(fighter, 0.0) + delta if overlaps else 0.0
	if _overlapped_for[fighter] > LONGEST_OVERLAP:
		return "is inside another fighter"
	var spot: Vector3 = _stood_at.get(fighter, Vector3.INF)
	if spot.distance_to(fighter.position) > LEAST_TRAVEL or not _is_on_its_way(fighter):
		_stood_at[fighter] = fighter.position
		_stood_for[fighter] = 0.0
	_stood_for[fighter] += delta
	return "is stuck" if _stood_for[fighter] > LONGEST_STANDSTILL else ""


func _overlaps(other: Node3D, fighter: Node3D) -> bool:
	var gap := other.position.distance_to(fighter.position)
	return other != fighter and gap < 2.0 and gap < OVERLAP * (_radius(other) + _radius(fighter))


func _is_on_its_way(fighter: Node3D) -> bool:
	if fighter is TandemEnemy3D:
		return fighter.call("get_state") in [TandemEnemy3D.CHASE, TandemEnemy3D.RETURN]
	var is_behind := fighter.position.distance_to(_dungeon.player.position) > 14.0
	var states := [TandemCompanion3D.ENGAGE, TandemCompanion3D.REGROUP]
	return fighter is TandemCompanion3D and (is_behind or fighter.call("get_state") in states)


static func _radius(fighter: Node) -> float:
	return (fighter.get_node("TandemHurtbox3D") as TandemHurtbox3D).radius


static func _is_standing(fighter: Node) -> bool:
	return (fighter.get_node("TandemHealth") as TandemHealth).is_alive()
