extends "res://support/fight.gd"

const Figures = preload("res://support/figures.gd")

var model
var clips: AnimationPlayer
var rig


func _dress(body, lengths = Figures.USUAL, properties = {}):
	model = add(Figures.model(lengths), {}, body)
	clips = model.get_node_or_null("AnimationPlayer")
	rig = add(TandemRig.new(), properties, body)


func _dressed_combo(lengths = Figures.USUAL, properties = {}):
	var combo = combo_with()
	_dress(combo.get_parent(), lengths, properties)
	return combo


func _swing_time(combo):
	combo.press()
	return await until(func(): return combo.get_step() == 0)


func _playing():
	return String(clips.current_animation).get_file()


func test_each_step_plays_its_clip_and_lasts_as_long():
	var combo = _dressed_combo()
	var enemy = enemy_at(0, 1)
	combo.early_press = TandemCombo3D.EARLY_PRESS_BUFFER
	var posed = []
	enemy.hurtbox.on_hit = func(): posed.append(Figures.progress(model))
	await seconds(0.2)
	combo.press()
	for step in [1, 2, 3]:
		check_equal([_playing(), rig.get_role()], ["atk%d" % step, "atk%d" % step])
		combo.press()
		var time = await until(func(): return combo.get_step() != step)
		check_near(time, Figures.USUAL["atk%d" % step], 0.04)
		check_near(posed[step - 1], 0.45 if step == 3 else 0.4, 0.06)
	check_equal(_playing(), "wait")


func test_speed_scale_changes_the_swing_even_halfway():
	var combo = _dressed_combo()
	clips.speed_scale = 2.0
	check_near(await _swing_time(combo), 0.5, 0.04)
	combo.press()
	await seconds(0.25)
	clips.speed_scale = 0.0
	await seconds(2)
	check_near(combo.get_fraction(), Figures.progress(model), 0.05)
	clips.speed_scale = 0.5
	check_near(await until(func(): return combo.get_step() == 0), 1.0, 0.1)


func test_a_looping_attack_clip_ends_each_step_once_at_its_length():
	var combo = _dressed_combo()
	await frames(2)
	clips.get_animation("atk1").loop_mode = Animation.LOOP_LINEAR
	var heard = record(clips, ["animation_finished"])
	var ends = record(combo, ["ended"])
	check_near(await _swing_time(combo), 1.0, 0.04)
	await seconds(2)
	check_equal([heard, ends.size()], [[], 1])


func test_only_the_swings_own_clip_ends_it_and_an_early_end_still_hits_once():
	var combo = _dressed_combo()
	var enemy = enemy_at(0, 1)
	combo.press()
	clips.animation_finished.emit(&"hurt")
	await frames(3)
	check_equal(combo.get_step(), 1)
	clips.advance(5.0)
	await frames(2)
	check_equal([combo.get_step(), enemy.hits.size()], [0, 1])


func test_a_hit_on_the_last_frame_lands_in_every_one_of_1000_swings():
	var combo = _dressed_combo({wait = 1.0, atk1 = 1.1})
	combo.weapon = weapon({damaging_frac = [1.0]})
	var enemy = enemy_at(0, 1)
	for count in 1000:
		combo.press()
		while combo.get_step() > 0:
			clips.advance(1.0 / 60)
			combo.advance(1.0 / 60)
	check_equal(enemy.hits.size(), 1000)


func test_the_same_clip_starts_over_for_the_next_step():
	var combo = _dressed_combo(Figures.USUAL, {clips = {"atk2": "atk1"}, cross_fade = 0.0})
	combo.press()
	combo.advance(0.6)
	await seconds(0.2)
	combo.press()
	await until(func(): return combo.get_step() == 2)
	await frames(3)
	check_near(Figures.progress(model), combo.get_fraction(), 0.04)


func test_a_missing_attack_clip_falls_back_to_half_a_second_and_warns_once():
	var combo = _dressed_combo({wait = 1.0}, {name = "Bare"})
	var enemy = enemy_at(0, 1)
	for count in 3:
		check_near(await _swing_time(combo), 0.5, 0.02)
	check_equal([enemy.hits.size(), _playing()], [3, "wait"])
	expect_logged(["Bare", '"atk1"', "0.5 s", "clips"])


func test_a_rig_with_no_model_warns_once_and_takes_one_that_comes():
	var combo = combo_with()
	add(TandemRig.new(), {name = "Empty"}, combo.get_parent())
	await seconds(1)
	check_near(await _swing_time(combo), 0.5, 0.02)
	expect_logged(["Empty", "finds no AnimationPlayer", "animation_player"])
	add(Figures.model(), {}, combo.get_parent())
	check_near(await _swing_time(combo), 1.0, 0.04)


func test_facing_is_the_models_when_the_body_never_turns():
	var combo = _dressed_combo()
	var enemy = enemy_at(-2, 0)
	model.rotation.y = -PI / 2
	check_equal(combo.get_reticle_targets(), [enemy])


func test_an_armature_that_lies_on_its_back_is_not_taken_for_the_facing():
	var body = add(Figures.model(), {rotation = Vector3(0, -PI / 2, 0)})
	body.get_node("Armature").rotation.x = PI / 2 + 0.01
	add(TandemRig.new(), {}, body)
	var enemy = enemy_at(-2, 0)
	check_equal(add(TandemCombo3D.new(), {}, body).get_reticle_targets(), [enemy])


func test_a_moving_body_walks_and_runs_with_no_code_and_loops_unmarked_clips():
	var body = player()
	_dress(body)
	for pace in [[2.0, "walk"], [6.0, "run"], [0.0, "wait"]]:
		for frame in 150:
			body.position.x += pace[0] / 60
			await frames(1)
		check_equal(_playing(), pace[1])
	check_equal(clips.get_animation("run").loop_mode, Animation.LOOP_NONE)


func test_clips_cross_fade():
	var combo = _dressed_combo(Figures.USUAL, {cross_fade = 0.3})
	await seconds(0.7)
	combo.press()
	await frames(3)
	check(Figures.progress(model) > 0.5)


func test_a_played_role_gives_way_to_locomotion_unless_held():
	_dress(player())
	var heard = record(rig, ["role_started"])
	check(rig.play("hurt"))
	await seconds(0.5)
	rig.play("hurt", true)
	await seconds(1)
	check_equal([rig.get_role(), Figures.progress(model)], ["hurt", 1.0])
	rig.release()
	check_equal(heard.map(func(event): return event[1]), ["hurt", "wait", "hurt", "wait"])
	check(not rig.play("juggle") and not rig.play("juggle"))
	expect_logged(['"juggle"'])


func test_a_companion_shows_the_clip_of_what_it_really_does():
	player()
	var companion = companion_with()
	_dress(companion)
	var enemy = enemy_at(0, 9)
	var seen = []
	for frame in 360:
		var from = companion.position
		await frames(1)
		enemy.is_alive = enemy.hits.is_empty()
		check_equal(_playing() in ["walk", "run"], companion.position != from)
		if seen.is_empty() or seen.back() != _playing():
			seen.append(_playing())
	check_equal(seen, ["wait", "run", "atk1", "wait", "run", "wait"])


func test_a_companion_idles_while_its_leader_attacks_on_the_spot():
	var combo = combo_with()
	_dress(companion_with())
	var heard = record(rig, ["role_started"])
	for count in 3:
		await _swing_time(combo)
	check_equal(heard, [["role_started", "wait"]])


func test_roles_are_guessed_and_can_be_corrected():
	_dress(
		player(), {Idle = 1.0, Running_A = 1.0, Attack_Chop = 1.0, Attack_Stab = 1.0, Twirl = 1.0}
	)
	var named = func(role): return String(rig.get_clip_name(role)).get_file()
	check_equal(
		["wait", "run", "atk1", "atk2", "atk3"].map(named),
		["Idle", "Running_A", "Attack_Chop", "Attack_Stab", ""]
	)
	rig.clips["atk1"] = "Twirl"
	rig.clips[&"atk3"] = ["Nothing", "Attack_Chop"]
	check_equal(["atk1", "atk3"].map(named), ["Twirl", "Attack_Chop"])


func test_each_fault_in_the_clips_is_named_once():
	var trimmed = with(TandemClip.new(), {trim_start = 5.0})
	var still = with(TandemClip.new(), {speed = 0.0})
	var faulty = {"atk1": "Slahs", "atk2": trimmed, "atk3": still, "hurt": 7, "die": Curve.new()}
	var combo = _dressed_combo(Figures.USUAL, {clips = faulty})
	check_near(await _swing_time(combo), 0.5, 0.02)
	for words in [
		['"atk1"', "Slahs"], ['"atk2"', "trim"], ['"atk3"', "speed"], ['"hurt"'], ['"die"']
	]:
		expect_logged(words)


func test_a_second_player_for_other_effects_is_left_alone():
	var body = player()
	var flasher = add(AnimationPlayer.new(), {}, body)
	flasher.add_animation_library("", Figures.library({hit_flash = 0.1}))
	_dress(body)
	await frames(3)
	check_equal([_playing(), flasher.is_playing()], ["wait", false])


func test_it_can_leave_locomotion_to_the_game():
	var combo = _dressed_combo(Figures.USUAL, {plays = TandemRig.PLAYS_ATTACKS})
	var heard = record(rig, ["role_started"])
	await _swing_time(combo)
	await frames(5)
	check_equal(heard, [["role_started", "atk1"]])


func test_it_can_play_nothing_and_follow_the_games_own_clip():
	var combo = _dressed_combo({Idle = 9.0, Flourish = 3.0}, {plays = TandemRig.PLAYS_NOTHING})
	clips.play("Idle")
	check_near(await _swing_time(combo), 0.5, 0.02)
	combo.swing_started.connect(func(_step, _strong): clips.play("Flourish", -1, 2.0))
	check_near(await _swing_time(combo), 1.5, 0.04)
	check_equal(clips.get_animation_library_list(), [&""] as Array[StringName])


func test_steps_without_a_clip_go_through_the_earlier_clips_again():
	for case in [[{Slash = 0.8}, [0, 0, 0]], [{Attack_A = 0.8, Attack_B = 0.3}, [0, 1, 0]]]:
		var combo = _dressed_combo(case[0].merged({Idle = 1.0}), {cross_fade = 0.0})
		combo.early_press = TandemCombo3D.EARLY_PRESS_BUFFER
		combo.press()
		for step in [1, 2, 3]:
			var clip = String(case[0].keys()[case[1][step - 1]])
			check_equal([_playing(), rig.get_role()], [clip, "atk%d" % step])
			combo.press()
			check_near(await until(func(): return combo.get_step() != step), case[0][clip], 0.04)


func test_a_held_pose_gives_way_only_to_another_or_to_release():
	var combo = _dressed_combo(Figures.USUAL.merged({die = 0.3, kneel = 0.3, windup = 0.4}))
	combo.press()
	await frames(5)
	check(rig.play("die", true))
	var heard = record(rig, ["role_started"])
	await combo.ended
	for strong in [false, true]:
		combo.press(strong)
		check(not rig.play("hurt"))
		await combo.ended
	combo.press()
	combo.interrupt()
	await frames(3)
	check_equal([heard, rig.get_role(), Figures.progress(model)], [[], "die", 1.0])
	check(rig.play("kneel", true))
	rig.release()
	check_equal(heard.map(func(event): return event[1]), ["kneel", "wait"])


func test_a_companions_held_pose_outlasts_its_swings():
	player()
	var companion = companion_with()
	_dress(companion, Figures.USUAL.merged({die = 0.3}))
	rig.play("die", true)
	var enemy = enemy_at(0, 3)
	await until(func(): return enemy.hits.size() == 2)
	check_equal([rig.get_role(), Figures.progress(model)], ["die", 1.0])


func test_loading_a_state_changes_the_clip_with_no_signal():
	var combo = _dressed_combo(Figures.USUAL.merged({windup = 0.4}))
	await frames(3)
	var states = {wait = combo.save_state()}
	combo.press(true)
	await seconds(0.2)
	states.windup = combo.save_state()
	await seconds(0.5)
	states.atk1 = combo.save_state()
	var heard = record(rig, ["role_started"])
	for role in ["wait", "atk1", "windup", "wait"]:
		combo.load_state(states[role])
		await frames(2)
		check_equal([_playing(), heard], [role, []])


func test_loading_a_companion_changes_the_clip_with_no_signal():
	player()
	var companion = companion_with()
	_dress(companion)
	await frames(3)
	var idle = companion.save_state()
	enemy_at(0, 6)
	await companion.swing_started
	await frames(5)
	var swinging = companion.save_state()
	var heard = record(rig, ["role_started"])
	companion.load_state(idle)
	check(rig.get_role() != "atk1")
	companion.load_state(swinging)
	check_equal([_playing(), heard], ["atk1", []])
