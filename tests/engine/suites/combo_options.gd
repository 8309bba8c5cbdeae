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


func test_neither_a_character_nor_the_targets_own_body_blocks_the_line_of_sight():
	var combo = combo_with({line_of_sight_mask = 1})
	var crate = enemy_at(0, 2.2)
	box(Vector3(0, 0.5, 2.2), Vector3.ONE).reparent(crate)
	var bystander = add(CharacterBody3D.new(), {position = Vector3(0, 1, 1)})
	add(CollisionShape3D.new(), {shape = CapsuleShape3D.new()}, bystander)
	await frames(2)
	swing(combo)
	check_equal(crate.hits.size(), 1)
