extends "res://support/fight.gd"
## A suite with the makings of a level.

const FOLLOW = TandemCompanion3D.FOLLOW
const ENGAGE = TandemCompanion3D.ENGAGE
const ATTACK = TandemCompanion3D.ATTACK


func ground():
	return box(Vector3(0, -0.5, 0), Vector3(80, 1, 80))


## Bakes a navigation mesh from the boxes so far, and waits until the map has it.
func navigate():
	var mesh = with(
		NavigationMesh.new(),
		{geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS}
	)
	var source = NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region = add(NavigationRegion3D.new(), {navigation_mesh = mesh})
	var map = get_world_3d().navigation_map
	# The map is built on a thread, in real time.
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != region.get_rid()
	):
		await frames(1)


## Moves a node along straight legs, calling `each_frame` on the way.
func walk(node, stops, speed, each_frame = func(): pass):
	for stop in stops:
		while node.position != stop:
			var stride = float(speed) / Engine.physics_ticks_per_second
			node.position = node.position.move_toward(stop, stride)
			await frames(1)
			each_frame.call()


## A list that grows by the node's position in every physics frame.
func track(node):
	var places = []
	var note = func(): places.append(node.position)
	get_tree().physics_frame.connect(note)
	node.tree_exiting.connect(get_tree().physics_frame.disconnect.bind(note))
	return places


func is_in_a_wall(feet):
	var query = with(PhysicsShapeQueryParameters3D.new(), {shape = SphereShape3D.new()})
	query.shape.radius = 0.25
	query.transform.origin = feet + Vector3.UP * 0.8
	var met = get_world_3d().direct_space_state.intersect_shape(query)
	return met.any(func(one): return one.collider is StaticBody3D)
