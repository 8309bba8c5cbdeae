extends RefCounted
## Shooting a bow and casting a spell, as keys for `Pose.sample`.

const Pose := preload("res://motion/pose.gd")

const SHOOT_SECONDS := 1.0
const CAST_SECONDS := 1.2

# Side on, with the bow upright in the right hand and the left on the string.
const NOCKED := {
	"shift": Vector3(0, -0.1, 0),
	"hips": Vector3(2, 30, 0),
	"spine": Vector3(2, 18, 0),
	"gaze": Vector3(0, 6, 0),
	"arm_l": Vector3(0, -62, 0.95),
	"arm_r": Vector3(0, 44, 0.85),
	"blade": Vector3(-86, 0, 0),
	"foot_l": Vector3(0.1, 0, -0.22),
	"foot_r": Vector3(-0.1, 0, 0.28),
}
const DRAWN := {
	"shift": Vector3(0, -0.13, -0.06),
	"hips": Vector3(-2, 40, 0),
	"spine": Vector3(-5, 30, 0),
	"arm_l": Vector3(18, -30, 0.4),
	"arm_r": Vector3(8, 68, 0.99),
	"blade": Vector3(-94, 0, 0),
}
const LOOSED := {
	"shift": Vector3(0, -0.1, -0.1),
	"arm_l": Vector3(18, 60, 0.7),
	"blade": Vector3(-78, 0, 0),
	"cape": Vector3(16, 10, 0),
}

const GATHERING := {
	"shift": Vector3(0, -0.2, 0),
	"spine": Vector3(14, -6, 0),
	"gaze": Vector3(12, 0, 0),
	"arm_l": Vector3(-20, -25, 0.6),
	"arm_r": Vector3(-20, 5, 0.65),
	"blade": Vector3(-85, 0, 0),
}
const RAISED := {
	"shift": Vector3(0, -0.02, -0.08),
	"hips": Vector3(-5, -20, 0),
	"spine": Vector3(-13, -10, 0),
	"gaze": Vector3(-20, 0, 0),
	"arm_l": Vector3(35, 55, 0.92),
	"arm_r": Vector3(62, 42, 0.95),
	"blade": Vector3(-108, 0, 8),
	"cape": Vector3(20, 14, 0),
}
const THRUST := {
	"shift": Vector3(0, -0.2, 0.14),
	"hips": Vector3(8, 14, 0),
	"spine": Vector3(12, 12, 0),
	"gaze": Vector3(0, 0, 0),
	"arm_l": Vector3(-50, 60, 0.9),
	"arm_r": Vector3(16, 22, 0.99),
	"blade": Vector3(-32, 0, 0),
	"foot_l": Vector3(0.1, 0, 0.4),
	"cape": Vector3(36, 22, 0),
}

## The arrow leaves at 0.4 s and the spell at 0.6 s, the launch delays of tick combat.
const SHOOT := {
	0.0: Pose.READY, 0.15: NOCKED, 0.38: DRAWN, 0.45: LOOSED, 0.7: LOOSED, 1.0: Pose.READY
}
const CAST := {
	0.0: Pose.READY, 0.15: GATHERING, 0.38: RAISED, 0.5: THRUST, 0.72: THRUST, 1.0: Pose.READY
}
