extends "res://support/level.gd"


func _trio():
	return [2, 3, 4].map(func(back): return companion_with({position = Vector3(0, 0, -back)}))


func _closest(party):
	var gaps = range(3).map(func(at): return party[at].position.distance_to(party[at - 1].position))
	return gaps.min()


func test_three_follow_one_leader_in_file_through_a_doorway():
	var leader = player()
	ground()
	for side in [-1, 1]:
		box(Vector3(side * 5.6, 1, 5), Vector3(10, 2, 0.5))
	var party = _trio()
	var faults = []
	var watch = func():
		if _closest(party) < 0.6 or party.any(func(one): return is_in_a_wall(one.position)):
			faults.append(leader.position)
	await walk(leader, [Vector3(0, 0, 7), Vector3(12, 0, 7)], 6.0, watch)
	check_equal(faults, [])
	for index in 3:
		check_near(party[index].position, Vector3(9 - 1.2 * index, 0, 7), 0.2)


func test_three_spread_round_a_shared_target():
	player()
	var party = _trio()
	var enemy = enemy_at(0, 9)
	await until(func(): return enemy.hits.size() >= 6)
	check(_closest(party) > 1.5)


func test_the_file_closes_up_when_one_is_freed():
	var leader = player()
	var party = _trio()
	await walk(leader, [Vector3(0, 0, 9)], 6.0)
	party[0].free()
	await walk(leader, [Vector3(0, 0, 20)], 6.0)
	check_near(party[1].position.z, 17, 0.2)


func test_hold_keeps_it_in_place_and_follow_keeps_it_out_of_fights():
	var leader = player()
	var enemy = enemy_at(5, 10)
	var companion = companion_with({order = TandemCompanion3D.ORDER_HOLD})
	await walk(leader, [Vector3(0, 0, 10)], 6.0)
	check_equal(companion.position, Vector3(0, 0, -2))
	companion.order = TandemCompanion3D.ORDER_FOLLOW
	await seconds(3)
	check(companion.position.z > 6.9 and enemy.hits.is_empty())
	companion.order = TandemCompanion3D.ORDER_FIGHT
	await until(func(): return enemy.hits)


func test_an_unknown_order_is_refused():
	var companion = companion_with({leader = player()})
	companion.order = 7
	expect_logged(["order is 7", "ORDER_"])
	check_equal(companion.order, TandemCompanion3D.ORDER_FIGHT)


func test_order_attack_takes_only_a_living_enemy_and_overrides_the_veto():
	var leader = player()
	var near = enemy_at(0, -4)
	var far = enemy_at(9, 0)
	var companion = companion_with({target_filter = func(_target): return false})
	await frames(1)
	near.is_alive = false
	check_equal(
		[null, leader, near, 5, far].map(companion.order_attack), [false, false, false, false, true]
	)
	await until(func(): return far.hits)


func test_a_vetoed_target_is_neither_chosen_nor_hit_until_the_veto_lifts():
	player()
	var sleeper = enemy_at(0, 4.8)
	var awake = enemy_at(0, 5)
	var vetoed = [sleeper]
	companion_with({target_filter = func(target): return target not in vetoed})
	await until(func(): return awake.hits.size() == 2)
	check_equal(sleeper.hits, [])
	vetoed.clear()
	await until(func(): return sleeper.hits)


func test_it_rejoins_after_dismissal():
	var leader = player()
	var companion = companion_with()
	var heard = record(companion, ["dismissed", "rejoined"])
	companion.rejoin()
	companion.dismiss()
	var enemy = enemy_at(0, 18)
	await walk(leader, [Vector3(0, 0, 12)], 6.0)
	check_equal([companion.position, enemy.hits], [Vector3(0, 0, -2), []])
	companion.rejoin()
	await until(func(): return enemy.hits)
	check_equal(heard, [["dismissed"], ["rejoined"]])


func test_it_passes_over_a_target_that_it_gave_up_on():
	player()
	ground()
	box(Vector3(0, 1, 0.6), Vector3(60, 2, 0.2))
	enemy_at(0, 3.5)
	var reachable = enemy_at(0, -11)
	companion_with({pass_over_time = 10.0})
	check_near(await until(func(): return reachable.hits), 10.3, 1.0)


func test_leader_group_names_where_it_looks_for_a_leader():
	player()
	var captain = add(Node3D.new())
	captain.add_to_group("captains")
	var companion = companion_with({leader_group = "captains"})
	await walk(captain, [Vector3(12, 0, 0)], 6.0)
	check_near(companion.position, Vector3(9, 0, 0), 0.2)


func test_a_wall_does_not_turn_one_into_another():
	var leader = player()
	ground()
	for side in [-1, 1]:
		box(Vector3(side * 0.95, 1, 5), Vector3(1, 2, 8))
	enemy_at(0, 8)
	var party = _trio()
	var least = INF
	for frame in 240:
		await frames(1)
		least = min(least, _closest(party))
	check(least > 0.55 and party[1].position.distance_to(leader.position) > 4, str(least))
