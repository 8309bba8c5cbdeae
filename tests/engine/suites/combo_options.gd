extends "res://support/fight.gd"


func _windowed(max_targets = 1):
	return weapon({damaging_end = [0.7, 0.7, 0.7], max_targets = max_targets})


func test_an_enemy_that_steps_in_one_frame_late_is_hit_by_a_hit_window():
	var combo = combo_with({weapon = _windowed()})
	var enemy = enemy_at(0, 9)
	var heard = record(combo, ["striking", "whiffed"])
	combo.press()
	await until(func(): return heard)
	enemy.position.z = 2
	await seconds(0.5)
	check_equal([enemy.hits.size(), heard.map(func(event): return event[0])], [1, ["striking"]])


func test_a_hit_window_strikes_each_body_once_with_the_hit_as_the_game_left_it():
	var combo = combo_with({weapon = _windowed(2)})
	combo.striking.connect(func(hit): hit.damage = 77)
	var twice_boxed = hurtbox_at(0, 1)
	add(TandemHurtbox3D.new(), {}, twice_boxed.get_parent())
	var latecomers = [enemy_at(0, 8), enemy_at(0, 9)]
	var landed = record(combo, ["hit_landed"])
	combo.press()
	combo.advance(0.2)
	for enemy in latecomers:
		enemy.position.z -= 7
	for frame in 20:
		combo.advance(1.0 / 60)
	check_equal(
		landed, [["hit_landed", twice_boxed.get_parent(), 77], ["hit_landed", latecomers[0], 77]]
	)


func test_an_empty_hit_window_whiffs_once_as_it_closes():
	var combo = combo_with({weapon = _windowed()})
	var whiffs = []
	combo.whiffed.connect(func(): whiffs.append(snappedf(combo.get_fraction(), 0.1)))
	combo.press()
	await seconds(0.6)
	check_equal(whiffs.size(), 1)
	check_near(whiffs[0], 0.7)


func test_a_companions_hit_window_strikes_once_a_swing():
	player()
	var companion = companion_with({weapon = _windowed(3)})
	var enemy = enemy_at(0, 3)
	await companion.swing_ended
	check_equal(enemy.hits.size(), 1)


func test_the_next_step_turns_up_to_the_limit_and_hits_what_it_then_faces():
	var combo = combo_with({weapon = weapon({turn_limit_deg = 90.0})})
	var at_the_side = enemy_at(2, 0)
	var turns = record(combo, ["turned"])
	combo.press()
	combo.advance(0.4)
	combo.press(false, Vector3(1, 0, -1))
	check_equal(combo.get_parent().rotation.y, 0.0)
	combo.advance(0.1)
	combo.advance(0.5)
	check_near(combo.get_parent().rotation.y, PI / 2)
	check_near(turns[0][1], PI / 2)
	check_equal([turns.size(), at_the_side.hits.size()], [1, 1])


func test_a_turn_leaves_the_body_alone_when_a_facing_node_is_named():
	var combo = combo_with({faces_negative_z = true})
	combo.facing_node = add(Node3D.new(), {}, combo.get_parent())
	combo.press(false, Vector3(1, 0, -1))
	check_near(-combo.facing_node.global_basis.z, Vector3(1, 0, -1).normalized())
	check_equal(combo.get_parent().rotation, Vector3.ZERO)


func test_the_chain_window_closes_at_just_end():
	var combo = combo_with({weapon = weapon({just_end = [0.7]})})
	combo.press()
	combo.advance(0.3)
	check(combo.is_window_open())
	combo.advance(0.1)
	combo.press()
	check_equal(
		[combo.is_window_open(), combo.is_queued(), combo.is_fumbled()], [false, false, false]
	)


func test_with_line_of_sight_a_wall_shields_the_nearer_enemy_and_the_swing_takes_the_other():
	var combo = combo_with()
	var shielded = enemy_at(0.6, 1.6)
	var exposed = enemy_at(-0.6, 2)
	box(Vector3(1.1, 1, 1), Vector3(2, 2, 0.2))
	await frames(2)
	check_equal(combo.get_reticle_targets(), [shielded] as Array[Node3D])
	combo.line_of_sight_mask = 1
	check_equal(combo.get_reticle_targets(), [exposed] as Array[Node3D])
	swing(combo)
	check_equal([shielded.hits.size(), exposed.hits.size()], [0, 1])
	combo.line_of_sight_mask = 2
	swing(combo)
	check_equal(shielded.hits.size(), 1)


func test_a_shield_stops_blocking_the_line_of_sight_once_the_target_picks_it_up():
	var combo = combo_with({line_of_sight_mask = 1})
	var enemy = enemy_at(0, 2)
	var shield = box(Vector3(0, 1, 1), Vector3(2, 2, 0.2))
	await frames(2)
	check_equal(combo.get_reticle_targets().size(), 0)
	shield.reparent(enemy)
	await frames(2)
	check_equal(combo.get_reticle_targets(), [enemy] as Array[Node3D])


func test_neither_a_character_nor_the_targets_own_body_blocks_the_line_of_sight():
	var combo = combo_with({line_of_sight_mask = 1})
	var crate = enemy_at(0, 2.2)
	box(Vector3(0, 0.5, 2.2), Vector3.ONE).reparent(crate)
	var bystander = add(CharacterBody3D.new(), {position = Vector3(0, 1, 1)})
	add(CollisionShape3D.new(), {shape = CapsuleShape3D.new()}, bystander)
	await frames(2)
	swing(combo)
	check_equal(crate.hits.size(), 1)


func test_a_step_hits_once_at_each_time_that_it_lists():
	var lists: Array[Array] = [[0.2, 0.6], [], []]
	var combo = combo_with({weapon = weapon({preset = "daggers", hit_times_per_step = lists})})
	var enemy = enemy_at(0, 1)
	combo.press()
	for count in [1, 1, 2, 2]:
		combo.advance(0.1)
		check_equal(enemy.hits.size(), count)
	combo.weapon.hit_times_per_step = [[0.6, 0.2], [], []]
	check("hit_times_per_step[0][1]" in combo.weapon.get_error())


func test_an_extra_group_shares_the_count_of_targets_and_companions_leave_it_alone():
	var combo = combo_with({extra_target_group = &"traps", weapon = weapon({max_targets = 2})})
	var targets = [1.0, 1.5, 2.0].map(func(z): return enemy_at(0, z))
	targets[0].remove_from_group("enemies")
	for target in targets.slice(0, 2):
		target.add_to_group("traps")
	swing(combo)
	check_equal(targets.map(func(target): return target.hits.size()), [1, 1, 0])
	check_equal(await companion_with().target_changed, targets[1])
	targets[0].remove_from_group("traps")
	check_equal(Array(combo.get_reticle_targets()), targets.slice(1))


func test_an_extra_group_outlasts_leaving_the_tree_and_can_be_taken_back():
	var combo = combo_with({extra_target_group = &"traps"})
	var trap = hurtbox_at(0, 1, {group = &"traps"}).get_parent()
	combo.get_parent().reparent(add(Node3D.new()))
	check_equal(combo.get_reticle_targets(), [trap] as Array[Node3D])
	combo.extra_target_group = &""
	check(combo.get_reticle_targets().is_empty())


func test_a_filter_passes_a_target_over_for_the_next():
	var spared = enemy_at(0, 1)
	var other = enemy_at(0, 2)
	var combo = combo_with({target_filter = func(target): return target != spared})
	swing(combo)
	check_equal([spared.hits.size(), other.hits.size(), combo.cycle_lock_on()], [0, 1, other])


func test_outside_the_tree_a_step_turns_and_strikes_nobody():
	var attacker = Node3D.new()
	var combo = add(TandemCombo3D.new(), {weapon = weapon({turn_limit_deg = 60.0})}, attacker)
	var heard = record(combo, ["striking"])
	var enemy = enemy_at(1, 1)
	for expected in [PI / 3, PI / 2]:
		combo.press(false, Vector3.RIGHT)
		combo.advance(1.0)
		check_near(attacker.rotation.y, expected)
	check_equal([heard, enemy.hits], [[], []])
	attacker.free()
