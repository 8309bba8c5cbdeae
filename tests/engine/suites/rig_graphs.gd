extends "res://support/fight.gd"
## Every shape of graph is judged by the model's pose, with 0.5, 1 and 4 physics ticks to a frame.

const Figures = preload("res://support/figures.gd")
const Graphs = preload("res://support/graphs.gd")


func _character(graph, title = "", mode = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE):
	var combo = combo_with({early_press = TandemCombo3D.EARLY_PRESS_BUFFER})
	var model = add(Figures.model(null), {}, combo.get_parent())
	var tree = with(AnimationTree.new(), {tree_root = graph, callback_mode_process = mode})
	tree.add_animation_library("", Graphs.library())
	add(tree, {}, model)
	var rig = add(TandemRig.new(), {}, combo.get_parent())
	return {combo = combo, model = model, tree = tree, rig = rig, title = title}


## Runs `act` on a character of each shape at once, in both of a tree's callback modes.
func _on_every_graph(act):
	for ticks in [30, 60, 240]:
		Engine.physics_ticks_per_second = ticks
		var running = []
		for mode in 2:
			var graphs = Graphs.all()
			for shape in graphs:
				var title = "%s, mode %d, %d ticks" % [shape, mode, ticks]
				_run(act, _character(graphs[shape], title, mode), running)
		await until(func(): return running.is_empty(), 60)


func _run(act, it, running):
	running.append(it.title)
	await seconds(0.2)
	await act.call(it)
	await seconds(0.4)
	_check_shown(it, "wait")
	it.combo.get_parent().queue_free()
	running.erase(it.title)


func _check_shown(it, clip):
	var shown = Graphs.shown(it.model)
	check(shown == clip, "%s: shows %s, not %s" % [it.title, shown, clip])


func _check_swing(it):
	await until(func(): return it.combo.get_fraction() >= 0.5, 2)
	_check_shown(it, "atk%d" % it.combo.get_step())
	var lag = it.combo.get_fraction() - Figures.progress(it.model)
	check(absf(lag) < 0.2, "%s: the clip is %.2f behind" % [it.title, lag])


func _chain(it):
	it.combo.press()
	for step in [1, 2, 3]:
		it.combo.press()
		await _check_swing(it)
		await until(func(): return it.combo.get_step() != step, 2)


func _press_from_ended(it):
	it.combo.ended.connect(it.combo.press, CONNECT_ONE_SHOT)
	it.combo.press()
	await it.combo.ended
	await _check_swing(it)
	await it.combo.ended


func _interrupt_and_press(it):
	for wait in 4:
		it.combo.press()
		await _check_swing(it)
		it.combo.interrupt()
		await frames(wait)
	it.combo.press()
	await _check_swing(it)
	await it.combo.ended


func _press_and_interrupt(it):
	for wait in 6:
		it.combo.press()
		await frames(wait)
		it.combo.interrupt()
		await seconds(0.4)
		_check_shown(it, "wait")


func _mash(it):
	for burst in 6:
		for count in 12:
			[it.combo.press, it.combo.press, it.combo.interrupt].pick_random().call()
			await frames([0, 0, 1, 1, 2, 3, 9, 20].pick_random())
		await until(func(): return it.combo.get_step() == 0)
		await seconds(0.4)
		_check_shown(it, "wait")


func _slowed_chain(it):
	it.combo.time_scale = 0.5
	await _chain(it)
	await seconds(0.4)


func test_each_step_shows_its_own_clip_and_the_tree_is_handed_back():
	await _on_every_graph(_chain)


func test_a_press_as_the_combo_ends_starts_the_clip_over():
	await _on_every_graph(_press_from_ended)


func test_a_press_just_after_an_interrupt_starts_the_clip_over():
	await _on_every_graph(_interrupt_and_press)


func test_an_interrupt_just_after_a_press_hands_the_tree_back():
	await _on_every_graph(_press_and_interrupt)


func test_no_mashing_leaves_a_tree_in_an_attack():
	await _on_every_graph(_mash)


func test_a_slowed_combo_plays_and_hands_back_alike():
	await _on_every_graph(_slowed_chain)


func test_a_state_that_the_game_asks_for_as_it_interrupts_is_kept():
	for graph in [Graphs.flat(), Graphs.inner(1, false)]:
		for wait in [0, 1, 10]:
			var it = _character(graph, "after %d frames" % wait)
			await frames(3)
			it.combo.press()
			await frames(wait)
			it.combo.interrupt()
			it.tree.get("parameters/playback").travel("die")
			await seconds(1)
			_check_shown(it, "die")


func test_a_held_pose_on_a_tree_outlasts_swings_and_other_roles():
	var it = _character(Graphs.inner(1, false))
	await frames(3)
	it.combo.press()
	await frames(5)
	check(it.rig.play("die", true))
	await it.combo.ended
	it.combo.press()
	check(not it.rig.play("hurt"))
	await seconds(1)
	_check_shown(it, "die")
	it.rig.release()
	await seconds(0.2)
	_check_shown(it, "wait")


func test_a_nested_machine_plays_its_recovery_before_it_hands_back():
	var links = [["Start", "atk1", Graphs.AT_ONCE], ["recover", "End", Graphs.AT_END]]
	links += Graphs.exits("recover", Graphs.AT_END)
	var melee = Graphs.machine(Graphs.ATTACKS + ["recover"], links, {}, 1)
	var it = _character(Graphs.around(melee, Graphs.AT_END))
	await frames(3)
	it.combo.press()
	await seconds(0.2)
	it.combo.interrupt()
	await seconds(0.13)
	_check_shown(it, "recover")
	await seconds(0.4)
	_check_shown(it, "wait")


func test_a_tree_with_one_attack_plays_it_for_every_step():
	var it = _character(Graphs.machine(["wait", "atk1"], [["Start", "wait", Graphs.AT_ONCE]]))
	await frames(3)
	it.combo.press()
	for step in [1, 2, 3]:
		it.combo.press()
		await seconds(0.3)
		_check_shown(it, "atk1")
		check_near(Figures.progress(it.model), 0.5, 0.1)
		check_near(await until(func(): return it.combo.get_step() != step), 0.3, 0.04)


func test_an_attack_may_be_a_blend_space():
	for space in [AnimationNodeBlendSpace1D.new(), AnimationNodeBlendSpace2D.new()]:
		var is_flat = space is AnimationNodeBlendSpace2D
		for point in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN] if is_flat else [0.0, 1.0]:
			space.add_blend_point(Graphs.leaf("atk1"), point)
		var links = [["Start", "wait", Graphs.AT_ONCE], ["wait", "attack1", Graphs.ON_REQUEST]]
		var it = _character(Graphs.machine(["wait"], links, {attack1 = space}), space.get_class())
		await seconds(0.2)
		it.combo.press()
		await _check_swing(it)
		await seconds(0.8)
		_check_shown(it, "wait")
