extends "res://modelling/model.gd"
## The solids that every model is put together from.

## In place of a number of sides: a rectangle with its corners cut off.
const BEVELLED := 0
const BEVEL := 0.62


## Joins cross-sections stacked along Y, bottom first.
## Each is (height, half width, half depth, shift along Z).
func loft(sections: Array[Vector4], color: Color, sides := BEVELLED) -> void:
	var rings: Array[PackedVector3Array] = []
	for section in sections:
		var ring := PackedVector3Array()
		for corner in _outline(sides):
			ring.append(Vector3(corner.x * section.y, section.x, corner.y * section.z + section.w))
		rings.append(ring)
	join(rings, color)


## Turns a profile of (height, radius) points about Y.
func lathe(profile: Array[Vector2], color: Color, sides := 8) -> void:
	var sections: Array[Vector4] = []
	for point in profile:
		sections.append(Vector4(point.x, point.y, point.y, 0))
	loft(sections, color, sides)


## A bent, tapering tube through (x, y, z, radius) points: a horn, a lock of hair, a branch.
func tube(path: Array[Vector4], color: Color, sides := 4) -> void:
	var rings: Array[PackedVector3Array] = []
	var turn := Quaternion.IDENTITY
	for i in path.size():
		var along := _position(path[mini(i + 1, path.size() - 1)] - path[maxi(i - 1, 0)])
		turn = Quaternion(turn * Vector3.UP, along.normalized()) * turn
		var ring := PackedVector3Array()
		for corner in _outline(sides):
			ring.append(_position(path[i]) + turn * Vector3(corner.x, 0, corner.y) * path[i].w)
		rings.append(ring)
	join(rings, color)


func spike(base: Vector3, tip: Vector3, radius: float, color: Color) -> void:
	tube([Vector4(base.x, base.y, base.z, radius), Vector4(tip.x, tip.y, tip.z, 0)], color)


func ball(centre: Vector3, radii: Vector3, color: Color, sides := 6) -> void:
	var outer := frame
	frame = outer * Transform3D(Basis.from_scale(radii), centre)
	lathe([Vector2(-1, 0.45), Vector2(-0.4, 1), Vector2(0.4, 1), Vector2(1, 0.45)], color, sides)
	frame = outer


## A box, standing on `base`, whose top edges are bevelled.
func block(base: Vector3, size: Vector3, bevel: float, color: Color) -> void:
	var rings: Array[PackedVector3Array] = []
	for level: Vector2 in [Vector2.ZERO, Vector2(size.y - bevel, 0), Vector2(size.y, bevel)]:
		var x := size.x / 2.0 - level.y
		var z := size.z / 2.0 - level.y
		var ring := PackedVector3Array()
		for corner: Vector2 in [Vector2(x, z), Vector2(x, -z), Vector2(-x, -z), Vector2(-x, z)]:
			ring.append(base + Vector3(corner.x, level.x, corner.y))
		rings.append(ring)
	join(rings, color)


## A flat ellipse that faces +Z.
func disc(centre: Vector3, radii: Vector2, color: Color, sides := 8) -> void:
	var corners := PackedVector3Array()
	for corner in _outline(sides):
		corners.append(centre + Vector3(corner.y * radii.x, corner.x * radii.y, 0))
	polygon(corners, color)


## Closes a solid over rings that run anticlockwise when seen from the last one.
func join(rings: Array[PackedVector3Array], color: Color) -> void:
	for level in rings.size() - 1:
		var low := rings[level]
		var high := rings[level + 1]
		for i in low.size():
			polygon([low[i - 1], low[i], high[i], high[i - 1]], color)
	var bottom := rings[0].duplicate()
	bottom.reverse()
	polygon(bottom, color)
	polygon(rings[-1], color)


static func _outline(sides: int) -> PackedVector2Array:
	var corners := PackedVector2Array()
	if sides == BEVELLED:
		for quarter in 4:
			corners.append(Vector2(BEVEL, 1).rotated(-quarter * PI / 2.0))
			corners.append(Vector2(1, BEVEL).rotated(-quarter * PI / 2.0))
	for i in sides:
		corners.append(Vector2(sin(TAU * i / sides), cos(TAU * i / sides)))
	return corners


static func _position(point: Vector4) -> Vector3:
	return Vector3(point.x, point.y, point.z)
