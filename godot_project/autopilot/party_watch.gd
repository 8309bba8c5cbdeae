extends Node
## Watches the party in the ruins, by physics queries of its own.

signal faulted(fault: String)

## Slimmer than a companion, so that touching is not counted.
const PROBE_RADIUS := 0.2
const PROBE_HEIGHT := 1.0
const CHEST := Vector3(0, 0.75, 0)
## A companion may be in the air for as long as a fall from the terrace takes.
const LONGEST_FALL := 0.7
## It follows a player who falls in, and must then teleport out.
const LONGEST_IN_THE_PIT := 4.0
const ON_THE_FLOOR := 0.45
const OVERLAP := 0.55
const LONGEST_OVERLAP := 0.5
## For each companion in one clearing of the ruins. More means that it cannot find its way.
const MOST_TELEPORTS := 2

var teleports: Dictionary[TandemCompanion3D, int] = {}
var hits: Dictionary[TandemCompanion3D, int] = {}

var _ruins: Ruins
var _probe := PhysicsShapeQueryParameters3D.new()
var _last_positions: Dictionary[TandemCompanion3D, Vector3] = {}
var _streaks: Dictionary[String, float] = {}


func _init(ruins: Ruins) -> void:
	_ruins = ruins
	var capsule := CapsuleShape3D.new()
	capsule.radius = PROBE_RADIUS
	capsule.height = PROBE_HEIGHT
	_probe.shape = capsule
	_probe.collision_mask = 1


func _ready() -> void:
	for companion in _ruins.party:
		teleports[companion] = 0
		hits[companion] = 0
		companion.hit_landed.connect(_on_hit_landed.bind(companion))
		companion.teleported.connect(_on_teleported.bind(companion))
		companion.target_changed.connect(_on_target_changed.bind(companion))


func _physics_process(delta: float) -> void:
	for companion in _ruins.party:
		var fault := _fault_of(companion, delta)
		_last_positions[companion] = companion.position
		if fault:
			_report(companion, fault)


## What is wrong once the level is cleared, or "" if nothing is.
func final_fault() -> String:
	for companion in hits:
		if hits[companion] == 0:
			return "%s landed no hit" % companion.name
	return ""


func _fault_of(companion: TandemCompanion3D, delta: float) -> String:
	var at := companion.position
	_probe.transform.origin = at + CHEST
	if _ruins.get_world_3d().direct_space_state.intersect_shape(_probe, 1):
		return "is inside the scenery"
	var before: Vector3 = _last_positions.get(companion, at)
	if _is_blocked(before + CHEST, at + CHEST):
		return "went through the scenery"
	if _lasts(companion, "low", at.y < -ON_THE_FLOOR, delta) > LONGEST_IN_THE_PIT:
		return "is left in the pit"
	var is_aloft := not _is_blocked(at + CHEST, at + Vector3.DOWN * ON_THE_FLOOR)
	if _lasts(companion, "aloft", is_aloft, delta) > LONGEST_FALL:
		return "is off the ground"
	var overlaps := _ruins.party.any(_overlaps.bind(companion))
	return (
		"overlaps another"
		if _lasts(companion, "overlap", overlaps, delta) > LONGEST_OVERLAP
		else ""
	)


func _overlaps(other: TandemCompanion3D, companion: TandemCompanion3D) -> bool:
	return other != companion and other.position.distance_to(companion.position) < OVERLAP


## For how long something has held without a break.
func _lasts(companion: TandemCompanion3D, what: String, holds: bool, delta: float) -> float:
	var key := "%s %s" % [companion.name, what]
	_streaks[key] = _streaks.get(key, 0.0) + delta if holds else 0.0
	return _streaks[key]


func _is_blocked(from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to, 1)
	return from != to and not _ruins.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func _report(companion: TandemCompanion3D, fault: String) -> void:
	var state := companion.get_state()
	faulted.emit("%s %s at %v in state %d" % [companion.name, fault, companion.position, state])
	set_physics_process(false)


func _on_hit_landed(_target: Node3D, _damage: int, companion: TandemCompanion3D) -> void:
	hits[companion] += 1


func _on_teleported(companion: TandemCompanion3D) -> void:
	teleports[companion] += 1
	_last_positions.erase(companion)
	if teleports[companion] > MOST_TELEPORTS:
		_report(companion, "teleports too often")


func _on_target_changed(target: Node3D, companion: TandemCompanion3D) -> void:
	if target == _ruins.lookout:
		_report(companion, "went for the lookout, to whom there is no path")
