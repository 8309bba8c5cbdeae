extends RefCounted
## Bakes a figure's clips.

const Rig := preload("res://figures/rig.gd")
const Pose := preload("res://motion/pose.gd")
const Solver := preload("res://motion/solver.gd")
const Gait := preload("res://motion/gait.gd")
const Attacks := preload("res://motion/attacks.gd")
const Defenses := preload("res://motion/defenses.gd")
const Gestures := preload("res://motion/gestures.gd")
const Heavies := preload("res://motion/heavies.gd")
const Volleys := preload("res://motion/volleys.gd")

## The rate at which Godot's importer resamples clips.
const FRAME_RATE := 30.0


static func library(rig: Rig, telegraphed_attack_seconds: float) -> AnimationLibrary:
	var clips := AnimationLibrary.new()
	clips.add_animation(&"wait", _bake(rig, 1.6, Gestures.wait, 10.0))
	for gait: Gait in [Gait.new(rig.leg, false), Gait.new(rig.leg, true)]:
		clips.add_animation(
			&"run" if gait.running else &"walk", _bake(rig, gait.seconds, gait.pose)
		)
	for swing in 3:
		var attack: Animation
		if telegraphed_attack_seconds > 0.0:
			attack = _bake_keys(rig, telegraphed_attack_seconds, Attacks.telegraphed(swing))
		else:
			attack = _bake_keys(rig, Attacks.COMBO_SECONDS[swing], Attacks.combo(swing))
		clips.add_animation("atk%d" % (swing + 1), attack)
	clips.add_animation(&"windup", _bake_keys(rig, 0.4, Gestures.WINDUP))
	clips.add_animation(&"hurt", _bake_keys(rig, 0.3, Gestures.HURT))
	clips.add_animation(&"die", _bake_keys(rig, 0.8, Gestures.die(rig)))
	clips.add_animation(&"cheer", _bake_keys(rig, 1.0, Gestures.CHEER))
	if telegraphed_attack_seconds == 0.0:
		add_volleys(clips, rig)
		clips.add_animation(&"stab", _bake_keys(rig, Heavies.SECONDS, Heavies.STAB))
		clips.add_animation(&"spin", _turned(_bake_keys(rig, Heavies.SECONDS, Heavies.SPIN)))
		clips.add_animation(&"dodge", _bake_keys(rig, Defenses.DODGE_SECONDS, Defenses.DODGE))
		clips.add_animation(&"guard", _bake_keys(rig, Defenses.GUARD_SECONDS, Defenses.GUARD))
	return clips


static func add_volleys(clips: AnimationLibrary, rig: Rig) -> void:
	clips.add_animation(&"shoot", _bake_keys(rig, Volleys.SHOOT_SECONDS, Volleys.SHOOT))
	clips.add_animation(&"cast", _bake_keys(rig, Volleys.CAST_SECONDS, Volleys.CAST))


## Every bone hangs from the hips, so turning them turns the figure.
static func _turned(clip: Animation) -> Animation:
	var track := Rig.index("hips")
	for key in clip.track_get_key_count(track):
		var fraction := clip.track_get_key_time(track, key) / clip.length
		var turn := Quaternion(
			Vector3.UP, TAU * smoothstep(Heavies.TURN.x, Heavies.TURN.y, fraction)
		)
		clip.track_set_key_value(track, key, turn * clip.track_get_key_value(track, key))
	return clip


static func _bake_keys(rig: Rig, seconds: float, keys: Dictionary) -> Animation:
	return _bake(rig, seconds, Pose.sample.bind(keys))


## `pose_at` takes the fraction of the clip that has played and returns a pose.
static func _bake(rig: Rig, seconds: float, pose_at: Callable, rate := FRAME_RATE) -> Animation:
	var clip := Animation.new()
	clip.length = seconds
	for bone in Rig.PARENTS:
		clip.track_set_path(clip.add_track(Animation.TYPE_ROTATION_3D), "Skeleton3D:" + bone)
	var hips_track := clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(hips_track, ^"Skeleton3D:hips")
	var frames := roundi(seconds * rate)
	for frame in frames + 1:
		var fraction := float(frame) / frames
		var pose: Dictionary = pose_at.call(fraction)
		var time := fraction * seconds
		var rotations := Solver.rotations(rig, pose)
		for bone in rotations:
			clip.rotation_track_insert_key(Rig.index(bone), time, rotations[bone])
		clip.position_track_insert_key(hips_track, time, Solver.hips_position(rig, pose))
	return clip
