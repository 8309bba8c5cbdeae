extends "res://support/ticks.gd"

const HUNTER = "combat: (aggressive: true, aggro_range: 5, leash_range: 6)"


func test_it_ticks_every_600_ms_by_itself_and_not_while_paused():
	var ticks = record(stage("", {auto_advance = true}), ["ticked"])
	await seconds(2.1)
	check_equal(ticks, [["ticked", 1], ["ticked", 2], ["ticked", 3]])
	check_near(world.get_tick_fraction(), 0.5, 0.03)
	get_tree().paused = true
	await seconds(2)
	get_tree().paused = false
	Engine.time_scale = 0.0
	await frames(120)
	check_equal(world.get_tick(), 3)


func test_by_hand_it_ticks_only_when_told():
	stage()
	await seconds(2)
	world.step()
	await seconds(2)
	check_equal(world.get_tick(), 1)
	for delta in [1.5, NAN, -4.0, INF, 0.3]:
		world.advance(delta)
	check_equal(world.get_tick(), 4)
	world.advance(1e300)
	check_equal(world.get_tick(), 1004)


func test_it_works_outside_the_tree():
	var loose = TandemTickWorld.new()
	loose.add_player("p", at(0, 0))
	loose.add_mob("m", "training_brawler", at(4, 0))
	loose.engage("p", "m")
	loose.advance(3.0)
	check_equal(loose.get_combat_data("m").target_id, "p")
	loose.free()


func test_what_is_set_reads_back():
	duel('name: "Imp", combat: (%s)' % MAGE)
	give_bow("p", "oak_longbow", "iron_arrow", 7)
	world.set_level("p", "constitution", 40)
	world.set_health("p", 12)
	world.set_position("p", Vector3(-2.25, 1, 3))
	world.set_style("p", "ranged", "rapid")
	world.set_prayer("p", "defense", 115)
	world.set_bonus("p", "magic_defense", -9)
	check_equal([world.get_health("p"), world.get_max_health("p")], [12, 40])
	check_equal(
		[world.get_position("p"), world.get_tile("p")], [Vector3(-2.25, 1, 3), Vector2i(-3, 3)]
	)
	check_equal([world.get_weapon("p"), world.get_arrow("p")], ["oak_longbow", "iron_arrow"])
	check_equal(
		[world.get_ammunition("p", "iron_arrow"), world.get_style("p", "ranged")], [7, "rapid"]
	)
	check_equal(
		[world.get_prayer("p", "defense"), world.get_bonus("p", "magic_defense")], [115, -9]
	)
	check_equal(["p", "m", "x"].map(world.is_mob), [false, true, false])
	check_equal(["p", "m", "x"].map(world.get_attack_type), ["ranged", "magic", ""])
	check_equal([world.get_npc_id("m"), world.get_spell("m")], ["npc", "wind_strike"])
	check_equal(
		["npc", "wind_strike", "x"].map(world.get_display_name), ["Imp", "Wind Strike", "x"]
	)
	check_equal(world.get_ids(), PackedStringArray(["p", "m"]))


func test_bad_input_is_refused_with_its_reason_and_changes_no_fighter():
	var before = duel().get_fighter_arrays()
	var calls = [
		["duplicate_id", "add_player", "m", at(3, 3)],
		["invalid_id", "add_player", "a b".repeat(9999), at(3, 3)],
		["unknown_npc", "add_mob", "n", "dragon", at(3, 3)],
		["invalid_position", "add_mob", "n", "npc", Vector3.INF],
		["invalid_position", "set_position", "p", Vector3(0, NAN, 0)],
		["unknown_id", "set_health", "x", 1],
		["unknown_id", "remove_fighter", "x"],
		["invalid_health", "set_health", "p", -1],
		["invalid_level", "set_level", "p", "attack", 1 << 40],
		["invalid_skill", "set_level", "p", "fishing", 5],
		["unknown_weapon", "set_weapon", "p", "spoon"],
		["not_a_player", "set_weapon", "m", "sword"],
		["invalid_count", "set_ammunition", "p", "air_rune", -1],
		["invalid_style", "set_style", "p", "melee", "rapid"],
		["invalid_area", "set_blocked", Rect2i(0, 0, 1 << 30, 1 << 30)],
	]
	for call in calls:
		check_equal(world.callv(call[1], call.slice(2)), call[0])
		expect_logged([call[0], call[1]])
	check_equal(world.get_fighter_arrays(), before)
	check_equal([world.get_level("p", "attack"), world.get_weapon("p")], [1, ""])
	check_equal(TandemRules.hit_delay("thrown", 3), -1)
	expect_logged(["thrown", "melee, ranged or magic"])


func test_refused_requests_are_signalled_and_counted_but_not_logged():
	var heard = record(duel("", 5), ["attack_failed"])
	for target in ["m", "ghost", "p", "m", "m"]:
		world.request_attack("p", target)
	check_equal(heard[1], ["attack_failed", "p", "ghost", "invalid_target"])
	var counts = {"out_of_range": 1, "invalid_target": 1, "self_target": 1}
	check_equal(world.get_refusals("p"), counts.merged({"tick_limit": 1, "locked_out": 1}))


func test_a_mobs_spell_is_told_with_the_fields_of_the_specification():
	duel("combat: (%s)" % MAGE, 5)
	var heard = record(world, ["mob_attacked", "projectile_launched"])
	world.request_attack("m", "p", "", "fire_bolt")
	var attack = heard[0][1]
	var keys = ["mob_id", "target_id", "attacker_type", "target_type", "attack_type", "spell_id"]
	check_equal(
		keys.map(func(key): return attack[key]), ["m", "p", "mob", "player", "magic", "fire_bolt"]
	)
	var launch = {
		"attacker_id": "m",
		"target_id": "p",
		"projectile_type": "fire",
		"source_position": at(5, 0),
		"target_position": at(0, 0),
		"spell_id": "fire_bolt",
		"arrow_id": "",
		"delay_ms": 600,
		"travel_duration_ms": 1200,
		"hit_tick": 3,
	}
	check_equal(heard[1][1], launch)


func test_a_kill_is_told_in_order_and_the_mob_respawns():
	duel("stats: (health: 1), combat: (xp_reward: 15, respawn_ticks: 9)")
	world.set_level("p", "attack", 999)
	world.set_level("p", "strength", 999)
	var heard = record(
		world, ["combat_started", "damaged", "xp_gained", "died", "combat_ended", "respawned"]
	)
	var respawns = ticks_of("respawned", "m")
	world.request_attack("p", "m")
	run(12)
	var story = [
		["combat_started", "p", "m"],
		["damaged", "m", "p", 1, "melee"],
		["xp_gained", "p", "attack", 4.0],
		["xp_gained", "p", "constitution", 1.33],
		["died", "m", "p", 15.0],
		["combat_ended", "p", "m", "target_died"],
		["respawned", "m"],
	]
	check_equal(heard, story)
	check_equal([respawns, world.get_xp("p", "attack")], [[9], 4.0])


func test_enter_combat_gives_a_record_with_its_speed():
	duel(DUMMY)
	check_equal([world.is_in_combat("p"), world.get_combat_data("p")], [false, {}])
	check_equal(world.enter_combat("p", "m", 2, "melee"), "")
	run(3)
	var data = {
		"attacker_id": "p",
		"target_id": "m",
		"attacker_type": "player",
		"target_type": "mob",
		"weapon_type": "melee",
		"last_attack_tick": 3,
		"next_attack_tick": 5,
		"combat_end_tick": 20,
		"attack_speed_ticks": 2,
	}
	check_equal(world.get_combat_data("p"), data)
	world.stop("p")
	check_equal(world.is_in_combat("p"), false)


func test_poison_is_signalled_and_can_be_cured_and_kept_off():
	var heard = record(duel("stats: (attack: 999), combat: (poisonous: true)"), ["poisoned"])
	world.request_attack("m", "p")
	check_equal([heard, world.is_poisoned("p")], [[["poisoned", "p", "m"]], true])
	world.cure_poison("p")
	world.set_immune_to_poison("p", true)
	run(40)
	check_equal(world.is_poisoned("p"), false)


func test_blocked_tiles_and_bounds_hold_a_mob_and_turn_a_player():
	duel(HUNTER, 4, 0, {mob_ai = true, bounds = Rect2i(0, -2, 8, 5)})
	world.set_blocked(Rect2i(2, -2, 1, 4))
	run(6)
	check_equal([world.get_tile("m"), world.get_mob_state("m")], [Vector2i(3, 0), "chase"])
	check_equal(
		[Vector2i(2, 1), Vector2i(2, 2), Vector2i(2, 3)].map(world.is_walkable),
		[false, true, false]
	)
	world.walk_to("p", at(5, -2))
	run(12)
	check_equal(world.get_tile("p"), Vector2i(5, -2))


func test_a_mob_that_loses_its_target_attacks_the_next():
	var losses = [["remove_fighter"], ["set_health", 0], ["set_position", at(90, 0)]]
	for loss in losses:
		duel(HUNTER, 3, 0, {mob_ai = true})
		var first = ticks_of("damaged", "p")
		var second = ticks_of("damaged", "q")
		run(5)
		world.add_player("q", at(6, 0))
		world.callv(loss[0], ["p"] + loss.slice(1))
		run(12)
		check(first.size() == 1 and second.size() >= 2, "%s: %s, %s" % [loss, first, second])


func test_a_mob_that_dies_makes_no_due_attack_and_its_arrow_still_lands():
	duel("combat: (%s)" % ARCHER, 9)
	var shots = ticks_of("attacked", "m")
	var hits = ticks_of("damaged", "p")
	world.request_attack("m", "p")
	run(2)
	world.set_health("m", 0)
	check_equal(["p", "m"].map(world.is_in_combat), [false, false])
	run(10)
	check_equal([shots, hits], [[0], [3]])


func test_handlers_may_call_back_and_their_events_come_after():
	var heard = record(duel(), ["damaged", "died", "respawned"])
	world.damaged.connect(func(id, _by, _amount, _cause): world.set_health(id, 0))
	world.died.connect(func(id, _by, _xp): world.set_health(id, 5))
	world.respawned.connect(world.remove_fighter)
	world.request_attack("p", "m")
	check_equal(heard.map(func(entry): return entry[0]), ["damaged", "died", "respawned"])
	check_equal(world.has_fighter("m"), false)


func test_a_handler_that_answers_every_event_with_another_cannot_hang_it():
	var heard = record(duel("", 5), ["attack_failed"])
	world.attack_failed.connect(func(_id, _target, _reason): world.request_attack("m", "p"))
	world.request_attack("m", "p")
	check_equal(heard.size(), 8)


func test_a_handler_may_step_it_again_without_end():
	duel().ticked.connect(func(_tick): world.step())
	world.step()
	check_equal(world.get_tick(), 9)


func test_a_handler_may_free_it_in_mid_advance():
	var doomed = duel()
	doomed.request_attack("p", "m")
	doomed.damaged.connect(func(..._arguments): doomed.get_parent().free())
	doomed.call_deferred("advance", 30.0)
	await frames(2)
	check(not is_instance_valid(doomed))
	expect_logged(["freed", "signal"])


func test_events_in_bulk_tell_what_the_signals_do():
	duel("combat: (%s)" % ARCHER, 1, 0, {keep_events = true})
	var legend = TandemTickWorld.get_event_legend()
	var heard = record(world, legend.kind)
	world.request_attack("p", "m")
	run(30)
	var events = world.take_events()
	check(heard.size() > 30)
	check_equal(Array(events.kind).map(legend.kind.get), heard.map(func(entry): return entry[0]))
	for index in heard.size():
		if heard[index][0] == "damaged":
			var ids = [events.subject[index], events.other[index]].map(world.get_id)
			var rest = [int(events.amount[index]), legend.damaged[events.detail[index]]]
			check_equal(ids + rest, heard[index].slice(1))
	check_equal(events.rolls.size(), 4 * events.kind.count(legend.kind.find("attacked")))
	check_equal(world.take_events().kind.size(), 0)
	check_equal(Array(world.get_fighter_arrays().handle), ["p", "m"].map(world.get_handle))


func test_the_seed_fixes_the_rolls():
	var stories = [4, 4, 5].map(
		func(dice):
			var heard = record(duel("", 1, 0, {seed = dice}), ["damaged"])
			world.request_attack("p", "m")
			run(100)
			return heard
	)
	check(stories[0] == stories[1] and stories[0] != stories[2])


func test_with_no_seed_the_rolls_follow_a_seed_that_is_given_after_the_scene_is_made():
	var states = []
	for each in 2:
		var unseeded = add(TandemTickWorld.new())
		seed(8)
		states.append(unseeded.save_state())
	check_equal(states[0], states[1])


func _written(file, bytes):
	FileAccess.open("user://" + file, FileAccess.WRITE).store_buffer(bytes)
	tree_exited.connect(func(): DirAccess.remove_absolute("user://" + file))
	return "user://" + file


func test_a_faulty_file_is_named_with_its_cause_and_changes_nothing():
	var before = stage().get_data_ids()
	var mage = '[{"id": "fine"}, {"id": "imp", "combat": {"attackType": "magic"}}]'
	var archer = '(npcs: [(id: "elf", combat: (attack_type: ranged, arrow_id: "twig"))])'
	var faults = {
		_written("mage.json", mage.to_utf8_buffer()): ["imp", "spellId"],
		_written("archer.ron", archer.to_utf8_buffer()): ["elf", "arrow_id", "twig"],
		_written("wide.json", "\ufeff[]".to_utf16_buffer()): ["UTF-8"],
		"user://nowhere.ron": ["read"],
	}
	for path in faults:
		check(path in world.load_data(path))
		expect_logged([path] + faults[path])
	check_equal(world.get_data_ids(), before)
