extends "res://figures/body.gd"
## A heavy companion: a machine in violet plate, with a glowing visor.

const PLATE := Color("7a5cc8")
const FRAME := Color("37323f")
const LIGHT := Color("6cf0ff")


func _init() -> void:
	rig.leg = 0.7
	rig.arm = 0.56
	rig.head = Vector3(0.36, 0.35, 0.38)


func build() -> void:
	add_head(STEEL, 0.42)
	loft([Vector4(0.62, 0.56, 0.54, 0), Vector4(1.05, 0.4, 0.42, -0.02)], PLATE)
	spike(Vector3(0, 0.95, 0.1), Vector3(0, 1.5, -0.35), 0.16, GOLD)
	_add_lamp(Vector3(0, 0.34, FACE), Vector3(0.76, 0.17, 0.08))
	on_torso()
	loft([Vector4(-0.2, 1.2, 1.2, 0), Vector4(0.35, 0.9, 0.9, 0)], FRAME)
	loft([Vector4(0.35, 1.05, 1.1, 0), Vector4(0.8, 1.35, 1.4, 0), Vector4(1, 0.95, 0.9, 0)], PLATE)
	_add_lamp(Vector3(0, 0.58, 1.3), Vector3(0.55, 0.18, 0.25))
	add_belt(1.1, STEEL, GOLD)
	for suffix in Rig.SIDES:
		add_arm(suffix, FRAME, PLATE, STEEL)
		add_cuff(suffix, PLATE.lightened(0.2))
		add_pauldron(suffix, PLATE.lightened(0.2))
		add_leg(suffix, FRAME, PLATE, STEEL)


func _add_lamp(base: Vector3, size: Vector3) -> void:
	glowing = true
	block(base, size, 0.0, LIGHT)
	glowing = false
