extends "res://figures/human.gd"
## The companion: a long orange coat, a red headband and spiky pale hair.

const SKIN := Color("e8ac80")
const HAIR := Color("dcd8d0")
const COAT := Color("ee6a22")
const TRIM := Color("b82c28")
const CHARCOAL := Color("37323f")


func _init() -> void:
	rig.leg = 0.68
	rig.arm = 0.52
	rig.head = Vector3(0.41, 0.4, 0.4)


func build() -> void:
	add_face(SKIN, Color("c8781a"), Color("6a6070"), 0.12, 0.022)
	_add_hair()
	add_chest(CHARCOAL)
	add_belt(0.98, LEATHER, STEEL)
	for suffix in Rig.SIDES:
		add_arm(suffix, COAT, COAT, CHARCOAL)
		add_cuff(suffix, IVORY)
		add_leg(suffix, CHARCOAL, TRIM.darkened(0.3), CHARCOAL)
		_add_half_coat(Rig.SIDES[suffix])
	add_pauldron("_r", TRIM)


func _add_hair() -> void:
	add_scalp(HAIR)
	loft([Vector4(0.65, 0.58, 0.57, -0.03), Vector4(0.78, 0.58, 0.57, -0.03)], TRIM)
	var shade := HAIR.lerp(Color("a8b0d0"), 0.3)
	add_lock(Vector3(0, 0.9, 0.26), Vector3(0.06, 1.36, 0.62), 0.2, HAIR)
	add_lock(Vector3(0, 0.95, 0), Vector3(-0.04, 1.56, -0.16), 0.23, HAIR)
	add_lock(Vector3(0, 0.88, -0.28), Vector3(0, 1.26, -0.86), 0.22, HAIR)
	add_lock(Vector3(-0.12, 0.92, 0.44), Vector3(-0.26, 0.6, 0.62), 0.12, HAIR)
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_lock(Vector3(0.26, 0.9, 0.2), Vector3(0.62, 1.32, 0.3), 0.19, HAIR)
		add_lock(Vector3(0.28, 0.9, -0.16), Vector3(0.72, 1.26, -0.48), 0.2, shade)
		add_lock(Vector3(0.3, 0.5, -0.3), Vector3(0.7, 0.48, -0.7), 0.17, shade)
		add_lock(Vector3(0.03, 0.72, -0.56), Vector3(0.26, 0.2, -1.0), 0.09, TRIM)


func _add_half_coat(side: float) -> void:
	on_torso(side)
	var shoulder := _half_ring(0.98, 0.82, 0.8, 0.5)
	var chest := _half_ring(0.72, 1.12, 1.15, 0.4)
	var waist := _half_ring(0.22, 1.05, 1.08, 0.4)
	var hem := _half_ring(-0.28, 1.4, 1.5, 0.6)
	_add_panels(_half_ring(1.18, 1.2, 1.5, 0.85), shoulder, TRIM)
	_add_panels(shoulder, chest, COAT)
	_add_panels(chest, waist, COAT)
	_add_panels(waist, hem, COAT)
	sheet(
		[Vector3(0.3, 0.35, 1.14), Vector3(0.85, 0.8, 1.2), Vector3(0.36, 0.92, 1.05)], IVORY, IVORY
	)
	on_cape(side)
	var knee: PackedVector3Array = [Vector3(0.04, 0.1, -1.45), Vector3(1.05, 0.1, -1.3)]
	var tail: PackedVector3Array = [Vector3(0.3, -0.9, -2.1), Vector3(1.35, -0.6, -1.75)]
	sheet([Vector3(0, 0.75, -1.16), Vector3(0.7, 0.75, -1.16), knee[1], knee[0]], COAT, TRIM)
	sheet([knee[0], knee[1], tail[1], tail[0]], COAT, TRIM)
	var drop := Vector3(0.02, -0.11, -0.07)
	sheet([tail[0], tail[1], tail[1] + drop, tail[0] + drop], IVORY, TRIM)


func _add_panels(high: PackedVector3Array, low: PackedVector3Array, color: Color) -> void:
	for i in high.size() - 1:
		sheet([high[i], high[i + 1], low[i + 1], low[i]], color, TRIM.darkened(0.2))


## Runs from the backbone round one flank to the coat's open front.
static func _half_ring(y: float, width: float, depth: float, opening: float) -> PackedVector3Array:
	return [
		Vector3(0, y, -depth),
		Vector3(width * BEVEL, y, -depth),
		Vector3(width, y, -depth * BEVEL),
		Vector3(width, y, depth * 0.75),
		Vector3(opening + 0.1, y, depth * 1.05),
	]
