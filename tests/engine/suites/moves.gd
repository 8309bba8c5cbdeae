extends "res://support/fight.gd"

const STRING = [
	{id = "a", next_light = "b", next_strong = "heavy"},
	{id = "b"},
	{id = "heavy", damage_mult = 3.0},
	{id = "dodge", hits = false, interrupts = true, cooldown = 1.0, invulnerable_to = 0.6},
]


func _combo(moves = STRING, properties = {}):
	return combo_with({weapon = armed(moves, properties), attack = 10, auto_advance = false})


func test_presses_follow_the_links_and_hit_a_games_own_enemy():
	var combo = _combo()
	var enemy = enemy_at(0, 1.5)
	var heard = record(combo, ["move_started"])
	for strong in [false, true]:
		combo.press(strong)
		combo.advance(0.3)
	combo.advance(0.2)
	check_equal(combo.get_move(), "heavy")
	combo.advance(0.5)
	check_equal([heard.size(), combo.get_move()], [2, ""])
	check_equal(enemy.hits.map(func(hit): return hit[0]), [10, 30])


func test_a_strong_press_when_idle_starts_first_strong():
	for first in ["", "heavy"]:
		var combo = _combo(STRING, {first_strong = first})
		combo.press(true)
		check_equal(combo.get_move(), first if first else "a")


func test_perform_says_whether_the_move_started_and_warns_of_an_unknown_id():
	var combo = _combo()
	check_equal(["a", "heavy", "dodge", "dodge"].map(combo.perform), [true, false, true, false])
	check_equal([combo.is_dodging(), combo.get_cooldown("dodge")], [true, 1.0])
	check(not combo.perform("roll"))
	expect_logged(['"roll"', "no move"])


func test_a_faulty_move_is_named_and_the_last_good_moves_stay():
	var combo = _combo(STRING, {resource_name = "Claymore"})
	var enemy = enemy_at(0, 1.5)
	swing(combo)
	var first = combo.weapon.moves[0]
	for fault in [["next_light", "gone"], ["chain_end", 0.1], ["damage_mult", NAN], ["id", "b"]]:
		var good = first.get(fault[0])
		first.set(fault[0], fault[1])
		swing(combo)
		swing(combo)
		expect_logged(["Claymore", '"%s"' % first.id, fault[0], "last good"])
		first.set(fault[0], good)
	first.damage_mult = 2.0
	swing(combo)
	check_equal([enemy.hits.size(), enemy.hits[-2][0], enemy.hits[-1][0]], [10, 10, 20])


func test_moves_can_be_added_in_place_and_survive_a_file():
	var combo = _combo([{id = "a"}])
	swing(combo)
	var status = with(TandemStatus.new(), {id = "burn", stuns = true})
	combo.weapon.moves.append(
		with(TandemMove.new(), {id = "b", hit_times = [0.2], status = status})
	)
	check(combo.perform("b"))
	check_equal(ResourceSaver.save(combo.weapon, "user://moves.tres"), OK)
	var loaded = ResourceLoader.load("user://moves.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check_equal([loaded.get_error(), loaded.moves[1].hit_times[0]], ["", 0.2])
	check(loaded.moves[1].status.stuns)
	check_equal(TandemWeapon.new().moves, [])


func test_a_lunge_carries_a_games_character_up_to_its_target():
	var combo = _combo([{id = "a", lunge = 5.0}])
	hurtbox_at(0, 3)
	combo.press()
	for frame in 30:
		combo.advance(1.0 / 60)
		combo.get_parent().position += combo.get_lunge_velocity() / 60
	check_near(combo.get_parent().position.z, 2.2, 0.11)


func test_lock_on_cycles_turns_the_attacker_and_draws_a_companion():
	var combo = combo_with({weapon = armed(STRING)})
	var companion = companion_with()
	var enemies = [enemy_at(0, 2), enemy_at(-7, 0)]
	var heard = record(combo, ["lock_on_changed"])
	check_equal([combo.cycle_lock_on(), combo.cycle_lock_on()], enemies)
	await until(func(): return companion.get_target() == enemies[1], 1.0)
	combo.press()
	check_near(combo.get_parent().rotation.y, -PI / 2)
	enemies[1].free()
	check_equal(combo.lock_on, null)
	await frames(2)
	check_equal([heard.size(), heard[-1][1]], [3, null])
	combo.lock_on = enemies[0]
	await frames(2)
	check_equal(combo.lock_on, enemies[0])
