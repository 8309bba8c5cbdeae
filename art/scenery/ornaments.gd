extends RefCounted
## What stands round the rim. Each piece is added at the model's frame, facing +Z.

const Shapes := preload("res://modelling/shapes.gd")

const MARBLE := Color("cfc4ae")
const STONE := Color("9c958a")
const IRON := Color("45404c")
const GOLD := Color("f2b93c")
const WOOD := Color("6e4628")


static func pillar(model: Shapes, broken: bool) -> void:
	model.block(Vector3.DOWN * 0.1, Vector3(1.5, 0.8, 1.5), 0.12, STONE)
	var top := 2.3 if broken else 4.2
	model.lathe([Vector2(0.7, 0.64), Vector2(1, 0.5), Vector2(top, 0.43)], MARBLE)
	if broken:
		model.spike(Vector3(0.1, top, 0), Vector3(0.3, top + 0.5, 0.1), 0.32, MARBLE)
		return
	model.lathe([Vector2(top - 0.2, 0.47), Vector2(top, 0.47)], GOLD)
	model.lathe([Vector2(top, 0.44), Vector2(top + 0.3, 0.68)], MARBLE)
	model.block(Vector3.UP * (top + 0.3), Vector3(1.4, 0.35, 1.4), 0.12, STONE)


static func brazier(model: Shapes, height: float) -> void:
	model.lathe([Vector2(-0.1, 0.5), Vector2(0.25, 0.3), Vector2(height - 0.3, 0.24)], STONE, 6)
	model.lathe(
		[Vector2(height - 0.3, 0.22), Vector2(height - 0.12, 0.5), Vector2(height, 0.56)], IRON
	)
	model.glowing = true
	(
		model
		. tube(
			[
				Vector4(0, height, 0, 0.2),
				Vector4(0.03, height + 0.25, 0, 0.27),
				Vector4(-0.05, height + 0.55, 0, 0.12),
				Vector4(0.06, height + 0.85, 0, 0),
			],
			Color("ffc238"),
			5
		)
	)
	for i in 5:
		var outward := Vector3.BACK.rotated(Vector3.UP, TAU * i / 5.0)
		var root := Vector3.UP * height + outward * 0.24
		model.spike(root, root + Vector3.UP * (0.36 + 0.16 * (i % 2)), 0.19, Color("ff6a1c"))
	model.glowing = false


static func banner(model: Shapes, color: Color) -> void:
	model.lathe([Vector2(-0.1, 0.08), Vector2(4.1, 0.06)], WOOD, 5)
	model.lathe([Vector2(4.1, 0.04), Vector2(4.22, 0.13), Vector2(4.55, 0)], GOLD, 4)
	model.tube([Vector4(-0.8, 3.85, 0.1, 0.05), Vector4(0.8, 3.85, 0.1, 0.05)], WOOD)
	for side: float in [-1.0, 1.0]:
		var x := 0.65 * side
		var fold: PackedVector3Array = [Vector3(0, 2.3, 0.2), Vector3(x, 2.3, 0.14)]
		model.sheet([Vector3(0, 3.85, 0.2), Vector3(x, 3.85, 0.14), fold[1], fold[0]], color, color)
		var hem: PackedVector3Array = [Vector3(0, 1.8, 0.3), Vector3(x, 1.35, 0.3)]
		model.sheet([fold[0], fold[1], hem[1], hem[0]], color, color)
		var drop := Vector3.DOWN * 0.16
		model.sheet([hem[0], hem[1], hem[1] + drop, hem[0] + drop], GOLD, GOLD)
		model.disc(
			Vector3(0.16 * side, 2.95, 0.22 + 0.01 * side),
			Vector2(0.26, 0.46),
			GOLD if side > 0.0 else MARBLE,
			4
		)
