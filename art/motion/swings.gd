extends RefCounted
## The key poses of the three swings: drawn back, at contact, followed through.

# A diagonal cut from above the right shoulder down to the left hip.
const SLASH_DRAWN := {
	"shift": Vector3(-0.05, -0.09, -0.1),
	"hips": Vector3(-2, -30, 0),
	"spine": Vector3(-8, -28, -6),
	"gaze": Vector3(-3, -12, 0),
	"arm_l": Vector3(-8, 5, 0.85),
	"arm_r": Vector3(50, 48, 0.85),
	"blade": Vector3(-125, 0, 42),
	"foot_l": Vector3(0.09, 0.07, 0.2),
	"foot_r": Vector3(-0.1, 0, -0.17),
	"cape": Vector3(6, 4, -8),
}
const SLASH_CONTACT := {
	"shift": Vector3(0, -0.17, 0.12),
	"hips": Vector3(7, 8, 0),
	"spine": Vector3(9, 14, 0),
	"gaze": Vector3(3, 3, 0),
	"arm_l": Vector3(-65, 40, 0.75),
	"arm_r": Vector3(4, 4, 0.98),
	"blade": Vector3(0, 0, 52),
	"foot_l": Vector3(0.1, 0, 0.44),
	"cape": Vector3(18, -6, -14),
}
const SLASH_THROUGH := {
	"shift": Vector3(0.05, -0.22, 0.18),
	"hips": Vector3(11, 26, 0),
	"spine": Vector3(15, 32, 4),
	"gaze": Vector3(7, 16, 0),
	"arm_l": Vector3(-115, 35, 0.85),
	"arm_r": Vector3(-14, -28, 0.97),
	"blade": Vector3(50, 48, 58),
	"cape": Vector3(26, 22, 12),
}

# A wide, level backhand from left to right.
const BACKHAND_DRAWN := {
	"shift": Vector3(0.07, -0.22, 0),
	"hips": Vector3(6, 32, 0),
	"spine": Vector3(8, 36, 0),
	"gaze": Vector3(2, 20, 0),
	"arm_l": Vector3(-95, 30, 0.8),
	"arm_r": Vector3(-2, -45, 0.85),
	"blade": Vector3(-125, 0, -80),
	"foot_l": Vector3(0.09, 0, 0.17),
	"foot_r": Vector3(-0.12, 0.09, 0),
	"cape": Vector3(10, 6, 10),
}
const BACKHAND_CONTACT := {
	"shift": Vector3(0, -0.19, 0.14),
	"hips": Vector3(6, 8, 0),
	"spine": Vector3(6, 4, 0),
	"gaze": Vector3(0, 0, 0),
	"arm_l": Vector3(-70, 40, 0.8),
	"arm_r": Vector3(-4, 4, 0.98),
	"blade": Vector3(0, 0, -96),
	"foot_r": Vector3(-0.18, 0, 0.4),
	"cape": Vector3(20, -4, 18),
}
const BACKHAND_THROUGH := {
	"shift": Vector3(-0.08, -0.13, 0.2),
	"hips": Vector3(2, -20, 0),
	"spine": Vector3(-5, -26, -5),
	"gaze": Vector3(-5, -14, 0),
	"arm_l": Vector3(-30, 65, 0.92),
	"arm_r": Vector3(25, 62, 0.98),
	"blade": Vector3(112, 0, -104),
	"cape": Vector3(30, 22, -16),
}

# A blow from straight overhead.
const SMASH_DRAWN := {
	"shift": Vector3(0, -0.03, -0.06),
	"hips": Vector3(-7, -14, 0),
	"spine": Vector3(-16, -8, 0),
	"gaze": Vector3(-16, 0, 0),
	"arm_l": Vector3(40, 40, 0.85),
	"arm_r": Vector3(92, 22, 0.96),
	"blade": Vector3(-152, 0, 4),
	"foot_l": Vector3(0.09, 0.25, 0.26),
	"foot_r": Vector3(-0.1, 0, -0.17),
	"cape": Vector3(16, -6, 0),
}
const SMASH_LEAP := {
	"shift": Vector3(0, 0.32, 0.04),
	"foot_l": Vector3(0.09, 0.68, 0.3),
	"foot_r": Vector3(-0.1, 0.46, -0.3),
	"toes": Vector3(20, 45, 0),
}
const SMASH_CONTACT := {
	"shift": Vector3(0, -0.14, 0.18),
	"hips": Vector3(10, 10, 0),
	"spine": Vector3(14, 12, 0),
	"gaze": Vector3(6, 0, 0),
	"arm_l": Vector3(-55, 42, 0.9),
	"arm_r": Vector3(20, 2, 0.99),
	"blade": Vector3(0, 0, 0),
	"foot_l": Vector3(0.12, 0, 0.52),
	"foot_r": Vector3(-0.12, 0.04, -0.34),
	"toes": Vector3(0, 15, 0),
	"cape": Vector3(42, 24, 0),
}
const SMASH_THROUGH := {
	"shift": Vector3(0, -0.36, 0.2),
	"hips": Vector3(18, 12, 0),
	"spine": Vector3(22, 12, 0),
	"gaze": Vector3(16, 0, 0),
	"arm_l": Vector3(-110, 42, 0.95),
	"arm_r": Vector3(-2, 0, 0.98),
	"blade": Vector3(23, 2, 0),
	"cape": Vector3(22, 34, 0),
}

# Where one swing of a combo ends and the next starts.
const GUARD_LEFT := {
	"shift": Vector3(0.03, -0.13, 0.05),
	"hips": Vector3(5, 14, 0),
	"spine": Vector3(7, 16, 0),
	"gaze": Vector3(0, 5, 0),
	"arm_l": Vector3(-80, 28, 0.8),
	"arm_r": Vector3(-25, -18, 0.85),
	"blade": Vector3(-30, 45, -10),
}
const GUARD_RIGHT := {
	"shift": Vector3(-0.03, -0.12, 0.04),
	"hips": Vector3(2, -16, 0),
	"spine": Vector3(2, -10, 0),
	"arm_l": Vector3(-45, 35, 0.8),
	"arm_r": Vector3(-5, 50, 0.85),
	"blade": Vector3(-40, -65, -15),
}
const CROUCH := {
	"shift": Vector3(0, -0.24, 0),
	"spine": Vector3(9, -12, 0),
	"arm_r": Vector3(35, 42, 0.8),
	"blade": Vector3(-95, -30, 0),
}
