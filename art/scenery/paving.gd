extends RefCounted
## The arena's floor: rings of flagstones round a star in the colours of the hero and Kai.

const Shapes := preload("res://modelling/shapes.gd")

const SAND := Color("b5a484")
const CLAY := Color("a68e70")
const SLATE := Color("7c8796")
const MOSS := Color("939a62")
const GROUT := Color("7a6a56")
const BLUE := Color("6c8cac")
const ORANGE := Color("c08c5c")
const CREAM := Color("c4b694")
const EMBLEM_RADIUS := 3.0
const HALF_JOINT := 0.03
## The relative width of each ring, outward. The narrow ones are borders of slate.
const RINGS: Array[float] = [0.5, 1.2, 1.2, 1.2, 1.2, 0.5, 1.4, 1.4, 1.4, 1.3, 0.7]


static func lay(model: Shapes, random: RandomNumberGenerator, radius: float) -> void:
	_disc(model, radius + 0.7, -0.025, GROUT)
	var total := 0.0
	for width in RINGS:
		total += width
	var inner := EMBLEM_RADIUS
	for width in RINGS:
		var outer := inner + width / total * (radius - EMBLEM_RADIUS)
		var count := roundi(TAU * outer / (1.1 if width < 1.0 else 1.65))
		var start := random.randf() * TAU
		for i in count:
			var color := SLATE if width < 1.0 else SAND.lerp(CLAY, random.randf() ** 2.0)
			if random.randf() < 0.2 * (outer / radius) ** 3.0:
				color = color.lerp(MOSS, 0.4)
			color = color.darkened(random.randf() * 0.09)
			_flagstone(model, Vector2(inner, outer), start + TAU * i / count, TAU / count, color)
		inner = outer
	_emblem(model)


static func _flagstone(
	model: Shapes, radii: Vector2, start: float, arc: float, color: Color
) -> void:
	var near := radii.x + HALF_JOINT
	var far := radii.y - HALF_JOINT
	(
		model
		. polygon(
			[
				_polar(start + arc / 2.0, near),
				_polar(start + HALF_JOINT / near, near),
				_polar(start + HALF_JOINT / far, far),
				_polar(start + arc / 2.0, far),
				_polar(start + arc - HALF_JOINT / far, far),
				_polar(start + arc - HALF_JOINT / near, near),
			],
			color
		)
	)


static func _emblem(model: Shapes) -> void:
	_disc(model, EMBLEM_RADIUS - 0.06, -0.012, CREAM)
	var step := TAU / 16.0
	for point in 8:
		var angle := 2.0 * step * point
		var color := ORANGE if point % 2 else BLUE
		var tip := _polar(angle, 2.2 if point % 2 else 2.85)
		var hub := _polar(angle, 0.5)
		var before := angle - step
		var after := angle + step
		model.polygon([hub, _polar(before, 0.5), _polar(before, 1.15), tip], color)
		model.polygon([hub, tip, _polar(after, 1.15), _polar(after, 0.5)], color.darkened(0.2))


static func _disc(model: Shapes, radius: float, height: float, color: Color) -> void:
	var corners := PackedVector3Array()
	for i in 48:
		corners.append(_polar(TAU * i / 48.0, radius) + Vector3.UP * height)
	model.polygon(corners, color)


static func _polar(angle: float, radius: float) -> Vector3:
	return Vector3(sin(angle), 0, cos(angle)) * radius
