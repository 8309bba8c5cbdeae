extends "res://scenery/meadow.gd"
## A clearing of one-metre tiles for tick combat, with a hill, and the rock that blocks one of them.

const Ornaments := preload("res://scenery/ornaments.gd")
const Masonry := preload("res://scenery/masonry.gd")
const House := preload("res://scenery/house.gd")

const TILES := Rect2i(-8, -5, 16, 10)
const LAWN := Color("74ac48")
const EARTH := Color("b5a07a")
const JOINT := Color("4c7434")
const BOARDS := Color("b08850")
const HILL := Rect2(-1, -5, 9, 5)
const HILL_HEIGHT := 1.5


func _init() -> void:
	super(Shapes.new(), RandomNumberGenerator.new())
	_random.seed = 11
	_model.undersides = false


func clearing() -> Shapes:
	_ground(0.0)
	_lay_tiles()
	_lay_kerb()
	House.base(_model)
	_plant_border()
	for side: float in [-1.0, 1.0]:
		_model.place(Vector3(8.7 * side, 0, -0.5), Vector3.ONE * 0.7)
		Ornaments.brazier(_model, 1.4)
		_model.place(Vector3(3.5 + 4.0 * side, 0, -5.9), Vector3.ONE * 0.55)
		Ornaments.banner(_model, Color("c8402c"))
	return _model


## What fighters stand on. Its name makes Godot's importer turn it into a collider.
func collider() -> Node3D:
	for x in range(TILES.position.x, TILES.end.x):
		for z in range(TILES.position.y, TILES.end.y):
			_square(Rect2(x, z, 1, 1), 0.0, LAWN)
	var scene := _model.to_scene()
	scene.get_child(0).name = "Ground-colonly"
	return scene


func rock() -> Shapes:
	_lump(Vector3(0, 0.36, 0), Vector3(0.52, 0.5, 0.5), ROCK)
	_lump(Vector3(0.26, 0.12, 0.26), Vector3.ONE * 0.22, ROCK.lightened(0.1))
	_lump(Vector3(-0.04, 0.76, 0), Vector3(0.28, 0.08, 0.26), GRASS)
	return _model


func _lay_tiles() -> void:
	_model.place(Vector3.ZERO)
	for x in range(TILES.position.x, TILES.end.x):
		for z in range(TILES.position.y, TILES.end.y):
			var is_trail := absf(z + 0.5 - 1.6 * sin(0.36 * x + 3.4) - 0.6) < 1.0
			var color := EARTH if is_trail else LAWN.lerp(DRY_GRASS, _random.randf() * 0.7)
			if House.TILES.has_point(Vector2i(x, z)):
				color = BOARDS
			var shade := 0.06 * ((x + z) & 1) + _random.randf() * 0.04
			color = color.lerp(
				DRY_GRASS.lightened(0.2), 0.5 * _height(x + 0.5, z + 0.5) / HILL_HEIGHT
			)
			_square(Rect2(x, z, 1, 1), -0.008, JOINT)
			_square(Rect2(x, z, 1, 1).grow(-0.018), 0.006, color.darkened(shade))


func _square(area: Rect2, height: float, color: Color) -> void:
	var corners := PackedVector3Array()
	for corner: Vector2 in [Vector2.DOWN, Vector2.ONE, Vector2.RIGHT, Vector2.ZERO]:
		var spot := area.position + area.size * corner
		corners.append(Vector3(spot.x, height + _height(spot.x, spot.y), spot.y))
	_model.polygon(corners, color)


static func _height(x: float, z: float) -> float:
	var from_top := (Vector2(x, z) - HILL.get_center()) / (HILL.size / 2.0)
	return HILL_HEIGHT * smoothstep(1.0, 0.15, from_top.length())


func _lay_kerb() -> void:
	var outer := TILES.grow(1)
	for x in range(outer.position.x, outer.end.x):
		for z in range(outer.position.y, outer.end.y):
			if TILES.has_point(Vector2i(x, z)):
				continue
			var centre := Vector2(x + 0.5, z + 0.5)
			var hugging := centre.clamp(
				Vector2(TILES.position) - Vector2.ONE * 0.2, Vector2(TILES.end) + Vector2.ONE * 0.2
			)
			var size := Vector3(
				0.96 if hugging.x == centre.x else 0.38,
				_random.randf_range(0.16, 0.26),
				0.96 if hugging.y == centre.y else 0.38
			)
			var color := Masonry.COPING.darkened(_random.randf() * 0.22)
			_model.block(Vector3(hugging.x, -0.02, hugging.y), size, 0.05, color)


## Trees stand only behind and beside the tiles, where they hide nothing from the camera.
func _plant_border() -> void:
	for i in 420:
		var spot := Vector2.from_angle(i * GOLDEN_ANGLE) * sqrt(i + 30.0) * 1.05
		if Rect2(TILES).grow(0.8).has_point(spot):
			continue
		var is_tree := spot.y < 3.0 and not Rect2(TILES).grow(2.4).has_point(spot)
		var luck := _random.randf()
		_stand(atan2(spot.x, spot.y), spot.length(), _random.randf_range(0.6, 0.9))
		if is_tree and luck < 0.25:
			_pine()
		elif is_tree and luck < 0.4:
			_broadleaf()
		elif luck > 0.86:
			_lump(Vector3.UP * 0.2, Vector3(0.7, 0.5, 0.6), ROCK if i % 3 == 0 else LEAVES[0])
		else:
			_tuft(i % 3 > 0)
