extends "res://support/ticks.gd"

const Figures = preload("res://support/figures.gd")
const Volley = preload("res://support/volley.gd")


func _volley():
	var fight = add(Volley.new())
	fight.populate()
	return fight


func _shooting():
	stage("combat: (%s)" % ARCHER, {auto_advance = true})
	var player = body({fighter_id = "p", start_health = PLENTY})
	body({fighter_id = "m", npc_id = "npc", position = at(9, 0)}, [Figures.model()])
	return player


func test_a_fight_that_is_rewound_and_replayed_throughout_matches_one_that_is_not():
	var fight = _volley()
	var states = [fight.save_state()]
	var counts = [0]
	for third in 300:
		await frames(1)
		fight.play(1)
		states.append(fight.save_state())
		counts.append(fight.heard.size())
	var story = fight.heard
	check(story.any(func(event): return event[-1] == "died"))
	var wrong = []
	for third in 290:
		fight.heard = []
		fight.load_state(states[third])
		fight.play(10)
		var due = story.slice(counts[third], counts[third + 10])
		if fight.save_state() != states[third + 10] or fight.heard != due:
			wrong.append(third)
	check_equal(wrong, [])


func _released_volley():
	var fight = add(Volley.new())
	var saved = FileAccess.open("res://snapshots/volley.1.bin", FileAccess.READ).get_var()
	check(fight.load_state(saved.state))
	return fight


## These bytes are released, so this test never changes.
func test_a_fight_in_format_1_decodes_to_the_state_that_was_saved():
	var fight = _released_volley()
	var describe = func(id):
		var arrows = fight.get_ammunition(id, "iron_arrow")
		return [id, fight.get_tile(id), fight.get_health(id), fight.is_in_combat(id), arrows]
	check_equal([fight.get_tick(), fight.is_walkable(Vector2i(3, 1))], [12, false])
	var fighters = [
		["m0", Vector2i(5, 2), 7, true, 0],
		["p0", Vector2i(8, 2), 99, true, 25],
		["m1", Vector2i(7, 2), 8, true, 0],
		["p1", Vector2i(0, 2), 98, true, 23],
		["m2", Vector2i(9, 4), 9, true, 0],
		["p2", Vector2i(0, 4), 97, true, 25],
	]
	check_equal(Array(fight.get_ids()).map(describe), fighters)


## After a change of the rules, snapshots/write_tick.gd renews the replay.
func test_a_fight_in_format_1_goes_on_as_it_did_in_another_process():
	var fight = _released_volley()
	var replay = FileAccess.open("res://snapshots/volley.replay.bin", FileAccess.READ).get_var()
	fight.play(90)
	check(replay.size() > 200)
	check_equal(fight.heard, replay)


func test_no_value_that_a_property_accepts_makes_a_world_refuse_its_own_save():
	var most = 2147483647
	var values = {
		TYPE_BOOL: [true, false],
		TYPE_INT: [0, -1, 999, 1000000, 1 << 32, -9223372036854775807, 9223372036854775807],
		TYPE_FLOAT: [0.0, -1.0, 1e30, INF, -INF, NAN],
		TYPE_STRING: ["", "?", "x".repeat(999), "magic", "iron_arrow"],
		TYPE_VECTOR3: [Vector3.ONE * 1e6, Vector3.ONE * -1e6, Vector3.ONE * 1e30],
		TYPE_RECT2I:
		[
			Rect2i(most, most, most, most),
			Rect2i(-most - 1, -most - 1, most, most),
			Rect2i(-most - 1, -most - 1, 1, 1),
			Rect2i(0, 0, -5, -5),
		],
	}
	var tried = 0
	for type in ["TandemTickWorld", "TandemTickFighter3D"]:
		var properties = ClassDB.class_get_property_list(type, true)
		var is_world = type == "TandemTickWorld"
		if not is_world:
			properties.append({name = "position", type = TYPE_VECTOR3})
		for property in properties:
			var is_mask = property.name == "ground_mask"
			for value in [0, 0xffffffff] if is_mask else values.get(property.type, []):
				var setting = {property.name: value}
				duel(
					"combat: (%s)" % ARCHER,
					4,
					0,
					{mob_ai = true}.merged(setting if is_world else {})
				)
				for npc_id in ["", "npc"]:
					var id = body(({} if is_world else setting).merged({npc_id = npc_id})).get_id()
					world.engage(id, "m")
					world.engage("m", id)
				world.walk_to("p", at(-9, 3))
				run(5)
				check(world.load_state(world.save_state()), str(setting).left(80))
				world.get_parent().free()
				tried += 1
	check(tried > 100)
	log_book.complaints.assign(log_book.complaints.filter(func(it): return "Tandem: " not in it))


func test_the_bytes_do_not_depend_on_the_frames_between_steps():
	duel().step()
	var saved = world.save_state()
	await frames(10)
	check_equal(world.save_state(), saved)


func test_bad_data_is_refused_with_its_cause_and_changes_nothing():
	var fight = _volley()
	var old = fight.save_state()
	fight.play(20)
	var before = fight.save_state()
	var bad = {corrupt = old.duplicate(), newer = old.duplicate(), oversized = old.duplicate()}
	bad.corrupt[-1] ^= 1
	bad.newer[4] = 99
	bad.oversized.resize(70_000_000)
	bad.truncated = old.slice(0, -1)
	bad["not of a TandemTickWorld"] = add(TandemHealth.new()).save_state()
	bad['needs the NPC "npc"'] = duel().save_state()
	for cause in bad:
		check_equal(fight.load_state(bad[cause]), false)
		expect_logged([fight.name, cause])
	check_equal(fight.save_state(), before)


func test_an_arrow_in_flight_comes_back_where_it_was_and_lands_once_more():
	var hits = record(_shooting(), ["damaged"])
	world.step()
	world.request_attack("m", "p")
	await seconds(1)
	var saved = world.save_state()
	var place = projectiles()[0].position
	await seconds(1)
	check_equal([hits.size(), projectiles()], [1, []])
	world.load_state(saved)
	check_near(projectiles()[0].position, place)
	check_near(await until(func(): return hits.size() == 2), 0.8, 0.03)
	check_equal(hits[1], hits[0])


func test_an_arrow_keeps_its_node_through_a_load_and_goes_if_it_was_never_shot():
	_shooting()
	var calm = world.save_state()
	world.request_attack("m", "p")
	await seconds(1)
	var flying = projectiles()
	world.load_state(world.save_state())
	check_equal([projectiles(), flying.size()], [flying, 1])
	world.load_state(calm)
	check_equal(projectiles(), [])


func test_a_rewind_raises_the_dead_and_replays_no_old_swing():
	_shooting()
	var mob = world.get_body("m")
	world.request_attack("m", "p")
	run(3)
	var saved = world.save_state()
	world.set_health("m", 0)
	run(8)
	expect_logged(["no clip", "die"])
	check_equal(mob.get_shown_model().visible, false)
	world.load_state(saved)
	check_equal(
		[mob.get_shown_model().visible, mob.get_node("TandemRig").get_role()], [true, "wait"]
	)


func test_nodes_find_their_fighters_by_id_and_one_with_none_waits():
	duel("", 4, 4).set_health("m", 7)
	var saved = world.save_state()
	stage()
	var extra = body({fighter_id = "extra"})
	var mob = body({fighter_id = "m", npc_id = "npc"})
	var own = world.save_state()
	world.load_state(saved)
	check_equal([mob.position, world.get_health(mob.get_id()), extra.get_id()], [at(4, 4), 7, ""])
	check_equal(body({fighter_id = "p"}).get_id(), "p")
	world.load_state(own)
	check_equal([mob.position, extra.get_id()], [at(0, 0), "extra"])


func test_a_handler_may_load_a_state():
	var saved = duel().save_state()
	world.damaged.connect(func(..._arguments): world.load_state(saved))
	world.request_attack("p", "m")
	check_equal(world.save_state(), saved)
