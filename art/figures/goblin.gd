extends "res://figures/body.gd"
## The small enemy: green, pot-bellied, all ears and nose.

const SKIN := Color("7dbb3c")
const CREST := Color("d8442a")

var cloth := Color("94602f")


func _init() -> void:
	telegraphed_attack_seconds = 0.9
	rig.ankle = 0.07
	rig.leg = 0.38
	rig.arm = 0.42
	rig.arm_radius = 0.052
	rig.leg_radius = 0.068
	rig.torso = Vector3(0.16, 0.35, 0.13)
	rig.head = Vector3(0.47, 0.39, 0.4)
	rig.hunch = 0.06


func build() -> void:
	_add_face()
	on_torso()
	loft(
		[
			Vector4(-0.1, 0.95, 0.9, 0),
			Vector4(0.42, 1.1, 1.15, 0.12),
			Vector4(0.82, 1, 0.9, 0),
			Vector4(1.02, 0.6, 0.6, 0.1),
		],
		SKIN
	)
	loft(
		[Vector4(0.62, 1.14, 1.15, 0), Vector4(0.86, 1.08, 1, 0), Vector4(1.05, 0.6, 0.65, 0)],
		cloth
	)
	loft([Vector4(-0.22, 1.3, 1.25, 0), Vector4(0.16, 1.1, 1.15, 0.05)], cloth)
	add_belt(1.22, LEATHER.darkened(0.35), IVORY)
	on_cape()
	sheet([Vector3(-0.9, 0.95, -1), Vector3(0.9, 0.95, -1), Vector3(0, 0.15, -1.6)], CREST, CREST)
	for suffix in Rig.SIDES:
		add_arm(suffix, SKIN, SKIN, SKIN.darkened(0.08))
		add_cuff(suffix, cloth)
		add_leg(suffix, SKIN, cloth, SKIN.darkened(0.08))
	add_pauldron("_l", Color("7c8290"))
	spike(Vector3(0.2, 1, 0), Vector3(1.2, 2.6, 0), 0.55, IVORY)


func _add_face() -> void:
	add_head(SKIN)
	tube(
		[Vector4(0, 0.38, 0.42, 0.09), Vector4(0, 0.36, 0.62, 0.1), Vector4(0, 0.24, 0.8, 0)],
		SKIN.lerp(Color("d8a050"), 0.35),
		5
	)
	_add_headgear()
	var lips := FACE + 0.008
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_eye(Vector2(0.115, 0.125), Color("ffe650"), Color("e08a1c"), SKIN.darkened(0.55), 0.055)
		polygon(
			[
				Vector3(0, 0.14, lips),
				Vector3(0.2, 0.15, lips),
				Vector3(0.3, 0.27, lips),
				Vector3(0, 0.22, lips)
			],
			INK
		)
		spike(Vector3(0.17, 0.14, lips), Vector3(0.19, 0.3, lips + 0.04), 0.045, IVORY)
		_add_ear()


func _add_headgear() -> void:
	for i in 4:
		var z := 0.24 - 0.2 * i
		spike(
			Vector3(0, 0.88 - 0.025 * i * i, z),
			Vector3(0, 1.3 - 0.04 * i * i, z * 1.4 - 0.14),
			0.15,
			CREST
		)


func _add_ear() -> void:
	var low := Vector3(0.46, 0.28, 0.08)
	var high := Vector3(0.46, 0.68, 0.02)
	var lobe := Vector3(0.9, 0.36, 0.04)
	var ridge := Vector3(0.82, 0.84, -0.06)
	var tip := Vector3(1.36, 0.9, -0.2)
	var rim: PackedVector3Array = [low, lobe, tip, ridge, high]
	var hollow := Vector3(0.76, 0.56, -0.08)
	var inside := PackedVector3Array()
	for corner in rim:
		inside.append(corner.lerp(hollow, 0.3) + Vector3(0, 0, 0.03))
	for i in rim.size():
		polygon([rim[i - 1], rim[i], inside[i], inside[i - 1]], SKIN)
		polygon([inside[i - 1], inside[i], hollow], Color("e09a78"))
		polygon([rim[i], rim[i - 1], hollow + Vector3(-0.1, 0, -0.16)], SKIN)
