extends "res://figures/human.gd"
## A quick companion: a green tunic, long ears and a rose ponytail.

const SKIN := Color("f8d0b0")
const HAIR := Color("ec6a9c")
const TUNIC := Color("2fa878")


func _init() -> void:
	rig.head = Vector3(0.4, 0.39, 0.39)


func build() -> void:
	add_face(SKIN, Color("1f9870"), HAIR.darkened(0.4), 0.145, 0.0)
	_add_hair()
	add_chest(TUNIC)
	loft([Vector4(-0.42, 1.45, 1.45, 0), Vector4(0.16, 0.95, 0.95, 0)], IVORY)
	add_belt(0.95, TUNIC.darkened(0.4), GOLD)
	for suffix in Rig.SIDES:
		add_arm(suffix, TUNIC, SKIN, TUNIC.darkened(0.4))
		add_cuff(suffix, GOLD)
		add_leg(suffix, SKIN, TUNIC.darkened(0.2), TUNIC.darkened(0.4))


func _add_hair() -> void:
	add_scalp(HAIR)
	ball(Vector3(0, 0.98, -0.5), Vector3.ONE * 0.14, GOLD)
	add_lock(Vector3(0, 1.05, -0.62), Vector3(0, -0.1, -1.05), 0.26, HAIR.lightened(0.1))
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_lock(Vector3(0.14, 0.95, 0.36), Vector3(0.3, 0.6, 0.54), 0.18, HAIR.lightened(0.1))
		add_lock(Vector3(0.44, 0.8, 0.24), Vector3(0.5, 0.02, 0.34), 0.12, HAIR)
		spike(Vector3(0.5, 0.38, 0), Vector3(0.98, 0.62, -0.16), 0.11, SKIN)
