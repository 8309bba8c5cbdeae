extends RefCounted
## The land round the arena. It rises towards its edge, so that hills hide where it ends.

const Shapes := preload("res://modelling/shapes.gd")

const GRASS := Color("5f963e")
const DRY_GRASS := Color("7fa646")
const ROCK := Color("8b8c92")
const BARK := Color("6b472c")
const PINE := Color("2f7048")
const LEAVES: Array[Color] = [Color("4f9638"), Color("74a838"), Color("4f9638"), Color("dc9434")]
const PETALS: Array[Color] = [Color("f6eed8"), Color("f8d048"), Color("ec84a4")]
const RING_RADII: Array[float] = [19.0, 24.0, 30.0, 37.0, 44.0, 52.0, 62.0]
const SEGMENTS := 32
## No tree reaches within this distance of the centre on the camera's side.
const CAMERA_CLEARANCE := 27.0
## Successive turns by this angle spread things evenly without lining them up.
const GOLDEN_ANGLE := 2.39996

var _model: Shapes
var _random: RandomNumberGenerator


func _init(model: Shapes, random: RandomNumberGenerator) -> void:
	_model = model
	_random = random


func grow(inner_radius: float) -> void:
	_ground(inner_radius)
	for i in 60:
		var angle := i * GOLDEN_ANGLE
		var nearest := CAMERA_CLEARANCE + 3.5 if cos(angle) > -0.15 else 21.5
		_stand(angle, lerpf(nearest, 52.0, (i / 60.0) ** 2.0), _random.randf_range(0.9, 1.45))
		if _random.randf() < 0.55:
			_pine()
		else:
			_broadleaf()
	for i in 26:
		_stand(
			i * GOLDEN_ANGLE + 1.0, _random.randf_range(18.5, 29.0), _random.randf_range(0.4, 1.0)
		)
		_lump(Vector3.UP * 0.25, Vector3(1.1, 0.7, 0.9), ROCK if i % 2 else LEAVES[0].darkened(0.1))
	for i in 64:
		_stand(
			i * GOLDEN_ANGLE,
			_random.randf_range(inner_radius + 0.8, 21.0),
			_random.randf_range(0.9, 1.4)
		)
		_tuft(i % 3 > 0)


func _ground(inner_radius: float) -> void:
	_model.place(Vector3.ZERO)
	var near := _ring(inner_radius, 0.0)
	for ring in RING_RADII.size():
		var far := _ring(RING_RADII[ring], 0.5 * (ring + 1))
		for i in SEGMENTS:
			_model.polygon([near[i - 1], far[i - 1], near[i]], _grass())
			_model.polygon([near[i], far[i - 1], far[i]], _grass())
		near = far


func _ring(radius: float, stagger: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for i in SEGMENTS:
		points.append(_surface(TAU * (i + stagger) / SEGMENTS, radius))
	return points


func _surface(angle: float, radius: float) -> Vector3:
	var hills := 6.0 + 2.2 * sin(3.0 * angle + 1.0) + 1.5 * sin(7.0 * angle)
	var height := hills * smoothstep(30.0, 64.0, radius) - 0.015
	return Vector3(sin(angle) * radius, height, cos(angle) * radius)


func _grass() -> Color:
	return GRASS.lerp(DRY_GRASS, _random.randf() * 0.6)


func _stand(angle: float, radius: float, size: float) -> void:
	_model.place(
		_surface(angle, radius), Vector3.ONE * size, Vector3(0, _random.randf() * 360.0, 0)
	)


func _pine() -> void:
	_model.lathe([Vector2(-0.6, 0.32), Vector2(1.3, 0.2)], BARK, 4)
	var color := PINE.lerp(LEAVES[0], _random.randf() * 0.5)
	for tier in 3:
		var base := 1.0 + 1.2 * tier
		var profile: Array[Vector2] = [Vector2(base, 1.7 - 0.4 * tier), Vector2(base + 2.2, 0)]
		_model.lathe(profile, color.lightened(0.04 * tier), 6)


func _broadleaf() -> void:
	_model.lathe([Vector2(-0.6, 0.38), Vector2(2.2, 0.2)], BARK, 4)
	var color := LEAVES[_random.randi() % LEAVES.size()]
	_lump(Vector3(0, 3.2, 0), Vector3(1.8, 1.5, 1.8), color)
	if _random.randf() < 0.5:
		_lump(Vector3(1.2, 2.3, 0.4), Vector3(1.1, 0.85, 1.1), color.darkened(0.08))


## An uneven ball: a rock, a bush or the crown of a tree.
func _lump(centre: Vector3, radii: Vector3, color: Color) -> void:
	var rings: Array[PackedVector3Array] = []
	for level: Vector2 in [Vector2(-0.85, 0.6), Vector2(0.1, 1), Vector2(0.9, 0.55)]:
		var ring := PackedVector3Array()
		for i in 5:
			var corner := Vector3(0, level.x, level.y).rotated(
				Vector3.UP, TAU * i / 5.0 + level.x * 0.3
			)
			ring.append(centre + corner * radii * _random.randf_range(0.9, 1.1))
		rings.append(ring)
	_model.join(rings, color)


func _tuft(flowering: bool) -> void:
	for blade in 3:
		var lean := Vector3.BACK.rotated(Vector3.UP, TAU * blade / 3.0)
		var across := lean.cross(Vector3.UP) * 0.07
		_model.sheet([across, -across, lean * 0.2 + Vector3.UP * 0.4], DRY_GRASS, DRY_GRASS)
	if flowering:
		var petals := PackedVector3Array()
		for i in 5:
			petals.append(Vector3(0, 0.36, 0.11).rotated(Vector3.UP, TAU * i / 5.0))
		_model.polygon(petals, PETALS[_random.randi() % PETALS.size()])
