extends RefCounted
## Following the navigation map, for the bots.

const AT_CORNER := 0.3


## Empty until the map is ready.
static func between(from: Node3D, to: Vector3) -> PackedVector3Array:
	var map := from.get_world_3d().navigation_map
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return PackedVector3Array()
	return NavigationServer3D.map_get_path(map, from.position, to, true)


## The stick's tilt that takes a player at `position` along a path.
static func tilt_along(path: PackedVector3Array, position: Vector3) -> Vector2:
	for corner in path.slice(1):
		var offset := Vector2(corner.x - position.x, corner.z - position.z)
		if offset.length() > AT_CORNER:
			return offset.normalized()
	return Vector2.ZERO


static func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
