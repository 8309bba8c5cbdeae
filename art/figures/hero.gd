extends "res://figures/human.gd"
## The player: a blue tunic and cape, a cream scarf and chestnut hair.

const SKIN := Color("f7c49a")
const HAIR := Color("7d4322")
const TUNIC := Color("3f8fe6")
const CAPE := Color("2560c8")
const TROUSERS := Color("39405e")


func _init() -> void:
	fights_at_range = true


func build() -> void:
	add_face(SKIN, Color("2b7fd8"), HAIR.darkened(0.35), 0.135, 0.015)
	_add_hair()
	add_chest(TUNIC)
	loft([Vector4(-0.26, 1.22, 1.22, 0), Vector4(-0.16, 1.16, 1.16, 0)], IVORY)
	loft(
		[Vector4(0.84, 0.7, 1.1, 0.08), Vector4(0.95, 0.95, 1.3, 0), Vector4(1.06, 0.7, 1, 0)],
		IVORY
	)
	spike(Vector3(0.1, 0.88, 0.95), Vector3(0.3, 0.5, 1.15), 0.34, IVORY)
	add_belt(0.96, LEATHER, GOLD)
	block(Vector3(0.95, -0.08, 0.4), Vector3(0.45, 0.28, 0.8), 0.06, LEATHER.lightened(0.15))
	for suffix in Rig.SIDES:
		add_arm(suffix, TUNIC, SKIN, LEATHER)
		add_cuff(suffix, LEATHER.lightened(0.15))
		add_leg(suffix, TROUSERS, LEATHER.lightened(0.12), LEATHER)
		_add_half_cape(Rig.SIDES[suffix])
	add_pauldron("_l", STEEL)


func _add_hair() -> void:
	add_scalp(HAIR)
	var light := HAIR.lightened(0.08)
	add_lock(Vector3(0.1, 0.95, 0.36), Vector3(-0.04, 0.55, 0.54), 0.17, light)
	add_lock(Vector3(-0.18, 0.95, 0.34), Vector3(-0.36, 0.6, 0.54), 0.17, HAIR)
	add_lock(Vector3(0.3, 0.92, 0.32), Vector3(0.38, 0.6, 0.52), 0.15, HAIR)
	add_lock(Vector3(0, 1.0, 0), Vector3(0.14, 1.28, 0.26), 0.11, light)
	add_lock(Vector3(0, 0.92, -0.2), Vector3(0, 0.92, -0.85), 0.22, light)
	add_lock(Vector3(0, 0.62, -0.42), Vector3(0, 0.2, -0.72), 0.2, HAIR)
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_lock(Vector3(0.44, 0.8, 0.24), Vector3(0.5, 0.24, 0.3), 0.12, HAIR)
		add_lock(Vector3(0.3, 0.9, 0), Vector3(0.76, 0.7, -0.25), 0.19, light)
		add_lock(Vector3(0.3, 0.7, -0.34), Vector3(0.58, 0.3, -0.64), 0.19, HAIR)


func _add_half_cape(side: float) -> void:
	on_cape(side)
	var rows: Array[PackedVector3Array] = [
		[Vector3(0, 0.93, -1.1), Vector3(0.45, 0.93, -1.15), Vector3(0.9, 0.93, -0.75)],
		[Vector3(0, 0.1, -1.55), Vector3(0.7, 0.1, -1.85), Vector3(1.3, 0.1, -1.25)],
		[Vector3(0, -0.62, -1.9), Vector3(0.85, -0.52, -2.35), Vector3(1.55, -0.38, -1.6)],
		[Vector3(0, -0.73, -1.95), Vector3(0.87, -0.63, -2.42), Vector3(1.6, -0.49, -1.65)],
	]
	for row in 3:
		var high := rows[row]
		var low := rows[row + 1]
		var color := GOLD if row == 2 else CAPE
		for i in 2:
			sheet([high[i], high[i + 1], low[i + 1], low[i]], color, color.darkened(0.25))
