extends RefCounted
## A walk or a run, timed so that a planted foot does not slide at the gait's speed.

const WALK_SPEED := 2.5
const RUN_SPEED := 6.0
## How far a planted foot travels, in leg lengths.
const STRIDE := 1.0

var running: bool
var seconds: float

## The fraction of the cycle for which each foot is planted.
var _stance: float


func _init(leg: float, is_run: bool) -> void:
	running = is_run
	# Legs swing like pendulums: the period grows with the root of their length.
	seconds = snappedf(sqrt(leg) * (0.66 if running else 0.75), 1.0 / 30.0)
	_stance = STRIDE * leg / (seconds * (RUN_SPEED if running else WALK_SPEED))


## At phase 0 the left foot lands.
func pose(phase: float) -> Dictionary:
	var swing := cos(TAU * (phase + (0.08 if running else 0.0)))
	var bounce := cos(2.0 * TAU * (phase - _stance / 2.0))
	var flutter := sin(2.0 * TAU * phase)
	var left := _foot(phase)
	var right := _foot(phase + 0.5)
	var controls := {
		"foot_l": Vector3(0, left.y, left.z),
		"foot_r": Vector3(0, right.y, right.z),
		"toes": Vector3(left.x, right.x, 0),
	}
	if running:
		controls.shift = Vector3(0, -0.08 - 0.055 * bounce, 0.05)
		controls.hips = Vector3(12, -12 * swing, 0)
		controls.spine = Vector3(9 + 2 * bounce, 28 * swing, 0)
		controls.gaze = Vector3(3 + bounce, 0, 0)
		controls.arm_l = Vector3(-62 - 55 * swing, 16, 0.72 + 0.08 * swing)
		controls.arm_r = Vector3(-92 + 26 * swing, 26, 0.85)
		controls.blade = Vector3(-158 + 6 * swing, 20 + 6 * swing, 0)
		controls.cape = Vector3(30 + 6 * flutter, 12 + 14 * bounce, 5 * swing)
	else:
		controls.shift = Vector3(0.02 * sin(TAU * phase), -0.085 + 0.03 * bounce, 0)
		controls.hips = Vector3(3, -9 * swing, 0)
		controls.spine = Vector3(4, 18 * swing, 0)
		controls.gaze = Vector3(-2 - bounce, 0, 0)
		controls.arm_l = Vector3(-78 - 34 * swing, 15, 0.9)
		controls.arm_r = Vector3(-60 + 14 * swing, 20, 0.85)
		controls.blade = Vector3(-36 - 5 * swing, -14, 0)
		controls.cape = Vector3(11 + 3 * flutter, 7 + 7 * bounce, 4 * swing)
	return controls


## Returns (toe pitch, height, distance forward).
func _foot(phase: float) -> Vector3:
	var cycle := fposmod(phase, 1.0)
	var landing := Vector3(-8, 0.015, STRIDE * 0.45)
	var push_off := Vector3(32, 0.13, -STRIDE * 0.55)
	if cycle < _stance:
		var progress := cycle / _stance
		var foot := landing.lerp(Vector3.ZERO, smoothstep(0.0, 0.25, progress))
		foot = foot.lerp(push_off, smoothstep(0.6, 1.0, progress))
		foot.z = lerpf(landing.z, push_off.z, progress)
		return foot
	var kick := Vector3(130, 0.95, -1.15) if running else Vector3(55, 0.32, -0.7)
	var reach := Vector3(-20, 0.42, 1.15) if running else Vector3(-20, 0.14, 0.65)
	return push_off.bezier_interpolate(kick, reach, landing, (cycle - _stance) / (1.0 - _stance))
