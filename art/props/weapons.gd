extends RefCounted
## Weapons are modelled upright, with the grip at the origin and the edge towards +Z, then tipped
## forward to suit the hand: point along +Z, edge towards -Y.

const Shapes := preload("res://modelling/shapes.gd")

const STEEL := Color("ccd6e4")
const IRON := Color("494c60")
const GOLD := Color("f2b93c")
const WOOD := Color("96622f")
const WRAP := Color("52302a")


static func saber() -> Shapes:
	var model := _hilt(0.11, STEEL)
	model.loft(
		[Vector4(0.08, 0.03, 0.04, 0), Vector4(0.12, 0.04, 0.11, 0), Vector4(0.17, 0.03, 0.05, 0)],
		STEEL,
		6
	)
	model.tube(
		[
			Vector4(0, 0.12, 0.09, 0.018),
			Vector4(0, 0, 0.125, 0.018),
			Vector4(0, -0.13, 0.02, 0.014)
		],
		GOLD
	)
	model.glowing = true
	_blade(model, Vector2(0.16, 0.98), 0.046, 0.056, Color("28c8ff"))
	model.loft(
		[Vector4(0.16, 0.032, 0.02, 0), Vector4(0.82, 0.034, 0.024, 0), Vector4(0.94, 0.01, 0, 0)],
		Color("e0fcff"),
		4
	)
	return model


static func sword() -> Shapes:
	var model := _hilt(0.2, GOLD)
	_guard(model, 0.23, 0.045, GOLD)
	_blade(model, Vector2(0.14, 1.3), 0.1, 0.135, STEEL)
	model.loft(
		[Vector4(0.14, 0.034, 0.06, 0), Vector4(0.8, 0.034, 0.05, 0), Vector4(0.95, 0.022, 0, 0)],
		Color("3c62b0"),
		4
	)
	model.glowing = true
	model.ball(Vector3(0, 0.14, 0), Vector3(0.06, 0.045, 0.04), Color("48dcff"))
	return model


static func dagger() -> Shapes:
	var model := _hilt(0.09, GOLD)
	_guard(model, 0.1, 0.028, GOLD)
	(
		model
		. loft(
			[
				Vector4(0.11, 0.018, 0.04, 0),
				Vector4(0.26, 0.02, 0.066, 0.018),
				Vector4(0.41, 0.015, 0.05, 0),
				Vector4(0.55, 0, 0, -0.06),
			],
			STEEL,
			4
		)
	)
	return model


static func spear() -> Shapes:
	var model := _hilt(0.16, GOLD)
	model.lathe([Vector2(-0.46, 0.023), Vector2(1.15, 0.023)], WOOD, 6)
	model.lathe([Vector2(-0.55, 0), Vector2(-0.46, 0.038), Vector2(-0.42, 0.024)], GOLD, 6)
	model.lathe([Vector2(0.9, 0.03), Vector2(0.96, 0.07), Vector2(1.1, 0.028)], Color("d0382e"), 6)
	model.ball(Vector3(0, 1.12, 0), Vector3(0.042, 0.04, 0.05), GOLD)
	for side: float in [-1.0, 1.0]:
		model.spike(Vector3(0, 1.12, 0), Vector3(0, 1.2, side * 0.16), 0.032, GOLD)
	model.loft(
		[Vector4(1.14, 0.018, 0.025, 0), Vector4(1.28, 0.03, 0.09, 0), Vector4(1.57, 0, 0, 0)],
		STEEL,
		4
	)
	return model


static func gun_blade() -> Shapes:
	var model := _hilt(0.12, IRON)
	model.block(Vector3(0, 0.08, -0.01), Vector3(0.06, 0.22, 0.16), 0.015, IRON)
	model.tube([Vector4(0, 0.13, -0.03, 0.07), Vector4(0, 0.26, -0.03, 0.07)], GOLD, 6)
	model.tube([Vector4(0, 0.28, -0.055, 0.034), Vector4(0, 0.8, -0.055, 0.03)], IRON, 6)
	model.tube([Vector4(0, 0.76, -0.055, 0.04), Vector4(0, 0.84, -0.055, 0.044)], GOLD, 6)
	model.spike(Vector3(0, 0.11, -0.07), Vector3(0, 0.03, -0.15), 0.025, STEEL)
	model.loft(
		[
			Vector4(0.28, 0.022, 0.055, 0.02),
			Vector4(0.88, 0.022, 0.065, 0.03),
			Vector4(1.1, 0, 0, -0.03)
		],
		STEEL,
		4
	)
	model.glowing = true
	model.loft(
		[
			Vector4(0.3, 0.012, 0.03, 0.065),
			Vector4(0.89, 0.012, 0.03, 0.09),
			Vector4(1.13, 0, 0, -0.03)
		],
		Color("ff8a24"),
		4
	)
	return model


static func club() -> Shapes:
	var model := _hilt(0.1, WOOD)
	model.lathe(
		[Vector2(0.08, 0.032), Vector2(0.3, 0.055), Vector2(0.6, 0.115), Vector2(0.7, 0.065)],
		WOOD,
		7
	)
	model.lathe([Vector2(0.38, 0.08), Vector2(0.44, 0.092)], IRON, 7)
	for i in 7:
		var outward := Vector3.BACK.rotated(Vector3.UP, TAU * i / 7.0)
		var root := Vector3.UP * (0.5 + 0.08 * (i % 2))
		model.spike(root + outward * 0.08, root + outward * 0.18, 0.032, STEEL)
	return model


static func _hilt(length_below_fist: float, pommel: Color) -> Shapes:
	var model := Shapes.new()
	model.place(Vector3.ZERO, Vector3.ONE, Vector3(90, 0, 0))
	model.lathe([Vector2(-length_below_fist, 0.027), Vector2(0.11, 0.03)], WRAP, 6)
	model.ball(Vector3.DOWN * (length_below_fist + 0.02), Vector3(0.04, 0.03, 0.04), pommel)
	return model


static func _guard(model: Shapes, reach: float, radius: float, color: Color) -> void:
	for side: float in [-1.0, 1.0]:
		(
			model
			. tube(
				[
					Vector4(0, 0.11, 0, radius),
					Vector4(0, 0.11, side * reach * 0.7, radius),
					Vector4(0, 0.11 + reach * 0.4, side * reach, 0),
				],
				color
			)
		)


## A straight, double-edged blade between the two heights of `span`.
static func _blade(model: Shapes, span: Vector2, root: float, widest: float, color: Color) -> void:
	(
		model
		. loft(
			[
				Vector4(span.x, 0.024, root, 0),
				Vector4(lerpf(span.x, span.y, 0.82), 0.026, widest, 0),
				Vector4(span.y, 0, 0, 0),
			],
			color,
			4
		)
	)
