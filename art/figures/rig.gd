extends RefCounted
## A figure's proportions, in metres, and the skeleton they give.
## At rest the limbs hang straight down and no bone is rotated.

## Each bone and its parent, parents first.
const PARENTS: Dictionary[String, String] = {
	"hips": "",
	"spine": "hips",
	"head": "spine",
	"cape": "spine",
	"cape_tip": "cape",
	"upper_arm_l": "spine",
	"forearm_l": "upper_arm_l",
	"hand_l": "forearm_l",
	"upper_arm_r": "spine",
	"forearm_r": "upper_arm_r",
	"hand_r": "forearm_r",
	"thigh_l": "hips",
	"shin_l": "thigh_l",
	"foot_l": "shin_l",
	"thigh_r": "hips",
	"shin_r": "thigh_r",
	"foot_r": "shin_r",
}
## The sign of X on each side.
const SIDES: Dictionary[String, float] = {"_l": 1.0, "_r": -1.0}

var ankle := 0.1
var leg := 0.64
var arm := 0.5
var arm_radius := 0.068
var leg_radius := 0.088
## Half width, height from hips to neck, half depth.
var torso := Vector3(0.19, 0.47, 0.135)
var head := Vector3(0.44, 0.42, 0.42)
## How far the head juts forward.
var hunch := 0.0


static func index(bone: String) -> int:
	return PARENTS.keys().find(bone)


## Where a bone starts, relative to its parent.
func offset(bone: String) -> Vector3:
	var side: float = SIDES.get(bone.right(2), 0.0)
	var offsets: Dictionary[String, Vector3] = {
		"hips": Vector3(0, ankle + leg, 0),
		"spine": Vector3(0, 0.25, 0) * torso,
		"head": Vector3(0, 0.75 * torso.y - 0.5 * hunch, hunch),
		"cape": Vector3(0, 0.65, -1) * torso,
		"cape_tip": Vector3(0, -0.8, -0.5) * torso,
		"upper_arm": Vector3(side * (torso.x + 0.6 * arm_radius), 0.56 * torso.y, 0),
		"forearm": Vector3.DOWN * arm / 2.0,
		"hand": Vector3.DOWN * arm / 2.0,
		"thigh": Vector3(side * 0.52 * torso.x, 0, 0),
		"shin": Vector3.DOWN * leg / 2.0,
		"foot": Vector3.DOWN * leg / 2.0,
	}
	return offsets[bone.left(-2) if side else bone]


## Where a bone starts, relative to the ground under the figure.
func joint(bone: String) -> Vector3:
	return offset(bone) + joint(PARENTS[bone]) if bone else Vector3.ZERO


func to_skeleton() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	for bone in PARENTS:
		var added := skeleton.add_bone(bone)
		skeleton.set_bone_parent(added, index(PARENTS[bone]))
		skeleton.set_bone_rest(added, Transform3D(Basis.IDENTITY, offset(bone)))
	skeleton.reset_bone_poses()
	return skeleton
