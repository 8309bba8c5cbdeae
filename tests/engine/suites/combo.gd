extends "res://support/fight.gd"

const SIGNALS = [
	"step_started",
	"swing_started",
	"whiffed",
	"step_queued",
	"fumbled",
	"finished",
	"broken",
	"interrupted",
	"ended"
]


func _chain(combo, strong = false):
	combo.advance(0.4)
	combo.press(strong)
	combo.advance(0.1)


func test_a_bare_combo_hits_at_200_ms_and_is_idle_at_500():
	var combo = add(TandemCombo3D.new(), {}, player())
	var enemy = enemy_at(0, 2)
	var landed = record(combo, ["hit_landed"])
	combo.press()
	check_near(await until(func(): return enemy.hits), 0.2, 0.02)
	check_near(await until(func(): return combo.get_step() == 0), 0.3, 0.02)
	check(enemy.hits[0][0] in [9, 10])
	check_equal(enemy.hits, [[enemy.hits[0][0], Vector3(0, 0, 3), 100, "", 0]])
	check_equal(landed, [["hit_landed", enemy, enemy.hits[0][0]]])


func test_three_timed_presses_play_the_whole_combo():
	var combo = combo_with({attack = 100, accuracy = 77})
	var enemy = enemy_at(0, 2)
	var heard = record(combo, ["step_started", "step_queued", "finished", "broken", "ended"])
	combo.press()
	for step in 3:
		_chain(combo)
	check_equal(
		enemy.hits.map(func(hit): return [hit[0], hit[1].z, hit[2]]),
		[[100, 3.0, 77], [100, 3.0, 77], [130, 6.0, 77]]
	)
	check_equal(
		heard.map(func(event): return event.slice(0, 2)),
		[
			["step_started", 1],
			["step_queued", 2],
			["step_started", 2],
			["step_queued", 3],
			["step_started", 3],
			["finished"],
			["ended"]
		]
	)


func test_a_fumbled_swing_locks_out_and_breaks():
	var combo = combo_with()
	var heard = record(combo, SIGNALS)
	combo.press()
	combo.advance(0.1)
	combo.press()
	check_equal([combo.is_fumbled(), combo.is_queued(), combo.get_fraction()], [true, false, 0.2])
	combo.advance(0.3)
	check(not combo.is_window_open())
	combo.press()
	combo.advance(0.1)
	check_equal(heard.slice(2), [["fumbled"], ["whiffed"], ["broken", 1], ["ended"]])


func test_an_early_press_can_be_ignored_or_buffered_instead():
	for choice in [[TandemCombo3D.EARLY_PRESS_IGNORE, 0], [TandemCombo3D.EARLY_PRESS_BUFFER, 2]]:
		var combo = combo_with({early_press = choice[0]})
		combo.press()
		combo.press()
		check(not combo.is_fumbled())
		combo.advance(0.5)
		check_equal(combo.get_step(), choice[1])


func test_mashing_with_weapon_swaps_never_chains_and_ends_idle():
	var combo = combo_with()
	var weapons = ["sword", "laser_cannon", "saber"].map(func(id): return weapon({preset = id}))
	for frame in 150:
		combo.press()
		combo.weapon = weapons[frame / 7 % 3]
		check_equal(combo.get_step(), 1)
		await frames(1)
	check(await until(func(): return combo.get_step() == 0) <= 0.55)


func test_an_interrupted_swing_hurts_nobody_who_is_walked_into_and_fires_no_queued_step():
	var combo = combo_with({weapon = weapon({damaging_frac = [0.9, 0.9]})})
	var enemy = enemy_at(0, 1)
	combo.press()
	combo.advance(0.3)
	combo.press()
	var heard = record(combo, SIGNALS)
	combo.interrupt()
	combo.interrupt()
	await seconds(1)
	check_equal([enemy.hits, heard], [[], [["interrupted", 1], ["ended"]]])


func test_a_strong_step_winds_up_and_delivers_its_element():
	var combo = combo_with({weapon = weapon({element = "fire", element_level = 3})})
	var enemy = enemy_at(0, 2)
	combo.press()
	_chain(combo, true)
	check(combo.is_winding_up() and combo.get_step() == 2)
	check_near(await until(func(): return enemy.hits.size() == 2), 0.6, 0.02)
	check_equal(enemy.hits.map(func(hit): return hit.slice(3)), [["", 0], ["fire", 3]])


func test_each_target_takes_the_steps_hits_with_one_roll():
	var combo = combo_with(
		{weapon = weapon({preset = "mech_gun"}), attack = 10000, damage_varies = true}
	)
	var enemies = [4, 3, 2, 1].map(func(z): return enemy_at(0, z))
	swing(combo)
	check_equal(enemies.map(func(enemy): return enemy.hits.size()), [0, 3, 3, 3])
	check(
		enemies.all(func(enemy): return enemy.hits.all(func(hit): return hit == enemies[1].hits[0]))
	)


func test_the_same_seed_rolls_the_same_damage():
	var enemy = enemy_at(0, 1)
	for combo_seed in [5, 5, 6]:
		swing(combo_with({attack = 100000, damage_varies = true, seed = combo_seed}))
	check(enemy.hits[0] == enemy.hits[1] and enemy.hits[1] != enemy.hits[2])


func test_the_reticle_lists_whom_a_swing_would_hit():
	var combo = combo_with({weapon = weapon({preset = "sword"})})
	var enemies = [2.5, 1.0, -4.0, 2.0, 1.5].map(func(z): return enemy_at(0, z))
	check_equal(combo.get_reticle_targets(), [enemies[1], enemies[4], enemies[3]])
	enemies[1].is_alive = false
	enemies[4].free()
	check_equal(combo.get_reticle_targets(), [enemies[3], enemies[0]])


func test_a_game_can_land_the_hit_itself():
	var combo = combo_with({resolve_hits = false, attack = 40})
	var near = enemy_at(0, 1)
	var far = hurtbox_at(0, 30)
	var shots = record(combo, ["striking", "hit_landed", "whiffed"])
	var received = record(far, ["hit_received"])
	swing(combo)
	check_equal([near.hits, shots.size()], [[], 1])
	var hit = shots[0][1]
	check_equal([hit.damage, hit.knockback, hit.position], [40, Vector3(0, 0, 3), Vector3.UP])
	check(hit.deliver(far.get_parent()) and hit.deliver(near) and not hit.deliver(null))
	check_equal([received[0][1].attacker, near.hits[0][0]], [combo.get_parent(), 40])


func test_a_game_can_change_the_hit_before_it_lands():
	var combo = combo_with()
	var enemy = enemy_at(0, 1)
	combo.striking.connect(
		func(hit):
			hit.damage = 999
			hit.knockback *= 2
	)
	swing(combo)
	check_equal(enemy.hits[0].slice(0, 2), [999, Vector3(0, 0, 6)])


func test_facing_can_be_negative_z_or_come_from_a_node_that_turns():
	var ahead = enemy_at(0, 2)
	var behind = enemy_at(0, -2)
	var beside = enemy_at(2, 0)
	var combo = combo_with()
	check_equal(combo.get_reticle_targets(), [ahead])
	combo.faces_negative_z = true
	check_equal(combo.get_reticle_targets(), [behind])
	combo.facing_node = add(Node3D.new(), {rotation = Vector3(0, -PI / 2, 0)}, combo.get_parent())
	check_equal(combo.get_reticle_targets(), [beside])
	combo.facing_node.free()
	check_equal([combo.facing_node, combo.get_reticle_targets()[0]], [null, behind])


func test_an_enemys_combo_hits_the_player_and_never_itself_or_the_companion():
	var hero = enemy_at(0, 1)
	hero.remove_from_group("enemies")
	hero.add_to_group("player")
	var companion = companion_with({position = Vector3(0, 0, 0.5)})
	var attacker = enemy_at(0, 0)
	var other = enemy_at(0, 0.7)
	attacker.add_to_group("player")
	swing(add(TandemCombo3D.new(), {target_group = &"player"}, attacker))
	check_equal([hero.hits.size(), attacker.hits, other.hits], [1, [], []])
	check_equal(companion.get_groups().filter(func(group): return group[0] != "_"), [])


func test_pausing_on_the_hit_frame_gives_one_hit():
	var combo = combo_with()
	var enemy = enemy_at(0, 1)
	enemy.hurtbox.on_hit = get_tree().set_pause.bind(true)
	combo.press()
	await seconds(1)
	check_near(combo.get_fraction(), 0.4)
	get_tree().paused = false
	await seconds(1)
	check_equal([enemy.hits.size(), combo.get_step()], [1, 0])


func test_a_time_scale_of_zero_changes_nothing():
	var combo = combo_with()
	var companion = companion_with()
	enemy_at(0, 9)
	combo.press()
	await frames(20)
	Engine.time_scale = 0
	await frames(2)
	var before = [combo.get_fraction(), companion.transform, companion.get_state()]
	await frames(60)
	check_equal([combo.get_fraction(), companion.transform, companion.get_state()], before)
	Engine.time_scale = 1
	await until(func(): return companion.get_state() == TandemCompanion3D.ATTACK)


func test_with_auto_advance_off_only_the_game_moves_it():
	var combo = combo_with({auto_advance = false})
	combo.press()
	await seconds(1)
	for delta in [NAN, INF, -1.0, 0.25]:
		combo.advance(delta)
	check_equal(combo.get_fraction(), 0.5)


func test_a_combo_with_no_attacker_swings_from_where_it_is_and_warns_once():
	var combo = TandemCombo3D.new()
	swing(combo)
	expect_logged(["has no Node3D above it", "child of the attacker"])
	var enemy = enemy_at(0, 1)
	get_tree().root.add_child(combo)
	swing(combo)
	check_equal(enemy.hits.size(), 1)
	combo.free()
