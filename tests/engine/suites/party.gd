extends "res://support/party.gd"
## Companions who can fall, and their tactics.

const Figures = preload("res://support/figures.gd")
const DOWNED = TandemCompanion3D.DOWNED


func test_it_is_downed_holds_its_pose_and_is_revived():
	hero_at(Vector3.ZERO)
	var kai = ally_at(Vector3(0, 0, -2))
	add(Figures.model(CLIPS), {}, kai)
	var rig = add(TandemRig.new(), {}, kai)
	var heard = record(kai, ["state_changed", "downed", "revived"])
	await frames(2)
	check(not kai.revive())
	health_of(kai).take_hit(5000)
	check_equal(kai.get_state(), DOWNED)
	await seconds(2)
	check_equal([rig.get_role(), kai.order_attack(enemy_at(0, 3))], ["die", false])
	var healths = record(health_of(kai), ["health_changed"])
	check(kai.revive())
	var due = [["state_changed", DOWNED, 0], ["downed"], ["state_changed", 0, DOWNED], ["revived"]]
	check_equal([heard, healths, rig.get_role()], [due, [["health_changed", 500, 1000]], "wait"])


func test_a_tank_goes_for_an_allys_attacker_whose_only_hurtbox_is_on_a_limb():
	floor_under()
	var hero = hero_at(Vector3.ZERO)
	var raider = add(TandemEnemy3D.new(), {position = Vector3(0, 0, -2)})
	var limb = add(Node3D.new(), {}, raider)
	add(TandemHurtbox3D.new(), {}, limb)
	raider.add_threat(hero, 1000.0)
	await until(func(): return is_hurt(hero))
	enemy_at(0, 6)
	var tank = ally_at(Vector3(0, 0, 4), "tank")
	await until(tank.get_target)
	check_equal(tank.get_target(), limb)


func test_it_recovers_in_time_and_may_be_revived_from_its_own_signal():
	hero_at(Vector3.ZERO)
	var kai = ally_at(Vector3(0, 0, -2), "", {recover_time = 2.0, recover_health = 0.1})
	health_of(kai).health = 0
	await kai.downed
	check_near(await until(func(): return kai.get_state() != DOWNED), 2.0, 0.05)
	kai.downed.connect(kai.revive)
	health_of(kai).take_hit(5000)
	await frames(2)
	check_equal([kai.get_state(), health_of(kai).health], [0, 100])


func test_interrupt_drops_a_swing_with_or_without_tactics():
	hero_at(Vector3.ZERO)
	var enemy = enemy_at(0, 3)
	for preset in ["", "fighter"]:
		var kai = ally_at(Vector3(0, 0, 2), preset)
		var heard = record(kai, ["swing_ended"])
		await kai.swing_started
		kai.interrupt()
		await seconds(0.25)
		check_equal([heard.size(), enemy.hits], [1, []])
		kai.free()


func test_the_presets_shoot_heal_and_raise_with_no_weapon():
	floor_under()
	var hero = hero_at(Vector3.ZERO)
	var archer = ally_at(Vector3(1, 0, -1), "archer")
	ally_at(Vector3(-1, 0, -1), "healer")
	var enemy = enemy_at(0, 10)
	await until(func(): return enemy.hits.size() >= 2, 5.0)
	check(archer.position.distance_to(enemy.position) > 5.0)
	health_of(hero).health = 550
	health_of(archer).health = 0
	await archer.revived
	check_equal(health_of(hero).health, 550)
	await until(func(): return health_of(hero).health > 600, 8.0)


func test_a_game_overrides_its_choices_or_drives_it():
	floor_under()
	hero_at(Vector3.ZERO)
	var enemies = [enemy_at(0, 3), enemy_at(0, -9)]
	var kai = ally_at(Vector3(0, 0, 1), "fighter")
	kai.target_chooser = func(_usual): return enemies[1]
	kai.move_chooser = func(_usual): return "atk3"
	check_equal(await kai.move_started, "atk3")
	await until(func(): return enemies[1].hits)
	kai.move_chooser = func(_usual): return "kick"
	await seconds(5)
	expect_logged(["move_chooser", '"kick"'])
	kai.driven = true
	kai.move_to(Vector3(0, 0, 4.5))
	await until(func(): return not kai.has_destination())
	check_equal(enemies[0].hits, [])
	check(kai.perform("atk1", Vector3.FORWARD))
	await seconds(3)
	check_equal(enemies[0].hits.size(), 1)


func test_faulty_tactics_are_named_once_and_the_preset_serves():
	hero_at(Vector3.ZERO)
	var enemy = enemy_at(0, 8)
	var archer = ally_at(Vector3(0, 0, -1), "archer")
	archer.tactics.leash = -3.0
	await until(func(): return enemy.hits.size() >= 2)
	expect_logged(["tactics", "leash", "-3"])
	check("preset" in with(TandemTactics.new(), {preset = "bard"}).get_error())


func test_the_starters_beat_a_pack():
	floor_under()
	var starter = "res://addons/tandem/starter/%s.tscn"
	var names = ["player", "companion", "tank", "archer", "healer", "enemy", "enemy", "enemy"]
	var cast = []
	for index in names.size():
		var place = Vector3(index % 5 * 1.5, 0, 8 if names[index] == "enemy" else 0)
		cast.append(add(load(starter % names[index]).instantiate(), {position = place}))
	var heard = cast.slice(1).map(func(fighter): return record(fighter, ["hit_landed"]))
	var is_dead = func(enemy): return enemy.get_state() == TandemEnemy3D.DEAD
	await until(func(): return cast.slice(5).all(is_dead), 40.0)
	check(
		(
			heard.slice(0, 4).all(func(hits): return hits)
			and heard.slice(4).any(func(hits): return hits)
		)
	)


func test_damage_numbers_do_not_overlap():
	add(Camera3D.new(), {position = Vector3(0, 0, 8)})
	var scene = load("res://addons/tandem/starter/damage_numbers.tscn")
	var bodies = [hero_at(Vector3.ZERO), hero_at(Vector3(0.3, 0.1, 0))]
	for body in bodies:
		add(scene.instantiate(), {}, body)
	for hit in 8:
		health_of(bodies[hit % 2]).take_hit(5)
	var heights = find_children("*", "Label3D", true, false).map(func(it): return it.position.y)
	heights.sort()
	check_equal(heights.size(), 8)
	for index in 7:
		check(heights[index + 1] - heights[index] > 0.33)


func test_interrupting_in_striking_drops_the_hit_with_or_without_tactics():
	floor_under()
	hero_at(Vector3.ZERO)
	for preset in ["", "fighter"]:
		var dummy = goblin_at(Vector3(0, 0, 4), {driven = true})
		var kai = ally_at(Vector3(0, 0, 2), preset)
		kai.striking.connect(func(_hit): kai.interrupt())
		await kai.striking
		await frames(2)
		check(not is_hurt(dummy), preset)
		kai.free()
		dummy.free()


func test_one_who_prefers_the_weakest_knows_of_a_wound_that_it_did_not_see():
	floor_under()
	hero_at(Vector3.ZERO)
	goblin_at(Vector3(0, 0, 3), {driven = true})
	var wounded = goblin_at(Vector3(0, 0, -6), {driven = true})
	health_of(wounded).health = 5
	var kai = ally_at(Vector3(0, 0, 1), "fighter")
	kai.tactics.prefers = "weakest"
	check_equal(await kai.target_changed, wounded)
