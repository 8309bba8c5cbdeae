extends "res://support/level.gd"
## One world for each World3D: who belongs to it, who may call it, and what it asks of the game.


class Counted:
	extends Node3D
	static var reads = 0
	var is_alive:
		get:
			reads += 1
			return true

	func take_damage(_amount):
		pass


func test_fighters_are_not_notified_in_each_frame():
	var combo = combo_with()
	var buddy = companion_with()
	var hurtbox = hurtbox_at(0, 1)
	var health = add(TandemHealth.new(), {can_evade = false}, hurtbox.get_parent())
	combo.press()
	await until(health.is_staggered)
	for node in [combo, buddy, hurtbox, health]:
		check(not node.is_physics_processing_internal() and not node.is_processing_internal())


func test_a_swing_does_not_reach_into_another_world():
	var other_world = World3D.new()
	var viewport = add(SubViewport.new(), {world_3d = other_world})
	var body = add(Node3D.new(), {position = Vector3(0, 0, 1)}, viewport)
	add(TandemHurtbox3D.new(), {}, body)
	var health = add(TandemHealth.new(), {can_evade = false, takes_criticals = false}, body)
	var outside = combo_with()
	var inside = add(TandemCombo3D.new(), {damage_varies = false}, add(Node3D.new(), {}, viewport))
	swing(outside)
	check_equal(health.health, 100)
	swing(inside)
	check_equal(health.health, 90)
	viewport.world_3d = get_world_3d()
	await seconds(0.3)
	swing(outside)
	check_equal(health.health, 80)


func test_a_combo_outside_the_tree_keeps_its_swing_and_lands_it_after_entering():
	var enemy = enemy_at(0, 1)
	var body = Node3D.new()
	var combo = TandemCombo3D.new()
	body.add_child(combo)
	combo.press()
	combo.advance(0.1)
	check_near(combo.get_fraction(), 0.2)
	add_child(body)
	check_near(combo.get_fraction(), 0.2)
	await seconds(0.2)
	check_equal(enemy.hits.size(), 1)


func test_a_call_from_another_thread_is_a_clear_error_and_changes_nothing():
	if lacks_threads():
		return
	var combo = combo_with()
	var buddy = companion_with()
	var hurtbox = hurtbox_at(9, 20)
	var health = add(TandemHealth.new(), {can_evade = false}, hurtbox.get_parent())
	var calls = {
		TandemCombo3D = combo.press,
		TandemCompanion3D = buddy.dismiss,
		TandemHurtbox3D = hurtbox.take_hit.bind(5),
		TandemHealth = health.take_hit.bind(5),
	}
	for title in calls:
		var thread = Thread.new()
		thread.start(calls[title])
		thread.wait_to_finish()
		expect_logged([title, "another thread", "call_deferred"])
	check_equal([combo.get_step(), buddy.is_dismissed(), health.health], [0, false, 100])


func test_a_fight_goes_on_in_a_sub_thread_process_group():
	ground()
	var group = add(Node3D.new(), {process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD})
	var buddy = add(TandemCompanion3D.new(), {leader = player(), position = Vector3.FORWARD}, group)
	var body = add(Node3D.new(), {position = Vector3(0, 0, 5)}, group)
	add(TandemHurtbox3D.new(), {}, body)
	var health = add(TandemHealth.new(), {can_evade = false}, body)
	await until(func(): return health.health <= 0)
	await until(func(): return buddy.get_state() == FOLLOW)


func test_no_value_of_a_property_makes_a_node_refuse_its_own_save():
	var combo = combo_with()
	var buddy = companion_with()
	var health = add(TandemHealth.new(), {}, hurtbox_at(0, 1).get_parent())
	var extremes = {TYPE_FLOAT: [NAN, INF, -INF, 1e300, -1.0], TYPE_INT: [-1, 1 << 62, -(1 << 63)]}
	for node in [combo, buddy, health]:
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			var usual = node.get(property.name)
			for value in extremes.get(property.type, []):
				if property.name.ends_with("_mask") or property.name.ends_with("_layers"):
					continue
				node.set(property.name, value)
				log_book.complaints.clear()
				combo.press()
				await frames(14)
				check(node.load_state(node.save_state()), "%s = %s" % [property.name, value])
			if extremes.has(property.type):
				node.set(property.name, usual)
				health.health = health.max_health


func test_nan_is_refused_with_the_name_of_the_property():
	var buddy = companion_with({time_scale = 0.5, leader = player()})
	buddy.time_scale = NAN
	expect_logged(["time_scale", "NaN"])
	check_equal(buddy.time_scale, 0.5)


func test_spawning_bullets_does_not_make_a_companion_read_distant_enemies_again():
	player()
	companion_with()
	for index in 300:
		enemy_at(40 + index, 0, Counted.new())
	await seconds(1)
	Counted.reads = 0
	for frame in 120:
		add(Node3D.new()).queue_free()
		await frames(1)
	check(Counted.reads < 30, "%d reads" % Counted.reads)


func test_in_a_large_group_companions_notice_who_spawns_teleports_or_is_freed():
	var buddy = companion_with({leader = player()})
	# These come a frame apart, so that somebody searches in every frame.
	for index in 15:
		var leader = add(Node3D.new(), {position = Vector3(-40 - 20 * index, 0, 0)})
		companion_with({leader = leader, position = leader.position + Vector3.FORWARD})
		await frames(1)
	var distant = range(400).map(func(index): return enemy_at(40 + index, 0))
	await seconds(1)
	for turn in 12:
		distant.pop_at(turn * 20).free()
		var enemy = distant.pop_at(turn * 30) if turn % 2 else enemy_at(0, 0)
		enemy.position = Vector3(0, 0, 2)
		await until(func(): return buddy.get_target() == enemy, 0.5)
		await until(func(): return enemy.hits.size() > 0, 3.0)
		enemy.free()
		await seconds(2 + turn * 0.02)
	check(distant.all(func(it): return it.hits.is_empty()))


func test_a_distant_hurtbox_that_grows_among_many_is_hit_and_one_that_leaves_its_group_is_not():
	var combo = combo_with()
	var distant = range(300).map(func(index): return hurtbox_at(40 + index, 0))
	var giant = hurtbox_at(0, 12)
	var heard = record(giant, ["hit_received"])
	await swing(combo)
	check_equal(heard.size(), 0)
	giant.radius = 11.0
	distant.pop_front().get_parent().free()
	await swing(combo)
	check_equal(heard.size(), 1)
	giant.get_parent().remove_from_group("enemies")
	hurtbox_at(30, 0)
	await swing(combo)
	check_equal(heard.size(), 1)
	giant.get_parent().add_to_group("enemies")
	await swing(combo)
	check_equal(heard.size(), 2)


func test_a_companion_asks_its_filter_only_until_one_target_will_do():
	player()
	var asked = []
	var filter = func(target):
		asked.append(target)
		return true
	var buddy = companion_with({target_filter = filter})
	for index in 200:
		enemy_at(index * 0.01, 6)
	await until(func(): return buddy.get_target() != null)
	check_equal(asked, [buddy.get_target()])
