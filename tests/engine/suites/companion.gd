extends "res://support/fight.gd"

const FOLLOW = 0
const ENGAGE = 1
const ATTACK = 2
const REGROUP = 3


class Leader:
	extends Node3D
	var heading = 0.0
	var locked = []


func _reach(companion, state, limit = 20.0):
	return await until(func(): return companion.get_state() == state, limit)


func _walk(node, velocity, time):
	for frame in roundi(time * 60):
		node.position += velocity / 60
		await frames(1)


func test_a_bare_companion_finds_the_player_fights_and_comes_back():
	var leader = player()
	var companion = add(TandemCompanion3D.new())
	var enemy = enemy_at(6, 0)
	var heard = record(
		companion, ["state_changed", "target_changed", "swing_started", "hit_landed", "swing_ended"]
	)
	await until(func(): return enemy.hits)
	check_equal([enemy.hits, companion.get_target()], [[[39, Vector3(3, 0, 0), 110, "", 0]], enemy])
	check_near(companion.basis.z, Vector3.RIGHT)
	enemy.is_alive = false
	await _reach(companion, FOLLOW)
	check(companion.position.distance_to(leader.position) <= 3.001)
	check_equal(
		heard,
		[
			["target_changed", enemy],
			["state_changed", ENGAGE, FOLLOW],
			["state_changed", ATTACK, ENGAGE],
			["swing_started"],
			["hit_landed", enemy, 39],
			["target_changed", null],
			["swing_ended"],
			["state_changed", REGROUP, ATTACK],
			["state_changed", FOLLOW, REGROUP]
		]
	)


func test_its_body_is_a_capsule_on_no_layer_and_in_no_group():
	player()
	var companion = companion_with()
	var capsule = companion.shape_owner_get_shape(companion.get_shape_owners()[0], 0)
	check_near(Vector3(capsule.radius, capsule.height, 0), Vector3(0.3, 1.4, 0))
	check_equal([companion.collision_layer, companion.collision_mask], [0, 1])
	check_equal([companion.get_groups(), companion.get_child_count(true)], [[], 0])


func test_stats_come_from_its_class_at_the_level_of_each_hit():
	player()
	var companion = companion_with({companion_id = "sarisa", level = 20})
	var enemy = enemy_at(0, -1)
	await companion.swing_started
	companion.level = 40
	await companion.swing_ended
	check_equal(
		enemy.hits, [[60, Vector3(0, 0, 1), 186, "", 0], [60, Vector3(0, 0, 1), 186, "", 0]]
	)


func test_it_can_take_a_plain_attack_figure_and_weapon():
	player()
	var sword = weapon({preset = "sword"})
	var companion = companion_with({companion_id = "", attack = 100, accuracy = 5, weapon = sword})
	var enemies = [0.0, 0.2, 0.4, 0.6].map(func(z): return enemy_at(0, z))
	await companion.swing_ended
	check_equal(enemies.map(func(enemy): return enemy.hits.size()), [1, 1, 1, 0])
	check_equal(enemies[0].hits[0], [84, Vector3(0, 0, 5), 5, "", 0])


func test_it_assists_against_the_first_of_the_leaders_reticle():
	var combo = combo_with()
	var companion = companion_with({position = Vector3(0, 0, -6)})
	var nearest = enemy_at(0, -11)
	var leaders = hurtbox_at(2, 0).get_parent()
	await _reach(companion, ENGAGE)
	check_equal(companion.get_target(), nearest)
	combo.get_parent().rotation.y = PI / 2
	await seconds(0.3)
	check_equal(companion.get_target(), leaders)


func test_the_leaders_facing_and_target_can_be_properties_of_its_own():
	var leader = add(Leader.new(), {heading = 1.0})
	var companion = companion_with(
		{leader = leader, leader_facing_property = &"heading", leader_target_property = &"locked"}
	)
	await seconds(2)
	check_near(companion.rotation.y, 1.0)
	var near = enemy_at(0, -8)
	var far = enemy_at(0, 11)
	leader.locked = [far, near]
	await _reach(companion, ENGAGE)
	check_equal(companion.get_target(), far)
	far.free()
	await frames(2)
	check_equal(companion.get_target(), near)


func test_a_body_that_never_turns_and_faces_negative_z_works_by_settings():
	player().rotation.y = PI / 2
	var companion = companion_with({faces_negative_z = true, leader_faces_negative_z = true})
	var model = add(Node3D.new(), {}, companion)
	companion.facing_node = model
	await seconds(2)
	check_near(-model.basis.z, Vector3.LEFT)
	var enemy = enemy_at(4, -2)
	await until(func(): return enemy.hits)
	check_near(-model.basis.z, Vector3.RIGHT)
	check_equal(companion.basis, Basis.IDENTITY)


func test_speech_and_dismissal_break_off_a_fight_and_cancel_the_hit():
	player()
	var enemy = enemy_at(0, 6)
	for silence in [func(it): it.speaking = true, func(it): it.dismiss()]:
		var companion = companion_with()
		await companion.swing_started
		silence.call(companion)
		await frames(2)
		check_equal(companion.get_state(), REGROUP)
		await seconds(3)
		check_equal([companion.get_state(), enemy.hits], [FOLLOW, []])


func test_it_never_fights_its_leader_or_what_is_beyond_the_leash():
	var leader = enemy_at(0, 0)
	var companion = companion_with({leader = leader})
	var stray = enemy_at(0, 12.1)
	await seconds(1)
	check_equal(companion.get_state(), FOLLOW)
	stray.position.z = 0.2
	await until(func(): return stray.hits)
	check_equal(leader.hits, [])


func test_it_follows_the_leader_round_a_wall():
	var leader = player()
	box(Vector3(2, 1, 3), Vector3(3.6, 2, 0.5))
	var companion = companion_with()
	await _walk(leader, Vector3(0, 0, 5), 1)
	await _walk(leader, Vector3(5, 0, 0), 1)
	check_near(companion.position, Vector3(2.5, 0, 5), 0.01)
	check_near(companion.velocity, Vector3(5, 0, 0), 0.01)
	await seconds(1)
	check_near(companion.position, Vector3(3.5, 0, 5), 0.01)


func test_a_wall_blocks_a_chase_which_is_given_up_after_8_s():
	player()
	box(Vector3(0, 1, 4), Vector3(40, 2, 1))
	var companion = companion_with()
	var enemy = enemy_at(0, 9)
	var heard = record(companion, ["gave_up"])
	await until(func(): return companion.position.z > 3.15)
	check_near(await _reach(companion, REGROUP), 8.0, 0.1)
	check_near(companion.position.z, 3.2, 0.2)
	check_equal(heard, [["gave_up", enemy]])


func test_shut_in_it_regroups_by_teleport():
	player()
	var companion = companion_with()
	enemy_at(0, 9)
	await _reach(companion, ATTACK)
	box(Vector3(0, 1, 6), Vector3(40, 2, 1))
	companion.speaking = true
	await companion.teleported
	check_near(companion.position, Vector3(0, 0, -3))


func test_its_leader_does_not_block_it():
	var leader = box(Vector3.ZERO, Vector3(1, 4, 1))
	companion_with({leader = leader})
	var enemy = enemy_at(0, 6)
	check(await until(func(): return enemy.hits) < 2.0)


func test_it_keeps_to_a_floor_and_takes_the_leaders_height_without_one():
	var leader = player()
	box(Vector3(0, -0.5, -2), Vector3(8, 1, 8))
	var companion = companion_with()
	leader.position.y = 1.0
	await seconds(1)
	check_near(companion.position.y, 0.0, 0.01)
	enemy_at(0, 9).position.y = 1.0
	await until(func(): return companion.position.z > 1.0)
	check_near(companion.position.y, 0.0, 0.01)
	check_near(companion.velocity, Vector3(0, 0, 7), 0.1)
	await _reach(companion, ATTACK)
	check_near(companion.position.y, 1.0)


func test_advancing_by_hand_plays_a_whole_fight_within_one_frame():
	player()
	box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	var companion = companion_with({process_mode = PROCESS_MODE_DISABLED})
	var enemy = enemy_at(0, 30)
	for step in 10:
		companion.advance(0.1)
	enemy.position.z = 10
	while companion.get_state() == FOLLOW:
		companion.advance(0.1)
	check_near(companion.position.z, -1.3, 0.01)
	for step in 40:
		companion.advance(0.1)
	check_equal(enemy.hits.size(), 2)


func test_with_no_leader_it_stands_and_warns_once_then_takes_one_that_comes():
	var companion = companion_with({name = "Waif"})
	var enemy = enemy_at(0, 3)
	await seconds(2)
	expect_logged(["Waif", "has no leader", 'group "player"'])
	check_equal(companion.position, Vector3(0, 0, -2))
	player()
	await until(func(): return enemy.hits)


func test_a_leader_of_the_wrong_kind_is_refused_and_a_freed_one_reads_as_null():
	var leader = add(Node3D.new())
	var companion = companion_with({leader = leader})
	companion.set_leader(add(Node.new()))
	expect_logged(["leader must be a Node3D"])
	check_equal(companion.leader, leader)
	await frames(2)
	leader.free()
	await seconds(1)
	check_equal(companion.leader, null)
	companion.set_leader(leader)
	check_equal(companion.leader, null)


func test_the_first_hit_is_printed_only_under_the_autopilot():
	player()
	enemy_at(0, 1).name = "Wolf"
	for switch in ["", "1"]:
		OS.set_environment("PSZ_AUTOPILOT", switch)
		var companion = companion_with()
		OS.unset_environment("PSZ_AUTOPILOT")
		await seconds(4)
		companion.free()
		var expected = ["[sanity] companion-combat: first hit Wolf dmg=39"] if switch else []
		check_equal(log_book.printed.filter(func(line): return "sanity" in line), expected)


func test_half_an_hour_of_turning_leaves_its_scale_as_it_was():
	var leader = player()
	var companion = companion_with({auto_advance = false})
	for step in 54000:
		leader.position = Vector3.BACK.rotated(Vector3.UP, step * 0.05) * 4
		companion.advance(1.0 / 30)
	check_near(companion.scale, Vector3.ONE, 1e-5)
