extends RefCounted
## The clips that are neither a gait nor an attack.

const Rig := preload("res://figures/rig.gd")
const Pose := preload("res://motion/pose.gd")

const GATHER := {
	"shift": Vector3(0, -0.02, 0),
	"spine": Vector3(-7, -4, 0),
	"arm_l": Vector3(-20, 45, 0.85),
	"arm_r": Vector3(-5, 48, 0.85),
	"blade": Vector3(-80, -10, 20),
	"foot_l": Vector3(0.13, 0.08, 0.24),
}
const COILED := {
	"shift": Vector3(-0.04, -0.28, -0.08),
	"hips": Vector3(9, -32, 0),
	"spine": Vector3(10, -24, 0),
	"gaze": Vector3(4, -8, 0),
	"arm_l": Vector3(4, 30, 0.92),
	"arm_r": Vector3(-30, 62, 0.85),
	"blade": Vector3(-135, 0, 62),
	"foot_l": Vector3(0.16, 0, 0.34),
	"foot_r": Vector3(-0.18, 0, -0.26),
	"cape": Vector3(28, 20, 0),
}
const FLINCH := {
	"shift": Vector3(0, -0.12, -0.16),
	"hips": Vector3(-9, -6, 0),
	"spine": Vector3(-17, 10, 6),
	"gaze": Vector3(-26, 12, 9),
	"arm_l": Vector3(-25, 48, 0.78),
	"arm_r": Vector3(-28, 50, 0.8),
	"blade": Vector3(-65, -30, 15),
	"foot_l": Vector3(0.09, 0.08, 0.2),
	"toes": Vector3(-22, 0, 0),
	"cape": Vector3(22, -8, 0),
}
const CHEER_LOW := {
	"shift": Vector3(0, -0.2, 0),
	"hips": Vector3(4, 0, 0),
	"spine": Vector3(5, -5, 0),
	"gaze": Vector3(-4, 0, -3),
	"arm_l": Vector3(-25, 30, 0.6),
	"arm_r": Vector3(25, 42, 0.7),
	"blade": Vector3(-70, 0, 14),
	"foot_l": Vector3(0.09, 0, 0),
	"foot_r": Vector3(-0.09, 0, 0),
	"toes": Vector3(0, 0, 0),
	"cape": Vector3(8, 20, 0),
}
const CHEER_HIGH := {
	"shift": Vector3(0, 0.36, 0),
	"hips": Vector3(-3, 4, 0),
	"spine": Vector3(-9, 6, -5),
	"gaze": Vector3(-20, 0, 5),
	"arm_l": Vector3(65, 48, 0.95),
	"arm_r": Vector3(78, 28, 0.99),
	"blade": Vector3(-86, 0, 12),
	"foot_l": Vector3(0.12, 0.56, -0.14),
	"foot_r": Vector3(-0.12, 0.44, -0.05),
	"toes": Vector3(40, 30, 0),
	"cape": Vector3(24, -6, 0),
}
const CHEER_STRETCHED := {
	"shift": Vector3(0, -0.01, 0),
	"arm_l": Vector3(30, 46, 0.8),
	"arm_r": Vector3(62, 32, 0.92),
	"foot_l": Vector3(0.09, 0, 0),
	"foot_r": Vector3(-0.09, 0, 0),
	"toes": Vector3(0, 0, 0),
}

const WINDUP := {0.0: Pose.READY, 0.3: GATHER, 0.85: COILED, 1.0: COILED}
const HURT := {0.0: Pose.READY, 0.25: FLINCH, 1.0: Pose.READY}
const CHEER := {
	0.0: CHEER_LOW,
	0.2: CHEER_STRETCHED,
	0.42: CHEER_HIGH,
	0.66: CHEER_STRETCHED,
	0.82: {"shift": Vector3(0, -0.15, 0), "cape": Vector3(34, 24, 0)},
	1.0: CHEER_LOW,
}


static func wait(phase: float) -> Dictionary:
	var breath := sin(TAU * phase)
	var lag := sin(TAU * phase - 0.9)
	var pose := Pose.READY.duplicate()
	pose.shift += Vector3(0, 0.02 * breath, 0)
	pose.spine += Vector3(-2.5 * lag, 0, 0)
	pose.gaze += Vector3(-2 * lag, 0, 0)
	pose.arm_l += Vector3(3 * lag, 2 * breath, 0)
	pose.arm_r += Vector3(3 * lag, 2 * breath, 0)
	pose.blade += Vector3(-3 * lag, 0, 0)
	pose.cape += Vector3(3 * lag, -4 * cos(TAU * phase), 2 * breath)
	return pose


## Falls on its back and bounces once.
static func die(rig: Rig) -> Dictionary:
	var floor_level := (rig.torso.z - rig.joint("hips").y) / rig.leg
	var falling := {
		"shift": Vector3(0, -0.22, -0.42),
		"hips": Vector3(-45, 0, 0),
		"gaze": Vector3(-45, 0, 0),
		"arm_l": Vector3(5, 40, 0.9),
		"arm_r": Vector3(10, 45, 0.9),
		"foot_l": Vector3(0.12, 0.4, 0.4),
		"foot_r": Vector3(-0.12, 0.1, 0.2),
		"toes": Vector3(-45, -25, 0),
	}
	var lying := {
		"shift": Vector3(0, floor_level, -0.55),
		"hips": Vector3(-88, 0, 0),
		"spine": Vector3(2, 0, 3),
		"gaze": Vector3(-78, 0, 10),
		"arm_l": Vector3(-96, 52, 0.99),
		"arm_r": Vector3(-100, 70, 0.99),
		"blade": Vector3(0, -55, 90),
		"foot_l": Vector3(0.2, 0, 0.42),
		"foot_r": Vector3(-0.18, 0, 0.32),
		"toes": Vector3(-68, -50, 0),
		"cape": Vector3(-12, -4, 0),
	}
	var bouncing := {
		"shift": Vector3(0, floor_level + 0.1, -0.55),
		"gaze": Vector3(-62, 0, 4),
		"arm_l": Vector3(-55, 55, 0.92),
		"foot_l": Vector3(0.18, 0.3, 0.38),
		"foot_r": Vector3(-0.18, 0.2, 0.32),
	}
	return {
		0.0: Pose.READY,
		0.16: FLINCH,
		0.4: falling,
		0.6: lying,
		0.74: bouncing,
		0.92: lying,
		1.0: lying
	}
