extends RefCounted
## The two heavy attacks, as keys for `Pose.sample`.

const Pose := preload("res://motion/pose.gd")
const Gestures := preload("res://motion/gestures.gd")

const SECONDS := 0.8
## The fractions between which the whole figure turns once, to its left.
const TURN := Vector2(0.22, 0.68)

const STAB_DRAWN := {
	"shift": Vector3(-0.04, -0.24, -0.2),
	"hips": Vector3(0, -48, 0),
	"spine": Vector3(-4, -22, 0),
	"gaze": Vector3(2, -6, 0),
	"arm_l": Vector3(5, 55, 0.95),
	"arm_r": Vector3(-50, 60, 0.55),
	"blade": Vector3(-4, 6, 0),
	"foot_l": Vector3(0.12, 0, 0.3),
	"foot_r": Vector3(-0.18, 0, -0.34),
	"cape": Vector3(8, 6, -8),
}
const STAB_CONTACT := {
	"shift": Vector3(0, -0.3, 0.3),
	"hips": Vector3(16, 30, 0),
	"spine": Vector3(8, 22, 0),
	"gaze": Vector3(4, 0, 0),
	"arm_l": Vector3(-120, 40, 0.9),
	"arm_r": Vector3(18, 46, 0.99),
	"blade": Vector3(0, 0, 0),
	"foot_l": Vector3(0.12, 0, -0.4),
	"foot_r": Vector3(-0.1, 0, 0.62),
	"cape": Vector3(34, 18, 6),
}
const SPINNING := {
	"shift": Vector3(0, -0.08, 0),
	"hips": Vector3(4, 0, 0),
	"spine": Vector3(4, 8, 0),
	"gaze": Vector3(0, 14, 0),
	"arm_l": Vector3(-12, 75, 0.95),
	"arm_r": Vector3(-4, 62, 0.99),
	"blade": Vector3(-62, 0, 90),
	"foot_l": Vector3(0.05, 0, 0.04),
	"foot_r": Vector3(-0.2, 0.24, -0.16),
	"cape": Vector3(44, 22, 14),
}
const UNWOUND := {
	"shift": Vector3(0.04, -0.24, 0.06),
	"hips": Vector3(8, 26, 0),
	"spine": Vector3(10, 28, 0),
	"arm_r": Vector3(-12, -24, 0.95),
	"blade": Vector3(70, 0, 90),
	"foot_l": Vector3(0.16, 0, 0.2),
	"foot_r": Vector3(-0.18, 0, -0.2),
	"cape": Vector3(18, 10, -14),
}

const STAB := {
	0.0: Pose.READY,
	0.3: STAB_DRAWN,
	0.44: STAB_CONTACT,
	0.66: {"cape": Vector3(6, 6, 0)},
	1.0: Pose.READY,
}
const SPIN := {
	0.0: Pose.READY,
	0.2: Gestures.COILED,
	0.34: SPINNING,
	0.58: SPINNING,
	0.74: UNWOUND,
	1.0: Pose.READY,
}
