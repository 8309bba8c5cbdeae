extends RefCounted
## Turns a pose's controls into bone rotations.

const Rig := preload("res://figures/rig.gd")

const ELBOW_FLARE := 25.0
const TOE_OUT := 8.0


static func hips_position(rig: Rig, pose: Dictionary) -> Vector3:
	return rig.joint("hips") + pose.shift * rig.leg


## Each bone's rotation relative to its parent.
static func rotations(rig: Rig, pose: Dictionary) -> Dictionary[String, Quaternion]:
	var turns: Dictionary[String, Basis] = {"": Basis.IDENTITY}
	turns["hips"] = _euler(pose.hips)
	turns["spine"] = turns["hips"] * _euler(pose.spine)
	turns["head"] = _euler(pose.gaze)
	turns["cape"] = turns["spine"] * _euler(Vector3(pose.cape.x, 0, pose.cape.z))
	turns["cape_tip"] = turns["cape"] * _euler(Vector3(pose.cape.y, 0, pose.cape.z))
	for suffix in Rig.SIDES:
		_solve_arm(turns, pose["arm" + suffix], suffix)
		_solve_leg(turns, rig, pose, suffix)
	turns["hand_r"] = _euler(pose.blade, EULER_ORDER_YZX)
	var local: Dictionary[String, Quaternion] = {}
	for bone in Rig.PARENTS:
		local[bone] = (turns[Rig.PARENTS[bone]].inverse() * turns[bone]).get_rotation_quaternion()
	return local


static func _solve_arm(turns: Dictionary[String, Basis], arm: Vector3, suffix: String) -> void:
	var side := Rig.SIDES[suffix]
	var aim := (
		turns["spine"] * _euler(Vector3(-arm.x, side * arm.y, side * ELBOW_FLARE), EULER_ORDER_XYZ)
	)
	var bend := acos(minf(arm.z, 1.0))
	turns["upper_arm" + suffix] = aim * Basis(Vector3.RIGHT, bend - PI / 2.0)
	turns["forearm" + suffix] = aim * Basis(Vector3.RIGHT, -bend - PI / 2.0)
	turns["hand" + suffix] = turns["forearm" + suffix] * _euler(Vector3(-8, 0, 0))


static func _solve_leg(
	turns: Dictionary[String, Basis], rig: Rig, pose: Dictionary, suffix: String
) -> void:
	var side := Rig.SIDES[suffix]
	var hip := hips_position(rig, pose) + turns["hips"] * rig.offset("thigh" + suffix)
	var ankle: Vector3 = rig.joint("foot" + suffix) + pose["foot" + suffix] * rig.leg
	var heading: float = pose.hips.y * 0.5 + side * TOE_OUT
	var up := (hip - ankle).normalized()
	var hinge := _euler(Vector3(0, heading, 0)).x.slide(up).normalized()
	var aim := Basis(hinge, up, hinge.cross(up))
	var bend := acos(minf(hip.distance_to(ankle) / rig.leg, 0.999))
	turns["thigh" + suffix] = aim * Basis(Vector3.RIGHT, -bend)
	turns["shin" + suffix] = aim * Basis(Vector3.RIGHT, bend)
	turns["foot" + suffix] = _euler(Vector3(pose.toes.x if side > 0.0 else pose.toes.y, heading, 0))


static func _euler(degrees: Vector3, order := EULER_ORDER_YXZ) -> Basis:
	return Basis.from_euler(degrees * PI / 180.0, order)
