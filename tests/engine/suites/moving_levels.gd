extends "res://support/level.gd"
## Lifts, ships, doors, gates and links.


func platform(centre, size, body = AnimatableBody3D.new()):
	add(CollisionShape3D.new(), {shape = with(BoxShape3D.new(), {size = size})}, body)
	return add(body, {position = centre})


func test_a_raft_carries_a_companion_whose_feet_stay_still():
	for order in [TandemCompanion3D.ORDER_FIGHT, TandemCompanion3D.ORDER_HOLD]:
		var raft = platform(Vector3(0, -0.25, 0), Vector3(8, 0.5, 8))
		var leader = add(Node3D.new(), {position = Vector3(0, 0.25, 0)}, raft)
		var buddy = companion_with({leader = leader, order = order})
		await seconds(1)
		var fastest = 0.0
		for frame in 240:
			raft.position += Vector3(4, 1, 0) / 60
			await frames(1)
			fastest = maxf(fastest, buddy.velocity.length())
		await seconds(0.3)
		check_near(buddy.position - raft.position, Vector3(0, 0.25, -2), 0.15)
		check(fastest < 0.15, "it walked at %s m/s" % fastest)
		buddy.free()
		raft.free()


func test_a_companion_that_is_a_child_of_a_turning_ship_is_not_carried_twice():
	var ship = platform(Vector3(0, -0.25, 0), Vector3(14, 0.5, 14), StaticBody3D.new())
	var leader = add(Node3D.new(), {position = Vector3(0, 0.25, 0)}, ship)
	var spot = Vector3(2, 0.25, 0)
	var buddy = add(TandemCompanion3D.new(), {leader = leader, position = spot}, ship)
	await seconds(1)
	for frame in 300:
		ship.rotate_y(0.005)
		ship.translate(Vector3.BACK * 0.15)
		await frames(1)
	check_near(buddy.position, spot, 0.2)


func test_a_companion_falls_when_its_floor_goes():
	box(Vector3(0, -5.5, 0), Vector3(40, 1, 40))
	box(Vector3(0, -0.5, 1), Vector3(2, 1, 3))
	var trapdoor = box(Vector3(0, -0.5, -2), Vector3(3, 1, 3))
	var buddy = companion_with({leader = player(), order = TandemCompanion3D.ORDER_HOLD})
	await seconds(0.5)
	trapdoor.free()
	await seconds(2)
	check_near(buddy.position, Vector3(0, -5, -2), 0.05)


func test_a_companion_rejoins_a_leader_who_stands_far_above_it():
	ground()
	box(Vector3(0, 11.5, 0), Vector3(30, 1, 30))
	var leader = player()
	var buddy = companion_with()
	await seconds(0.5)
	leader.position.y = 12
	await until(func(): return buddy.position.distance_to(leader.position) < 4, 15)
	check_near(buddy.position.y, 12, 0.05)


func test_a_party_that_a_door_moves_does_not_go_back_along_the_old_trail():
	ground()
	for is_told in [true, false]:
		var leader = add(Node3D.new())
		var buddy = companion_with({leader = leader})
		await walk(leader, [Vector3(0, 0, 4)], 6)
		leader.position.x = 15
		if is_told:
			buddy.warp_to(Vector3(15, 0, 2))
			check_equal(buddy.position, Vector3(15, 0, 2))
		else:
			buddy.position = Vector3(15, 0, 2)
		var places = track(buddy)
		await seconds(2)
		check(places.all(func(place): return place.distance_to(leader.position) < 3))
		buddy.free()


func test_warp_to_ends_a_fight_and_refuses_a_position_that_is_nowhere():
	ground()
	var leader = player()
	var enemy = enemy_at(0, 5)
	var buddy = companion_with()
	await until(func(): return buddy.get_state() == ATTACK)
	leader.position.x = 30
	buddy.warp_to(Vector3(28, 0, 0))
	check_equal([buddy.get_state(), buddy.get_target()], [FOLLOW, null])
	buddy.warp_to(Vector3(NAN, 0, 0))
	expect_logged(["warp_to", "finite position"])
	await seconds(1)
	check_near(buddy.position, Vector3(28, 0, 0), 0.05)
	check_equal(enemy.hits, [])


func test_a_gate_that_shuts_behind_the_leader_stops_a_companion_that_collides_on_the_trail():
	ground()
	for collides in [true, false]:
		var leader = add(Node3D.new())
		var buddy = companion_with({leader = leader, collides_on_trail = collides})
		var teleports = record(buddy, ["teleported"])
		await walk(leader, [Vector3(0, 0, 6)], 6)
		var gate = box(Vector3(0, 2, 5), Vector3(80, 4, 0.4))
		var places = track(buddy)
		await walk(leader, [Vector3(0, 0, 14)], 6)
		await until(func(): return buddy.position.z > 9, 25)
		check_equal(places.any(func(place): return absf(place.z - 5) < 0.3), not collides)
		check_equal(teleports.size(), int(collides))
		buddy.free()
		gate.free()


func test_the_starter_companion_collides_on_the_trail():
	var buddy = load("res://addons/tandem/starter/companion.tscn").instantiate()
	check(buddy.collides_on_trail)
	buddy.free()


func wall_with_a_link():
	ground()
	box(Vector3(0, 0.7, 4), Vector3(14, 1.4, 0.4))
	var ends = {start_position = Vector3(0, 0.3, 3), end_position = Vector3(0, 0.3, 5)}
	var link = add(NavigationLink3D.new(), ends)
	await navigate()
	var map = get_world_3d().navigation_map
	while NavigationServer3D.map_get_path(map, Vector3.ZERO, Vector3(0, 0, 8), true).size() > 4:
		await frames(1)
	player()
	return link


func test_a_companion_goes_round_a_link_that_it_may_not_cross():
	await wall_with_a_link()
	var enemy = enemy_at(0, 8)
	var heard = record(companion_with(), ["link_entered", "gave_up", "teleported"])
	await until(func(): return enemy.hits.size() >= 3, 10)
	check_equal(heard, [])


func test_a_companion_that_may_cross_links_leaps_one_and_says_so():
	var link = await wall_with_a_link()
	var enemy = enemy_at(0, 8)
	var buddy = companion_with({crosses_links = true})
	var heard = record(buddy, ["link_entered", "link_exited"])
	var places = track(buddy)
	await until(func(): return enemy.hits.size() >= 1, 5)
	check_equal(
		heard.map(func(signal_heard): return signal_heard.slice(0, 2)),
		[["link_entered", link], ["link_exited", link]]
	)
	check_near(heard[0][2].z, 3, 0.3)
	check_near(heard[0][3].z, 5, 0.3)
	check(places.all(func(place): return absf(place.x) < 1))
	check(places.any(func(place): return place.y > 0.8))


func test_a_long_file_turns_round_without_teleports():
	ground()
	var leader = add(Node3D.new(), {position = Vector3(0, 0, -15)})
	var teleports = []
	var file = []
	for place in 10:
		file.append(companion_with({leader = leader, position = Vector3(0, 0, -17 - place * 1.2)}))
		file[-1].teleported.connect(teleports.append.bind(place))
	await walk(leader, [Vector3(0, 0, 15), Vector3(0, 0, -25), Vector3(0, 0, 15)], 6)
	await seconds(3)
	check_equal(teleports, [])
	check(file.all(func(buddy): return buddy.position.distance_to(leader.position) < 16))


func test_a_boat_that_is_a_character_body_carries_a_companion():
	var boat = platform(Vector3(0, -0.25, 0), Vector3(8, 0.5, 8), CharacterBody3D.new())
	var leader = add(Node3D.new(), {position = Vector3(0, 0.25, 0)}, boat)
	var buddy = companion_with({leader = leader, order = TandemCompanion3D.ORDER_HOLD})
	await seconds(1)
	for frame in 120:
		boat.velocity = Vector3.RIGHT * 3
		boat.move_and_slide()
		await frames(1)
	check_near(buddy.position, Vector3(6, 0, -2), 0.15)
