extends "res://support/level.gd"


## A U that opens towards the leader, with an enemy behind its back wall.
func _u_wall():
	ground()
	box(Vector3(0, 1, 4), Vector3(8, 2, 0.5))
	box(Vector3(-4, 1, 2), Vector3(0.5, 2, 4))
	box(Vector3(4, 1, 2), Vector3(0.5, 2, 4))
	return enemy_at(0, 8)


## Eight steps of 0.2 m up towards +Z, from z = 2 to a terrace at z = 6.
func _stairs():
	ground()
	for step in 8:
		box(Vector3(0, 0.1 + step * 0.2, 12 + step * 0.5), Vector3(6, 0.2, 20))


func test_it_paths_round_a_u_shaped_wall_and_back():
	player()
	var enemy = _u_wall()
	await navigate()
	var companion = companion_with()
	var heard = record(companion, ["gave_up", "teleported"])
	var places = track(companion)
	check(await until(func(): return enemy.hits) < 4.0)
	enemy.is_alive = false
	await until(func(): return companion.get_state() == FOLLOW, 4.0)
	check_equal([heard, places.filter(is_in_a_wall)], [[], []])
	check(companion.position.z < 3.5)


func test_with_navigation_off_it_goes_straight_and_gives_up():
	player()
	var enemy = _u_wall()
	await navigate()
	var heard = record(companion_with({navigation_layers = 0}), ["gave_up"])
	await until(func(): return heard)
	check_equal(enemy.hits, [])


func test_a_target_with_no_path_is_not_chased_and_a_further_one_is():
	player()
	ground()
	box(Vector3(0, 1.5, 4), Vector3(4, 3, 4))
	var lookout = enemy_at(0, 3)
	lookout.position.y = 3
	await navigate()
	var companion = companion_with()
	var heard = record(companion, ["target_changed"])
	await seconds(3)
	check_equal([heard, companion.position], [[], Vector3(0, 0, -2)])
	var enemy = enemy_at(-11, 0)
	await until(func(): return enemy.hits)
	check_equal(heard, [["target_changed", enemy]])


func test_it_climbs_stairs_to_a_target_and_comes_down_at_any_physics_rate():
	player()
	_stairs()
	for rate in [30, 60, 120]:
		Engine.physics_ticks_per_second = rate
		var enemy = enemy_at(0, 10)
		enemy.position.y = 1.6
		var companion = companion_with()
		var places = track(companion)
		await until(func(): return enemy.hits, 4.0)
		check_near(companion.position.y, 1.6, 0.02)
		enemy.free()
		await until(func(): return companion.get_state() == FOLLOW, 4.0)
		var off_the_stairs = func(at): return abs(at.y - clamp((at.z - 1.6) * 0.4, 0, 1.6)) > 0.25
		check_equal(places.filter(off_the_stairs), [])
		companion.free()


func test_it_keeps_its_feet_on_a_slope():
	player()
	ground()
	box(Vector3(0, -0.05, 2), Vector3(6, 0.1, 30)).rotation.x = -atan(0.3)
	var enemy = enemy_at(0, 11)
	enemy.position.y = 2.7
	var places = track(companion_with())
	await until(func(): return enemy.hits, 4.0)
	check(places[-1].y > 2)
	check_equal(places.filter(func(at): return abs(at.y - max(0, (at.z - 2) * 0.3)) > 0.06), [])


func test_it_stays_on_the_ground_when_its_leader_jumps_or_stands_on_a_ledge():
	var leader = player()
	ground()
	var companion = companion_with()
	var places = track(companion)
	await walk(
		leader, [Vector3(0, 0, 3), Vector3(0, 1.5, 5), Vector3(0, 0, 7), Vector3(0, 0, 12)], 6.0
	)
	leader.position.y = 3
	var enemy = enemy_at(5, 12)
	await until(func(): return enemy.hits)
	check_equal(places.filter(func(at): return abs(at.y) > 0.02), [])


## Where it ends up, with a pit from z = 3 to `far_rim` between it and an enemy.
func _stop_before_a_pit(far_rim, enemy_z):
	player()
	box(Vector3(0, -0.5, -7), Vector3(40, 1, 20))
	box(Vector3(0, -0.5, far_rim + 10), Vector3(40, 1, 20))
	enemy_at(0, enemy_z)
	var companion = companion_with()
	await seconds(4)
	return companion.position


func test_it_does_not_walk_into_a_pit_after_a_target_beyond_it():
	check_near(await _stop_before_a_pit(6, 10), Vector3(0, 0, 2.9), 0.15)


func test_it_does_not_walk_out_over_a_pit_to_one_who_stands_on_the_far_rim():
	check_near(await _stop_before_a_pit(7, 6.9), Vector3(0, 0, 2.9), 0.15)


func test_it_does_not_cut_through_a_wall_to_get_back_on_the_trail():
	var leader = player()
	ground()
	box(Vector3(2, 1, 0), Vector3(0.3, 2, 8))
	await navigate()
	var companion = companion_with({position = Vector3(3, 0, -2)})
	var places = track(companion)
	await walk(leader, [Vector3(0, 0, 3), Vector3(-14, 0, 3)], 4.0)
	check_equal(places.filter(is_in_a_wall), [])
	check_near(companion.position, Vector3(-12, 0, 3), 0.3)


func test_a_teleport_lands_on_the_floor_and_neither_in_nor_behind_a_wall():
	var leader = player()
	box(Vector3(0, 4.5, 30), Vector3(12, 1, 12))
	box(Vector3(0, 6, 28), Vector3(12, 2, 1))
	var companion = companion_with()
	await frames(2)
	leader.position = Vector3(0, 5.8, 30)
	await companion.teleported
	check_near(companion.position.y, 5, 0.02)
	check(companion.position.z > 28.5 and not is_in_a_wall(companion.position))


func test_with_line_of_sight_it_does_not_swing_through_a_wall():
	player()
	ground()
	box(Vector3(0, 1, 2), Vector3(30, 2, 0.2))
	var enemy = enemy_at(0, 2.8)
	var companion = companion_with({line_of_sight_mask = 1})
	var heard = record(companion, ["swing_started"])
	await seconds(3)
	check_equal(heard, [])
	companion.line_of_sight_mask = 0
	await until(func(): return enemy.hits, 2.0)


func test_it_slips_off_a_rim_and_does_not_stand_on_air():
	player()
	ground()
	box(Vector3(0, 0.5, 0), Vector3(4, 1, 4))
	var companion = companion_with({position = Vector3(2.15, 0.97, 0)})
	await seconds(0.6)
	check_near(companion.position, Vector3(2.32, 0, 0), 0.05)
