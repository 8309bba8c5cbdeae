extends CharacterBody3D
## A companion's movement: on the leader's trail or sliding, clear of its party, on the ground.

const Work := preload("res://baseline/work.gd")

const TRAIL_FRAMES := 30
const FILE_FRAMES := 20
const PERSONAL_SPACE := 1.5
const ELBOW_ROOM := 0.8
const IDLE_SPEED := 0.15

var leader: Node3D
var party: Array[CharacterBody3D]
var gait := &"wait"

var _trail := PackedVector3Array()
var _head := 0
var _blend := 0.0
var _blend_from: Vector3
var _gait_hold := 0.0
var _ray := PhysicsRayQueryParameters3D.new()

@onready var _space := get_world_3d().direct_space_state


func _ready() -> void:
	_trail.resize(TRAIL_FRAMES + FILE_FRAMES * party.find(self) + 2)
	_trail.fill(leader.global_position)


func _record_trail(leader_position: Vector3) -> void:
	_trail[_head] = leader_position
	_head = (_head + 1) % _trail.size()


func _replay_trail(leader_position: Vector3, delta: float) -> void:
	var goal := _trail[(_head + 1) % _trail.size()]
	if goal.distance_to(_trail[_head]) < IDLE_SPEED * delta:
		_blend = 0.0
		rotation.y = lerp_angle(rotation.y, leader.global_rotation.y, 1.0 - exp(-5.0 * delta))
		return
	if _blend == 0.0:
		_blend_from = global_position
	_blend = minf(_blend + 3.0 * delta, 1.0)
	var mark := _blend_from.lerp(goal, _blend)
	if mark.distance_to(leader_position) < PERSONAL_SPACE:
		mark = leader_position + leader_position.direction_to(mark) * PERSONAL_SPACE
	_turn_towards(mark, delta)
	if _blend < 1.0:
		_slide((mark - global_position) / delta)
	else:
		Work.placings += 1
		_stand_at(mark)


func _run_towards(goal: Vector3, speed: float, delta: float) -> void:
	_blend = 0.0
	_turn_towards(goal, delta)
	_slide((goal - global_position).slide(Vector3.UP).normalized() * speed)


func _slide(wanted: Vector3) -> void:
	Work.slides += 1
	for mate in party:
		if mate != self:
			var offset := mate.global_position - global_position
			if offset.length() < ELBOW_ROOM and offset.dot(wanted) > 0.0:
				wanted = wanted.slide(offset.normalized()).normalized() * wanted.length()
	velocity = wanted
	move_and_slide()
	_stand_at(global_position)


func _stand_at(place: Vector3) -> void:
	_ray.from = place + Vector3.UP * 0.4
	_ray.to = place + Vector3.DOWN * 2.0
	var ground := _space.intersect_ray(_ray)
	place.y = (ground.position as Vector3).y if ground else leader.global_position.y
	global_position = place


func _turn_towards(point: Vector3, delta: float) -> void:
	var offset := point - global_position
	rotation.y = lerp_angle(rotation.y, atan2(offset.x, offset.z), 1.0 - exp(-14.0 * delta))


func _choose_gait(speed: float, delta: float) -> void:
	_gait_hold -= delta
	var wanted := &"wait"
	if speed >= IDLE_SPEED:
		wanted = &"run" if speed > 4.0 or (gait == &"run" and speed >= 3.0) else &"walk"
	if wanted == &"wait" or gait == &"wait":
		gait = wanted
	elif wanted != gait and _gait_hold <= 0.0:
		gait = wanted
		_gait_hold = 0.3
