extends RefCounted
## Walls built of blocks.

const Shapes := preload("res://modelling/shapes.gd")

const STONE := Color("97928c")
const WARM_STONE := Color("a8957c")
const COPING := Color("bfb4a0")
const RIM_BLOCKS := 48
const WALL_SIZE := Vector3(6.0, 1.8, 0.8)


## A low ring whose inner face is at `radius`.
static func rim(model: Shapes, random: RandomNumberGenerator, radius: float) -> void:
	var length := TAU * (radius + 0.3) / RIM_BLOCKS
	for i in RIM_BLOCKS:
		model.place(Vector3.ZERO, Vector3.ONE, Vector3(0, 360.0 * i / RIM_BLOCKS, 0))
		var base := Vector3(0, -0.05, radius + 0.36)
		model.block(base, Vector3(length, 0.47, 0.64), 0.0, _stone(random))
		model.frame = model.frame.rotated(Vector3.UP, PI / RIM_BLOCKS)
		var coping := COPING.darkened(random.randf() * 0.14)
		var height := 0.45 if i % 4 == 0 else 0.22
		model.block(base + Vector3.UP * 0.46, Vector3(length - 0.03, height, 0.72), 0.07, coping)


static func wall() -> Shapes:
	var model := Shapes.new()
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var course := 0.39
	# Mortar, so that no light shows through the joints.
	model.block(Vector3.ZERO, WALL_SIZE - Vector3(0.14, 0.1, 0.16), 0.0, STONE.darkened(0.4))
	for row in 4:
		var left := -WALL_SIZE.x / 2.0
		while left < WALL_SIZE.x / 2.0:
			var right := left + random.randf_range(0.65, 1.2)
			if right > WALL_SIZE.x / 2.0 - 0.4:
				right = WALL_SIZE.x / 2.0
			var size := Vector3(
				right - left - 0.025, course, WALL_SIZE.z - random.randf_range(0.02, 0.1)
			)
			model.block(Vector3((left + right) / 2.0, row * course, 0), size, 0.04, _stone(random))
			left = right
	for i in 6:
		var size := Vector3(WALL_SIZE.x / 6.0, WALL_SIZE.y - 4.0 * course, WALL_SIZE.z)
		var coping := COPING.darkened(random.randf() * 0.14)
		model.block(Vector3((i - 2.5) * size.x, 4.0 * course, 0), size, 0.06, coping)
	return model


static func _stone(random: RandomNumberGenerator) -> Color:
	return STONE.lerp(WARM_STONE, random.randf()).darkened(random.randf() * 0.16)
