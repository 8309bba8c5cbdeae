extends RefCounted
## The bow, its arrow and the staff, modelled upright and tipped forward like the other weapons.

const Shapes := preload("res://modelling/shapes.gd")
const Weapons := preload("res://props/weapons.gd")

const TWINE := Color("f6eed8")
const FEATHER := Color("d8442a")


static func bow() -> Shapes:
	var model := _upright()
	model.lathe([Vector2(-0.09, 0.036), Vector2(0.09, 0.036)], Weapons.WRAP, 6)
	for side: float in [-1.0, 1.0]:
		var limb: Array[Vector4] = [
			Vector4(0, 0.08 * side, 0, 0.032),
			Vector4(0, 0.26 * side, -0.02, 0.036),
			Vector4(0, 0.44 * side, -0.13, 0.026),
			Vector4(0, 0.54 * side, -0.2, 0.02),
		]
		model.tube(limb, Weapons.WOOD.lightened(0.12), 5)
		model.spike(
			Vector3(0, 0.53 * side, -0.2), Vector3(0, 0.66 * side, -0.16), 0.03, Weapons.GOLD
		)
	model.tube([Vector4(0, -0.54, -0.21, 0.008), Vector4(0, 0.54, -0.21, 0.008)], TWINE)
	return model


## Its origin is the middle of the shaft.
static func arrow() -> Shapes:
	var model := _upright()
	model.lathe([Vector2(-0.4, 0.018), Vector2(0.3, 0.018)], TWINE.darkened(0.15), 5)
	model.lathe([Vector2(0.26, 0.02), Vector2(0.3, 0.06), Vector2(0.46, 0)], Weapons.STEEL, 4)
	for i in 3:
		var vane := Vector3.BACK.rotated(Vector3.UP, TAU * i / 3.0) * 0.1
		var root := Vector3.DOWN * 0.38
		model.sheet(
			[root, root + vane + Vector3.DOWN * 0.06, vane + root * 0.75, root * 0.4],
			FEATHER,
			FEATHER
		)
	return model


static func staff() -> Shapes:
	var model := _upright()
	model.lathe([Vector2(-0.42, 0.02), Vector2(0.7, 0.034)], Weapons.WOOD, 6)
	model.lathe([Vector2(-0.1, 0.034), Vector2(0.1, 0.036)], Weapons.WRAP, 6)
	model.lathe([Vector2(0.62, 0.035), Vector2(0.7, 0.06), Vector2(0.74, 0.04)], Weapons.GOLD, 6)
	for i in 3:
		var out := Vector3.BACK.rotated(Vector3.UP, TAU * i / 3.0)
		var claw: Array[Vector4] = [
			Vector4(0, 0.7, 0, 0.025),
			Vector4(out.x * 0.13, 0.83, out.z * 0.13, 0.024),
			Vector4(out.x * 0.08, 1.02, out.z * 0.08, 0),
		]
		model.tube(claw, Weapons.GOLD)
	model.glowing = true
	model.ball(Vector3.UP * 0.87, Vector3.ONE * 0.09, Color("ff8a24"))
	return model


static func _upright() -> Shapes:
	var model := Shapes.new()
	model.place(Vector3.ZERO, Vector3.ONE, Vector3(90, 0, 0))
	return model
