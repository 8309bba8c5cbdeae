extends "res://figures/body.gd"
## The big enemy: a purple, horned slab of muscle on short legs.

const SKIN := Color("8d54b4")
const BELLY := Color("bb8cce")
const IRON := Color("4d4c60")
const FUR := Color("38243e")
const CLOTH := Color("a02a36")


func _init() -> void:
	telegraphed_attack_seconds = 1.3
	rig.ankle = 0.13
	rig.leg = 0.64
	rig.arm = 0.84
	rig.arm_radius = 0.145
	rig.leg_radius = 0.16
	rig.torso = Vector3(0.43, 0.86, 0.3)
	rig.head = Vector3(0.5, 0.44, 0.46)
	rig.hunch = 0.17


func build() -> void:
	_add_face()
	_add_trunk()
	for suffix in Rig.SIDES:
		add_arm(suffix, SKIN, SKIN, SKIN.darkened(0.1))
		add_cuff(suffix, IRON)
		add_leg(suffix, FUR, IRON, SKIN.darkened(0.1))
		for toe in 3:
			var x := 0.55 * (toe - 1)
			spike(Vector3(x, -0.6, 2.1), Vector3(x * 1.1, -0.95, 2.75), 0.3, IVORY)
		add_pauldron(suffix, IRON)
		spike(Vector3(0.1, 1.1, 0), Vector3(0.4, 2.4, 0), 0.45, IVORY)
		spike(Vector3(1.1, 0.6, 0), Vector3(2.2, 1.4, 0), 0.4, IVORY)


func _add_trunk() -> void:
	on_torso()
	loft(
		[
			Vector4(0, 0.76, 0.85, 0),
			Vector4(0.36, 0.86, 1, 0.08),
			Vector4(0.74, 1.08, 1.1, 0),
			Vector4(0.95, 0.9, 0.8, -0.1),
			Vector4(1.05, 0.45, 0.5, -0.1),
		],
		SKIN
	)
	ball(Vector3(0, 0.42, 0.8), Vector3(0.52, 0.17, 0.36), BELLY, BEVELLED)
	loft([Vector4(-0.16, 1.02, 1.15, 0), Vector4(0.16, 0.86, 1, 0)], CLOTH)
	add_belt(1.0, LEATHER.darkened(0.25), GOLD)
	for i in 3:
		var root := Vector3(0, 0.96 - 0.19 * i, -0.65 - 0.17 * i)
		spike(root, root + Vector3(0, 0.2 - 0.05 * i, -0.8), 0.2, FUR)
	for side: float in Rig.SIDES.values():
		on_torso(side)
		ball(Vector3(0.4, 0.7, 0.9), Vector3(0.4, 0.12, 0.32), BELLY.lerp(SKIN, 0.4))


func _add_face() -> void:
	add_head(SKIN, 0.46)
	loft([Vector4(-0.08, 0.36, 0.3, 0.22), Vector4(0.16, 0.48, 0.38, 0.22)], SKIN.darkened(0.12))
	loft([Vector4(0.16, 0.36, 0.2, 0.34), Vector4(0.19, 0.34, 0.2, 0.32)], INK)
	ball(Vector3(0, 0.3, FACE), Vector3(0.12, 0.07, 0.1), SKIN.darkened(0.2))
	for i in 3:
		spike(Vector3(0, 0.88, 0.2 - 0.22 * i), Vector3(0, 1.24, -0.3 * i), 0.19, FUR)
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_eye(Vector2(0.105, 0.09), Color("ffdc48"), Color("ec4a20"), FUR, 0.06)
		spike(Vector3(0.3, 0.12, 0.53), Vector3(0.38, 0.42, 0.64), 0.075, IVORY)
		tube(
			[
				Vector4(0.36, 0.72, 0.04, 0.18),
				Vector4(0.74, 0.82, 0.08, 0.16),
				Vector4(0.9, 1.14, 0.18, 0.11),
				Vector4(0.74, 1.5, 0.34, 0),
			],
			IVORY,
			5
		)
