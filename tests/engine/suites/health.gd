extends "res://support/fight.gd"

const SIGNALS = ["damaged", "evaded", "health_changed", "staggered", "recovered", "died"]


func _health(properties = {}):
	var sure = {can_evade = false, takes_criticals = false}
	return add(TandemHealth.new(), properties.merged(sure), hurtbox_at(0, 1).get_parent())


func test_a_swing_goes_through_the_hurtbox_to_the_health():
	var combo = combo_with({attack = 100})
	var health = _health({max_health = 200, defense = 50})
	var heard = record(health, SIGNALS)
	swing(combo)
	check_equal(
		[heard[0].slice(0, 3), heard[0][3].attacker], [["damaged", 79, false], combo.get_parent()]
	)
	check_equal(heard.slice(1), [["health_changed", 121, 200], ["staggered"]])
	check_near(await until(func(): return not health.is_staggered()), 0.3, 0.02)
	check_equal(heard.back(), ["recovered"])


func test_the_dead_ignore_hits_and_are_no_target_until_revived():
	var combo = combo_with({attack = 500, weapon = weapon({preset = "daggers"})})
	var health = _health()
	var heard = record(health, ["died", "staggered"])
	var landed = record(combo, ["hit_landed"])
	swing(combo)
	health.take_hit(5, Vector3.ZERO, 100)
	check_equal([heard, landed.size(), combo.get_reticle_targets().size()], [[["died"]], 1, 0])
	health.health = 9999
	check_equal([health.health, combo.get_reticle_targets().size()], [100, 1])


func test_setting_health_to_zero_kills():
	var health = _health()
	var heard = record(health, SIGNALS)
	health.health = 0
	await frames(1)
	check_equal([health.is_alive(), heard], [false, [["health_changed", 0, 100], ["died"]]])


func test_misses_and_criticals_happen_unless_switched_off():
	for on in [true, false]:
		var health = _health(
			{max_health = 99999, evasion = 100, can_evade = on, takes_criticals = on}
		)
		var misses = record(health, ["evaded"])
		var hits = record(health, ["damaged"])
		for count in 2000:
			health.take_hit(10)
		check_near(misses.size(), 600 * int(on), 60 * int(on))
		check_near(
			hits.filter(func(hit): return hit[1] == 15 and hit[2]).size(),
			70 * int(on),
			25 * int(on)
		)
