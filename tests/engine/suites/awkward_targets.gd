extends "res://support/level.gd"
## Targets that are large, fast, nested or briefly switched off, and what reaches them.


class Stunnable:
	extends Node3D
	var taken = []

	func take_damage(stun_amount := 0.5, damage := 0, poise_damage := 7):
		taken.append([stun_amount, damage, poise_damage])


func boss(radius, height, is_solid):
	var body = add(StaticBody3D.new() if is_solid else Node3D.new(), {position = Vector3(0, 0, 9)})
	if is_solid:
		var shape = with(CylinderShape3D.new(), {radius = radius, height = height})
		add(CollisionShape3D.new(), {shape = shape, position = Vector3.UP * height / 2}, body)
	return add(TandemHurtbox3D.new(), {radius = radius, height = height}, body)


func test_a_companion_fights_a_large_boss_from_outside_it():
	ground()
	player()
	for size in [[2.0, 3.0, true], [4.0, 8.0, true], [2.0, 3.0, false], [0.8, 6.0, false]]:
		var hurtbox = boss.callv(size)
		var hits = record(hurtbox, ["hit_received"])
		var buddy = companion_with()
		var places = track(buddy)
		await seconds(6)
		check(hits.size() >= 3, "%d hits on %s" % [hits.size(), size])
		check(places.all(func(place): return place.distance_to(Vector3(0, 0, 9)) > size[0]))
		buddy.free()
		hurtbox.get_parent().free()


func test_a_swing_reaches_a_tall_enemys_legs_and_a_wide_ones_flank():
	var combo = combo_with()
	for sample in [[0, 1, 0.6, 6.0, 1], [3.5, 2, 3.0, 2.0, 1], [6, 2, 3.0, 2.0, 0]]:
		var hurtbox = hurtbox_at(sample[0], sample[1], {radius = sample[2], height = sample[3]})
		var hits = record(hurtbox, ["hit_received"])
		swing(combo)
		check_equal(hits.size(), sample[4])
		hurtbox.get_parent().free()


func test_most_swings_land_on_an_enemy_that_runs():
	ground()
	player()
	for speed in [4.0, 5.0]:
		var enemy = enemy_at(0, 8)
		var buddy = companion_with()
		var heard = record(buddy, ["whiffed"])
		for frame in 1500:
			enemy.position = enemy.position.rotated(Vector3.UP, speed / 8 / 60)
			await frames(1)
		var tally = "%d hits and %d misses" % [enemy.hits.size(), heard.size()]
		check(enemy.hits.size() >= 5 and heard.size() * 4 <= enemy.hits.size(), tally)
		buddy.free()
		enemy.free()


func test_companions_in_the_players_group_follow_the_player_and_not_each_other():
	var party = [companion_with(), companion_with({position = Vector3(2, 0, -2)})]
	for buddy in party:
		add(TandemHurtbox3D.new(), {group = &"player"}, buddy)
	var pet = hurtbox_at(-3, 0, {group = &"player"})
	await seconds(0.2)
	var leader = player()
	await walk(leader, [Vector3(0, 0, 30)], 5)
	check(party.all(func(buddy): return buddy.position.distance_to(leader.position) < 6))
	check(pet.get_parent().is_in_group("player"))


func test_a_hit_on_a_nest_does_not_reach_the_health_of_what_hangs_under_it():
	var nest = hurtbox_at(0, 1).get_parent()
	var hatchling = add(Node3D.new(), {position = Vector3(20, 0, 0)}, nest)
	add(TandemHurtbox3D.new(), {}, hatchling)
	var theirs = add(TandemHealth.new(), {can_evade = false}, hatchling)
	var combo = combo_with()
	swing(combo)
	var own = add(TandemHealth.new(), {can_evade = false, takes_criticals = false}, nest)
	swing(combo)
	check_equal([own.health, theirs.health], [90, 100])


func test_a_combo_on_a_limb_hits_others_of_its_side_but_not_its_own_body():
	var own = hurtbox_at(0, 0)
	var arm = add(Node3D.new(), {}, add(Node3D.new(), {}, own.get_parent()))
	var combo = add(TandemCombo3D.new(), {}, arm)
	var other = hurtbox_at(0, 2)
	var hits = [record(own, ["hit_received"]), record(other, ["hit_received"])]
	swing(combo)
	check_equal([hits[0].size(), hits[1].size()], [0, 1])


func test_damage_goes_to_one_parameter_and_the_others_keep_their_defaults():
	var enemy = enemy_at(0, 1, Stunnable.new())
	swing(combo_with({attack = 33}))
	check_equal(enemy.taken, [[0.5, 33, 7]])


func test_a_knockback_that_is_set_in_striking_arrives():
	var hits = record(hurtbox_at(0.5, 1.5), ["hit_received"])
	var combo = combo_with()
	var pushes = [Vector3.UP * 8, Vector3(3, 1, 0), Vector3(0, 2, -4)]
	combo.striking.connect(func(hit): hit.knockback = pushes[hits.size()])
	for push in pushes:
		swing(combo)
	check_equal([hits[0][1].knockback, hits[1][1].knockback], pushes.slice(0, 2))
	check_near(hits[2][1].knockback, Vector3(0.5, 0, 1.5).normalized() * -4 + Vector3.UP * 2)


func test_a_companion_waits_for_a_hurtbox_that_blinks_but_not_for_one_that_stays_off():
	player()
	var hurtbox = hurtbox_at(0, 11)
	var buddy = companion_with()
	await until(func(): return buddy.get_state() == ENGAGE)
	var changes = record(buddy, ["target_changed"])
	hurtbox.enabled = false
	await seconds(0.15)
	hurtbox.enabled = true
	await seconds(0.2)
	check_equal(changes, [])
	hurtbox.enabled = false
	await seconds(0.35)
	check_equal(changes, [["target_changed", null]])


func test_order_attack_answers_false_for_an_order_that_would_be_dropped():
	player()
	var buddy = companion_with()
	check(not buddy.order_attack(enemy_at(0, 13)))
	buddy.speaking = true
	var near = enemy_at(0, 11)
	check(not buddy.order_attack(near))
	buddy.speaking = false
	check(buddy.order_attack(near))


func test_a_death_is_reported_once_however_health_was_set_before_it():
	var health = add(TandemHealth.new(), {can_evade = false})
	var deaths = record(health, ["died"])
	health.health = 0
	health.health = 10
	health.take_hit(500)
	await frames(2)
	check_equal(deaths.size(), 1)
