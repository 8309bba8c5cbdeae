extends RefCounted
## A model with feet that step and an arm that cuts.

const Figures = preload("res://support/figures.gd")
const BONES = ["Hips", "Spine", "Arm", "RightHand", "LeftFoot", "RightFoot"]


## Its walk covers 1 m/s and its run 4 m/s. Its blade passes in front at 0.65 of `atk1`.
static func model():
	var root = Figures.model({wait = 1.0}, BONES)
	var skeleton = root.get_node("Armature/Skeleton3D")
	skeleton.set_bone_parent(3, 2)
	skeleton.set_bone_rest(3, Transform3D(Basis(), Vector3(0, 0, 0.6)))
	skeleton.reset_bone_poses()
	var clips = root.get_node("AnimationPlayer").get_animation_library("")
	clips.add_animation("walk", _gait(1.0, 0.5))
	clips.add_animation("run", _gait(0.6, 1.2))
	clips.add_animation("atk1", cut(0.65))
	return root


## One second long, with a wind-up that is faster than the cut.
static func cut(at, skeleton_path = "Armature/Skeleton3D"):
	var clip = Figures.clip(1.0, skeleton_path)
	var track = clip.add_track(Animation.TYPE_ROTATION_3D)
	clip.track_set_path(track, skeleton_path + ":Arm")
	for key in [[0.0, 0.0], [0.03, 1.5], [at - 0.05, 1.5], [at + 0.05, -1.5], [1.0, -1.0]]:
		clip.rotation_track_insert_key(track, key[0], Quaternion(Vector3.UP, key[1]))
	return clip


## Where each foot is in the world, or null while it is up.
static func planted_feet(posed):
	var skeleton = posed.get_node("Armature/Skeleton3D")
	var feet = [4, 5].map(skeleton.get_bone_global_pose)
	return feet.map(
		func(foot): return skeleton.to_global(foot.origin) if foot.origin.y < 1e-4 else null
	)


## Each foot is down for half of the cycle, and moves unevenly meanwhile.
static func _gait(length, step):
	var clip = Animation.new()
	clip.length = length
	for side in 2:
		var track = clip.add_track(Animation.TYPE_POSITION_3D)
		clip.track_set_path(track, "Armature/Skeleton3D:" + BONES[4 + side])
		for key in 41:
			var share = (key + side * 20) % 40 / 20.0
			var down = Vector3(0, 0, (0.5 - share - 0.06 * sin(share * TAU)) * step)
			var up = Vector3(0, 0.2, (share - 1.5) * step)
			clip.position_track_insert_key(track, length * key / 40, down if share <= 1 else up)
	return clip
