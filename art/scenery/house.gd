extends RefCounted
## The field's house, in three parts, so that the top can be hidden and the door can swing.

const Shapes := preload("res://modelling/shapes.gd")
const Masonry := preload("res://scenery/masonry.gd")

const TILES := Rect2i(-8, -5, 5, 4)
const DOOR := Vector2i(-6, -2)
const PLINTH := 0.55
const EAVES := 2.1
const RIDGE := 3.3
const THICKNESS := 0.5
const PLASTER := Color("e8dcc0")
const TIMBER := Color("6b4428")
const SHINGLES := Color("b8503a")
const CRUST := Color("d09a4c")


## The stone foot of the walls, and a shelf of bread.
static func base(model: Shapes) -> void:
	model.place(Vector3.ZERO)
	for wall in _walls():
		_build(model, wall.grow(0.05), 0.0, PLINTH, Masonry.STONE)
	for index in 3:
		var spot := Vector3(-6.1 + 0.6 * index, PLINTH + 0.12, -4.5)
		model.ball(spot, Vector3(0.24, 0.13, 0.16), CRUST)


static func top() -> Shapes:
	var model := Shapes.new()
	var outer := Rect2(TILES).grow(THICKNESS / 2.0 - 0.5)
	for wall in _walls():
		_build(model, wall, PLINTH, EAVES, PLASTER)
		for corner: Vector2 in [wall.position, wall.end - Vector2.ONE * THICKNESS]:
			var post := Rect2(corner, Vector2.ONE * THICKNESS).grow(0.03)
			_build(model, post, PLINTH, EAVES, TIMBER)
	_build(model, Rect2(DOOR.x, outer.end.y - THICKNESS, 1, THICKNESS), 1.95, EAVES, TIMBER)
	var middle := outer.get_center()
	for z: float in [outer.position.y, outer.end.y]:
		var gable: PackedVector3Array = [
			Vector3(outer.position.x, EAVES, z),
			Vector3(outer.end.x, EAVES, z),
			Vector3(middle.x, RIDGE, z)
		]
		model.sheet(gable, PLASTER, PLASTER)
	var roof := outer.grow(0.2)
	for x: float in [roof.position.x, roof.end.x]:
		for row in 5:
			var high := Vector3(middle.x, RIDGE + 0.05, 0).lerp(Vector3(x, EAVES, 0), row / 5.0)
			var low := high + Vector3(x - middle.x, EAVES - RIDGE - 0.05, 0) / 5.0
			var back := Vector3.BACK * roof.position.y
			var front := Vector3.BACK * roof.end.y
			var color := SHINGLES.darkened(0.1 * (row % 2))
			model.sheet([high + back, high + front, low + front, low + back], color, color)
	return model


## Its hinge is at the origin, and it shuts along +X.
static func door() -> Shapes:
	var model := Shapes.new()
	for plank in 4:
		var color := TIMBER.lightened(0.18 + 0.08 * (plank % 2))
		model.block(Vector3(0.125 + 0.25 * plank, 0, 0), Vector3(0.24, 1.9, 0.1), 0.02, color)
	model.ball(Vector3(0.85, 0.95, 0), Vector3(0.06, 0.06, 0.12), Color.GOLD)
	return model


static func _walls() -> Array[Rect2]:
	var outer := Rect2(TILES).grow(THICKNESS / 2.0 - 0.5)
	var front := outer.end.y - THICKNESS
	return [
		Rect2(outer.position, Vector2(outer.size.x, THICKNESS)),
		Rect2(outer.position, Vector2(THICKNESS, outer.size.y)),
		Rect2(outer.end.x - THICKNESS, outer.position.y, THICKNESS, outer.size.y),
		Rect2(outer.position.x, front, DOOR.x - outer.position.x, THICKNESS),
		Rect2(DOOR.x + 1, front, outer.end.x - DOOR.x - 1, THICKNESS),
	]


static func _build(model: Shapes, area: Rect2, low: float, high: float, color: Color) -> void:
	var middle := area.get_center()
	var size := Vector3(area.size.x, high - low, area.size.y)
	model.block(Vector3(middle.x, low, middle.y), size, 0.0, color)
