extends RefCounted
## The timing of the three swings, as keys for `Pose.sample`.

const Pose := preload("res://motion/pose.gd")
const Swings := preload("res://motion/swings.gd")

const COMBO_SECONDS: Array[float] = [0.6, 0.6, 0.8]
const TELEGRAPHED_CONTACT := 0.55
const DRAWN: Array[Dictionary] = [Swings.SLASH_DRAWN, Swings.BACKHAND_DRAWN, Swings.SMASH_DRAWN]
const CONTACT: Array[Dictionary] = [
	Swings.SLASH_CONTACT, Swings.BACKHAND_CONTACT, Swings.SMASH_CONTACT
]
const THROUGH: Array[Dictionary] = [
	Swings.SLASH_THROUGH, Swings.BACKHAND_THROUGH, Swings.SMASH_THROUGH
]


## A quick swing that starts where the one before it ends.
static func combo(swing: int) -> Dictionary:
	if swing == 2:
		return {
			0.0: Swings.GUARD_RIGHT,
			0.1: Swings.CROUCH,
			0.32: Swings.SMASH_LEAP.merged(DRAWN[swing]),
			0.45: CONTACT[swing],
			0.52: THROUGH[swing],
			0.72: _settled(swing),
			1.0: Pose.READY,
		}
	var guards: Array[Dictionary] = [Pose.READY, Swings.GUARD_LEFT, Swings.GUARD_RIGHT]
	return {
		0.0: guards[swing],
		0.26: DRAWN[swing],
		0.4: CONTACT[swing],
		0.54: THROUGH[swing],
		0.68: _settled(swing),
		1.0: guards[swing + 1].merged(Pose.READY),
	}


## A swing that holds its weapon drawn back, and starts and ends in the ready pose.
static func telegraphed(swing: int) -> Dictionary:
	var straining := {
		"spine": DRAWN[swing].spine * 1.2, "blade": DRAWN[swing].blade + Vector3(-12, 0, 0)
	}
	return {
		0.0: Pose.READY,
		0.24: DRAWN[swing],
		TELEGRAPHED_CONTACT - 0.1: straining,
		TELEGRAPHED_CONTACT: CONTACT[swing],
		TELEGRAPHED_CONTACT + 0.09: THROUGH[swing],
		0.76: _settled(swing),
		1.0: Pose.READY,
	}


static func _settled(swing: int) -> Dictionary:
	return {"spine": THROUGH[swing].spine * 1.06, "cape": Vector3(4, 6, 0)}
