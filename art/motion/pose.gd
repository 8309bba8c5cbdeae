extends RefCounted
## A pose is a dictionary of controls, each a Vector3. Angles are degrees and distances are leg
## lengths, so that one pose fits every figure.
##
## shift: the hips' offset.
## hips, spine: lean forward, turn left, tilt right.
## gaze: the same for the head, but in the figure's space, so that it stays on the target.
## arm_l, arm_r: from the chest to the fist: raised above level, swung outward, reach from 0 to 1.
## blade: in the figure's space: angle through the swing (0 is ahead, -90 is up), turn left, and
##     tilt of the swing's plane (0 cuts downward, 90 cuts from right to left).
## foot_l, foot_r: each ankle's offset.
## toes: how far the left and the right foot point down.
## cape: lift, further lift of the tip, sway.

const READY := {
	"shift": Vector3(0, -0.07, 0),
	"hips": Vector3(2, -12, 0),
	"spine": Vector3(5, 4, 0),
	"gaze": Vector3(-3, 0, 0),
	"arm_l": Vector3(-58, 22, 0.8),
	"arm_r": Vector3(-50, 20, 0.82),
	"blade": Vector3(-38, -16, 0),
	"foot_l": Vector3(0.09, 0, 0.17),
	"foot_r": Vector3(-0.1, 0, -0.17),
	"toes": Vector3.ZERO,
	"cape": Vector3(2, 3, 0),
}


## Samples a smooth curve through `keys`, which maps rising times to poses. Each pose need only
## name the controls that differ from the one before.
static func sample(time: float, keys: Dictionary) -> Dictionary:
	var times := PackedFloat64Array(keys.keys())
	var poses: Array[Dictionary] = []
	for changes: Dictionary in keys.values():
		poses.append(changes.merged(poses[-1] if poses else READY))
	var next := clampi(times.bsearch(time), 1, times.size() - 1)
	var span := times[next] - times[next - 1]
	var weight := (time - times[next - 1]) / span
	var pose := {}
	for control: String in READY:
		var from: Vector3 = poses[next - 1][control]
		var to: Vector3 = poses[next][control]
		var leaving := from + _slope(times, poses, control, next - 1) * span / 3.0
		var arriving := to - _slope(times, poses, control, next) * span / 3.0
		pose[control] = from.bezier_interpolate(leaving, arriving, to, weight)
	return pose


## The harmonic mean of the slopes on either side never overshoots, so feet stay above ground.
static func _slope(
	times: PackedFloat64Array, poses: Array[Dictionary], control: String, key: int
) -> Vector3:
	var slope := Vector3.ZERO
	if key == 0 or key == times.size() - 1:
		return slope
	var value: Vector3 = poses[key][control]
	var before: Vector3 = (value - poses[key - 1][control]) / (times[key] - times[key - 1])
	var after: Vector3 = (poses[key + 1][control] - value) / (times[key + 1] - times[key])
	for axis in 3:
		if before[axis] * after[axis] > 0.0:
			slope[axis] = 2.0 * before[axis] * after[axis] / (before[axis] + after[axis])
	return slope
