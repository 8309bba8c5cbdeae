extends "res://support/fight.gd"

const Figures = preload("res://support/figures.gd")

var model


## Adds up a mixer's root motion as a game does: once in each frame of the mixer's own kind.
class RootMotion:
	extends Node
	var mixer
	var combo
	var moved = 0.0

	func _process(_delta):
		_read(AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)

	func _physics_process(_delta):
		_read(AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS)

	func _read(mode):
		if mixer.callback_mode_process == mode:
			moved += mixer.get_root_motion_position().y


func _dress(body, on_a_tree = false):
	model = add(Figures.model(), {}, body)
	if on_a_tree:
		var machine = AnimationNodeStateMachine.new()
		for clip in ["wait", "atk1"]:
			machine.add_node(clip, with(AnimationNodeAnimation.new(), {animation = clip}))
		var start = AnimationNodeStateMachineTransition.new()
		start.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
		machine.add_transition("Start", "wait", start)
		add(AnimationTree.new(), {tree_root = machine, anim_player = ^"../AnimationPlayer"}, model)
	add(TandemRig.new(), {cross_fade = 0.0}, body)
	await frames(3)


func _swing_time(combo):
	combo.press()
	return await until(func(): return combo.get_step() == 0)


func test_a_time_scale_slows_one_fighter_only():
	var slow = combo_with({time_scale = 0.25})
	var usual = combo_with()
	usual.press()
	slow.press()
	await seconds(0.4)
	check_near(slow.get_fraction(), 0.2, 0.02)
	check_near(usual.get_fraction(), 0.8, 0.04)


func test_hit_stop_lengthens_only_a_swing_that_lands():
	var combo = combo_with({hit_stop = 0.2})
	check_near(await _swing_time(combo), 0.5, 0.02)
	enemy_at(0, 1)
	check_near(await _swing_time(combo), 0.7, 0.02)


func test_the_clip_keeps_to_the_swing_clock_through_stops_and_changes_of_scale():
	for on_a_tree in [false, true]:
		var combo = combo_with()
		await _dress(combo.get_parent(), on_a_tree)
		combo.press()
		await frames(3)
		var lead = Figures.progress(model) - combo.get_fraction()
		var changes = 0
		check_near(lead, 0.0, 0.035)
		while combo.get_fraction() < 0.9:
			check_near(Figures.progress(model) - combo.get_fraction(), lead, 0.001)
			combo.time_scale = [1.0, 0.0, 0.3, 1.7].pick_random()
			if randf() < 0.2:
				combo.freeze(randf() * 0.06)
			changes += 1
			await frames(1)
		check(changes > 50)


func test_the_players_own_speed_scale_multiplies_and_is_left_alone():
	var combo = combo_with({time_scale = 0.5})
	await _dress(combo.get_parent())
	model.get_node("AnimationPlayer").speed_scale = 4.0
	check_near(await _swing_time(combo), 0.5, 0.04)
	check_equal(model.get_node("AnimationPlayer").speed_scale, 4.0)


func test_a_frozen_fighter_holds_its_pose_even_when_idle_and_then_moves_on():
	var combo = combo_with()
	await _dress(combo.get_parent())
	combo.freeze(0.3)
	await frames(2)
	var pose = Figures.progress(model)
	await seconds(0.2)
	check_equal([combo.is_frozen(), Figures.progress(model)], [true, pose])
	await seconds(0.4)
	check(Figures.progress(model) > pose + 0.2 and not combo.is_frozen())


func test_a_model_runs_on_when_its_stopped_combo_or_its_rig_is_freed():
	for freed in [0, -1]:
		var combo = combo_with({time_scale = 0.0})
		await _dress(combo.get_parent())
		check(not model.get_node("AnimationPlayer").can_process())
		combo.get_parent().get_child(freed).free()
		await frames(5)
		check_equal(model.get_node("AnimationPlayer").process_mode, Node.PROCESS_MODE_INHERIT)


func test_a_rig_under_its_player_gives_the_clock_back_as_it_leaves_the_tree():
	var combo = combo_with()
	await _dress(combo.get_parent())
	var clips = model.get_node("AnimationPlayer")
	var own_rig = combo.get_parent().get_child(-1)
	own_rig.reparent(clips)
	await frames(2)
	combo.time_scale = 0.0
	await frames(2)
	check(not clips.can_process())
	own_rig.reparent(self)
	check_equal(clips.process_mode, Node.PROCESS_MODE_INHERIT)


func test_a_companions_chase_swing_and_clip_run_on_its_own_time():
	player()
	var companion = companion_with({time_scale = 0.5, hit_stop = 0.3})
	await _dress(companion)
	enemy_at(0, 8)
	await companion.state_changed
	await frames(3)
	check_near(companion.velocity.length(), 3.5, 0.01)
	await companion.swing_started
	var heard = record(companion, ["hit_landed", "swing_ended"])
	check_near(await until(func(): return heard), 0.8, 0.04)
	check(companion.is_frozen())
	check_near(Figures.progress(model), 0.4, 0.02)
	check_near(await until(func(): return heard.size() == 2), 1.5, 0.04)


func test_two_slowed_combos_advance_their_rig_once_at_the_attacking_ones_pace():
	for scales in [[0.5, 0.5], [0.5, 0.25], [1.0, 0.25], [0.5, 1.0]]:
		var combo = combo_with({time_scale = scales[0]})
		add(TandemCombo3D.new(), {time_scale = scales[1]}, combo.get_parent())
		await _dress(combo.get_parent())
		combo.press()
		await seconds(0.8)
		check_near(combo.get_fraction(), 0.8 * scales[0], 0.03)
		check_near(Figures.progress(model), 0.8 * scales[0], 0.03)


func test_root_motion_covers_the_same_ground_at_any_scale_and_frame_rate():
	for ticks in [25, 60, 144]:
		Engine.physics_ticks_per_second = ticks
		var lunges = []
		for mode in 2:
			for on_a_tree in [false, true]:
				for setting in [{time_scale = 0.4}, {time_scale = 2.0}, {hit_stop = 0.25}]:
					lunges.append(await _lunger(mode, on_a_tree, setting))
		var enemy = enemy_at(0, 1)
		for lunge in lunges:
			lunge.combo.press()
		await seconds(3.5)
		check_equal(enemy.hits.size(), lunges.size())
		for lunge in lunges:
			check(
				absf(lunge.moved - 1.0) < 0.09,
				"%s at %d ticks: %.2f m" % [lunge.name, ticks, lunge.moved]
			)
			lunge.get_parent().free()
		enemy.free()


func _lunger(mode, on_a_tree, setting):
	var combo = combo_with(setting)
	await _dress(combo.get_parent(), on_a_tree)
	var mixer = model.get_child(-1)
	var clips = model.get_node("AnimationPlayer")
	clips.get_animation(clips.current_animation if not on_a_tree else "wait").track_remove_key(0, 1)
	with(mixer, {root_motion_track = ^"Armature/Skeleton3D:Spine", callback_mode_process = mode})
	var title = "%s, mode %d, %s" % [mixer.get_class(), mode, setting]
	await frames(3)
	return add(RootMotion.new(), {name = title, mixer = mixer, combo = combo}, combo.get_parent())
