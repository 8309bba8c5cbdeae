extends RefCounted
## A dodge and a guard, as keys for `Pose.sample`.

const Pose := preload("res://motion/pose.gd")

const DODGE_SECONDS := 0.5
const GUARD_SECONDS := 1.2

const DUCKED := {
	"shift": Vector3(0, -0.36, 0.16),
	"hips": Vector3(38, -6, 0),
	"spine": Vector3(24, 0, 0),
	"gaze": Vector3(14, 0, 0),
	"arm_l": Vector3(-135, 28, 0.92),
	"arm_r": Vector3(-135, 30, 0.92),
	"blade": Vector3(-172, 14, 0),
	"foot_l": Vector3(0.1, 0.14, 0.36),
	"foot_r": Vector3(-0.1, 0.1, -0.52),
	"toes": Vector3(-10, 48, 0),
	"cape": Vector3(36, 16, 0),
}
const DARTING := {
	"shift": Vector3(0, -0.3, 0.2),
	"foot_l": Vector3(0.1, 0.22, 0.44),
	"foot_r": Vector3(-0.1, 0.3, -0.56),
	"cape": Vector3(30, 28, 0),
}
const SKIDDING := {
	"shift": Vector3(0, -0.3, -0.04),
	"hips": Vector3(8, -20, 0),
	"spine": Vector3(12, 4, 0),
	"gaze": Vector3(2, 0, 0),
	"arm_l": Vector3(-40, 45, 0.85),
	"arm_r": Vector3(-55, 42, 0.85),
	"blade": Vector3(-70, -24, 0),
	"foot_l": Vector3(0.14, 0, 0.4),
	"foot_r": Vector3(-0.16, 0, -0.24),
	"toes": Vector3.ZERO,
	"cape": Vector3(14, -6, 0),
}
# The blade lies across the chest, with the free hand behind it.
const BRACED := {
	"shift": Vector3(0, -0.2, -0.04),
	"hips": Vector3(6, 10, 0),
	"spine": Vector3(8, 4, 0),
	"gaze": Vector3(6, 0, 0),
	"arm_l": Vector3(10, 8, 0.72),
	"arm_r": Vector3(-6, 10, 0.8),
	"blade": Vector3(84, 0, 112),
	"foot_l": Vector3(0.16, 0, -0.2),
	"foot_r": Vector3(-0.16, 0, 0.22),
	"cape": Vector3(6, 4, 0),
}

const DODGE := {0.0: Pose.READY, 0.16: DUCKED, 0.48: DARTING, 0.74: SKIDDING, 1.0: Pose.READY}
const GUARD := {0.0: BRACED, 0.5: {"shift": Vector3(0, -0.22, -0.04)}, 1.0: BRACED}
