extends "res://support/party.gd"
## Enemies on a navigation mesh, and so many of them that they skip frames.

const Figures = preload("res://support/figures.gd")

var hero
var hunting = with(TandemTactics.new(), {leash = 100.0})


func _init():
	time_limit = 180.0


func test_a_crowd_passes_a_doorway_in_boxes_in_a_trimesh_and_in_csg():
	# Godot warns of a mesh that is baked from CSG in a running game.
	_floor_and_doorway(box)
	var region = await navigate()
	for build in [box, _trimesh, _csg]:
		for child in get_children().filter(func(it): return it != region):
			child.free()
		_floor_and_doorway(build)
		await frames(2)
		hero = _immortal_hero(Vector3(-4, 0, -6))
		var crowd = _crowd(60)
		var worst = Vector2(INF, INF)
		for turn in 100:
			await frames(10)
			worst = worst.min(Vector2(_least_gap(crowd), crowd.map(_gap_to_wall).min()))
		check(worst.x > 0.63 and worst.y > 0.31, "%s in %s" % [worst, build])
		check(crowd.all(func(it): return it.position.z < 0.0 and abs(it.position.y) < 0.02))
		check(is_hurt(hero))


func test_no_crowd_wedges_itself_in_a_narrow_doorway():
	for width in [1.6, 2.0, 2.5]:
		get_children().map(func(child): child.free())
		await frames(10)
		_floor_and_doorway(box, width)
		await navigate()
		hero = _immortal_hero(Vector3(-4, 0, -12))
		for count in [30, 50]:
			var crowd = _crowd(count)
			var waiting = count
			for turn in 45:
				await seconds(1)
				waiting = crowd.filter(func(it): return it.position.z > 0.0).size()
				if waiting == 0:
					break
			check(waiting == 0, "%d of %d wait at %s m" % [waiting, count, width])
			crowd.map(func(it): it.free())


func test_a_crowd_of_companions_follows_through_a_doorway_and_up_a_step():
	_floor_and_doorway(box)
	box(Vector3(0, 0.1, -12), Vector3(40, 0.2, 16))
	await navigate()
	var leaders = []
	var party = []
	for index in 45:
		if index % 3 == 0:
			leaders.append(add(Node3D.new(), {position = Vector3(index / 3 * 2 - 10, 0, 6)}))
		var place = leaders[-1].position + Vector3.BACK * (1 + index % 3)
		party.append(ally_at(place, "", {leader = leaders[-1]}))
	for frame in 1500:
		# They set out half a second apart, and each ends across the wall from where it began.
		for index in mini(frame / 30, leaders.size()):
			var at = leaders[index].position * Vector3(1, 0, 1)
			var goal = Vector3(index * 2 - 10, 0, -14)
			if at.z > -2.0:
				goal = Vector3(4, 0, -3 if at.z < 2.5 else 2)
			at = at.move_toward(goal, 0.05)
			leaders[index].position = at + Vector3.UP * (0.2 if at.z < -4.0 else 0.0)
		await frames(1)
		check(party.map(_gap_to_wall).min() > 0.2, "in frame %d" % frame)
	for ally in party:
		check(ally.position.distance_to(ally.leader.position) < 5.0, "at %s" % ally.position)
		check_near(ally.position.y, 0.2, 0.02)


func test_a_door_that_closes_holds_a_crowd_back_until_it_opens_in_any_way():
	_floor_and_doorway(box)
	await navigate()
	hero = _immortal_hero(Vector3(4, 0, -6))
	var openings = [
		func(door): door.position.y = -5.0,
		func(door): door.get_child(0).disabled = true,
		func(door): door.collision_layer = 0,
		func(door): door.free(),
	]
	for open in openings:
		var crowd = _crowd(45)
		await until(func(): return crowd.any(func(it): return it.position.z < 2.5))
		var door = box(Vector3(4, 1.5, 0), Vector3(4, 3, 0.1))
		await seconds(2.5)
		check(crowd.all(func(it): return it.position.z > 0.3))
		open.call(door)
		await until(func(): return crowd.any(func(it): return it.position.z < -2.0), 3.0)
		for node in crowd + [door]:
			if is_instance_valid(node):
				node.free()


func test_a_crowd_climbs_stairs_and_a_ramp():
	floor_under()
	box(Vector3(0, 0.8, -9), Vector3(16, 1.6, 10))
	for step in 8:
		box(Vector3(-4, 0.1 * (step + 1), -0.25 - step * 0.5), Vector3(4, 0.2 * (step + 1), 0.5))
	box(Vector3(4, 0.7, -2.05), Vector3(4, 0.2, 4.3)).rotation.x = atan2(1.6, 4.0)
	await navigate()
	hero = _immortal_hero(Vector3(0, 1.6, -11))
	var crowd = _crowd(45)
	for turn in 90:
		await frames(10)
		check(crowd.all(_is_on_the_floor))
	check(crowd.filter(func(it): return it.position.y > 1.55).size() > 35 and is_hurt(hero))


func test_an_idle_crowd_rides_a_lift_that_is_on_the_mesh():
	var lift = box(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	await navigate()
	var crowd = _crowd(45)
	await seconds(1)
	for frame in 120:
		lift.position.y += 0.03
		await frames(1)
	await seconds(0.5)
	check(crowd.all(func(it): return abs(it.position.y - 3.6) < 0.05))


func test_those_who_skip_frames_are_where_rays_and_the_player_find_them():
	floor_under()
	await navigate()
	hero = _immortal_hero(Vector3(0, 0, -25))
	var crowd = _crowd(45)
	var space = get_world_3d().direct_space_state
	var trigger = add(Area3D.new(), {position = Vector3(0, 1, -3)})
	var wide = with(BoxShape3D.new(), {size = Vector3(50, 1, 1)})
	add(CollisionShape3D.new(), {shape = wide}, trigger)
	var entered = record(trigger, ["body_entered"])
	for turn in 40:
		await frames(7)
		for goblin in crowd:
			var down = PhysicsRayQueryParameters3D.create(
				goblin.position + Vector3.UP * 3, goblin.position
			)
			check_equal(space.intersect_ray(down).get("collider"), goblin)
	check_equal(entered.size(), 45)
	var runner = add(CharacterBody3D.new(), {position = crowd[0].position + Vector3(20, 0.8, 0)})
	add(CollisionShape3D.new(), {shape = SphereShape3D.new()}, runner)
	check(runner.move_and_collide(Vector3.LEFT * 20).get_collider() in crowd)


func test_one_that_the_game_moves_takes_its_collider_along():
	floor_under()
	await navigate()
	hero = _immortal_hero(Vector3(0, 0, -25))
	var goblin = _crowd(45)[0]
	await seconds(1)
	goblin.position = Vector3(20, 0, 20)
	await frames(2)
	var at = goblin.position
	var down = PhysicsRayQueryParameters3D.create(at + Vector3.UP * 3, at)
	check_equal(get_world_3d().direct_space_state.intersect_ray(down).get("collider"), goblin)
	check_near(at, Vector3(20, 0, 20), 0.7)


func test_it_takes_the_other_bridge_when_a_region_is_disabled_or_on_another_layer():
	floor_under()
	_region(Rect2(-9, -9, 18, 6))
	_region(Rect2(-9, 3, 18, 9))
	var bridges = [_region(Rect2(2, -3, 2, 6)), _region(Rect2(-8, -3, 2, 6))]
	hero = _immortal_hero(Vector3(3, 0, -7))
	for change in [{}, {enabled = false}, {enabled = true, navigation_layers = 2}]:
		with(bridges[0], change)
		# The map is built on a thread, in real time.
		for frame in 40:
			OS.delay_msec(5)
			await frames(1)
		var goblin = _crowd(1)[0]
		goblin.position = Vector3(3, 0, 8)
		await until(func(): return goblin.position.z < 0.0)
		check_near(goblin.position.x, -7.0 if change else 3.0, 1.0)
		goblin.free()


func test_clips_keep_their_time_and_skip_no_frame_in_front_of_a_camera():
	floor_under()
	await navigate()
	var goblin = _crowd(45)[0]
	var model = add(Figures.model({wait = 60.0, run = 1.0, atk1 = 0.5}), {}, goblin)
	var clips = model.find_children("*", "AnimationPlayer", true, false)[0]
	add(TandemRig.new(), {}, goblin)
	var camera = add(Camera3D.new(), {position = goblin.position + Vector3(0, 1, 5)})
	for yaw in [PI, 0.0, PI]:
		camera.rotation.y = yaw
		await seconds(1)
		var times = {}
		for frame in 120:
			await frames(1)
			times[clips.current_animation_position] = true
		check_near(times.keys()[-1] - times.keys()[0], 2.0, 0.3)
		check(times.size() < 12 if yaw else times.size() == 120, "%d poses" % times.size())


func test_a_swing_in_a_crowd_of_companions_hits_at_the_same_time_and_in_the_same_pose():
	floor_under()
	hero = hero_at(Vector3.ZERO)
	var quick = armed([{id = "cut", clip = "atk1", speed = 2.0, hit_times = [0.7]}])
	for variant in 6:
		var properties = [{}, {time_scale = 0.25}, {weapon = quick}][variant / 2]
		var alone = await _swings(variant % 2, properties, 0)
		var crowded = await _swings(variant % 2, properties, 45)
		check_equal(crowded.frames, alone.frames)
		for index in alone.poses.size():
			var one_frame = [1.0, 0.25, 2.0][variant / 2] / 30.0
			check_near(crowded.poses[index], alone.poses[index], 1.2 * one_frame)
		check(alone.poses[-1] > 0.2, "posed at %s" % [alone.poses])
		check(crowded.changes * 1.5 < alone.changes, "%s against %s" % [crowded, alone])


## The frames between the signals of a companion's three swings, its pose at each hit, and the
## number of frames in which that pose changed.
func _swings(has_tree, properties, others):
	var cast = []
	for index in others:
		cast.append(
			ally_at(Vector3(index - 22, 0, -25), "", {order = TandemCompanion3D.ORDER_HOLD})
		)
	var ally = ally_at(Vector3(0, 0, 2), "", properties)
	var model = add(Figures.model(), {}, ally)
	if has_tree:
		var machine = AnimationNodeStateMachine.new()
		for clip in ["wait", "run", "atk1"]:
			machine.add_node(clip, with(AnimationNodeAnimation.new(), {animation = clip}))
		add(AnimationTree.new(), {tree_root = machine, anim_player = ^"../AnimationPlayer"}, model)
	add(TandemRig.new(), {}, ally)
	var enemy = enemy_at(0, 3.5)
	var seen = {frames = [], poses = [], changes = 0}
	var note = func(..._arguments): seen.frames.append(Engine.get_physics_frames())
	for event in [ally.swing_started, ally.hit_landed, ally.swing_ended]:
		event.connect(note)
	while seen.frames.size() < 9:
		var before = [Figures.progress(model), enemy.hits.size()]
		await frames(1)
		seen.changes += int(Figures.progress(model) != before[0])
		if enemy.hits.size() > before[1]:
			seen.poses.append(Figures.progress(model))
	for node in cast + [ally, enemy]:
		node.free()
	var first = seen.frames[0]
	seen.frames = seen.frames.map(func(frame): return frame - first)
	return seen


func _immortal_hero(place):
	var body = hero_at(place)
	with(health_of(body), {max_health = 1000000, health = 1000000})
	return body


func _crowd(count):
	var crowd = []
	for index in count:
		crowd.append(goblin_at(Vector3(index % 10 - 5, 0, 6 + index / 10), {tactics = hunting}))
		if hero:
			crowd[-1].add_threat(hero, 1.0)
	return crowd


## The middle of the doorway is at 4 along X.
func _floor_and_doorway(build, width = 4.0):
	build.call(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	build.call(Vector3(-8 - width / 2, 1.5, 0), Vector3(24, 3, 0.2))
	build.call(Vector3(13 + width / 2, 1.5, 0), Vector3(18, 3, 0.2))


func _gap_to_wall(goblin):
	var at = goblin.position
	return Vector2(max(2.0 - abs(at.x - 4.0), 0.0), max(abs(at.z) - 0.1, 0.0)).length()


func _least_gap(crowd):
	var least = INF
	for first in crowd.size():
		for second in first:
			least = min(least, crowd[first].position.distance_to(crowd[second].position))
	return least


## A body may stand on the edge of a step with its middle beside it.
func _is_on_the_floor(goblin):
	var bodies = find_children("*", "CharacterBody3D", false, false)
	for side in [Vector3.ZERO, Vector3.LEFT, Vector3.RIGHT]:
		var at = goblin.position + side * 0.36
		var down = PhysicsRayQueryParameters3D.create(at + Vector3.UP * 3, at + Vector3.DOWN)
		down.exclude = bodies.map(func(it): return it.get_rid())
		var ground = get_world_3d().direct_space_state.intersect_ray(down)
		if ground and abs(ground.position.y - at.y) < 0.25:
			return true
	return false


func _trimesh(centre, size):
	var mesh = with(BoxMesh.new(), {size = size, subdivide_width = 30, subdivide_depth = 30})
	var body = add(StaticBody3D.new(), {position = centre})
	add(CollisionShape3D.new(), {shape = mesh.create_trimesh_shape()}, body)


func _csg(centre, size):
	add(CSGBox3D.new(), {position = centre, size = size, use_collision = true})


func _region(area):
	var mesh = NavigationMesh.new()
	var corners = [area.position, area.position + area.size * Vector2.RIGHT, area.end]
	corners.append(area.position + area.size * Vector2.DOWN)
	mesh.vertices = PackedVector3Array(corners.map(func(it): return Vector3(it.x, 0.2, it.y)))
	mesh.add_polygon([0, 1, 2, 3])
	return add(NavigationRegion3D.new(), {navigation_mesh = mesh})
