extends "res://support/fight.gd"

const Figures = preload("res://support/figures.gd")

var model
var tree
var combo


func _leaf(clip):
	return with(AnimationNodeAnimation.new(), {animation = clip})


func _grow(graph, rig_properties = {}):
	combo = combo_with({early_press = TandemCombo3D.EARLY_PRESS_BUFFER})
	model = add(Figures.model(), {}, combo.get_parent())
	model.get_node("AnimationPlayer").get_animation("run").loop_mode = Animation.LOOP_LINEAR
	tree = add(AnimationTree.new(), {tree_root = graph, anim_player = ^"../AnimationPlayer"}, model)
	add(TandemRig.new(), rig_properties, combo.get_parent())
	await frames(3)


func _machine(states, links):
	var machine = AnimationNodeStateMachine.new()
	for state in states:
		machine.add_node(state, _leaf(states[state]))
	for link in links:
		var transition = with(AnimationNodeStateMachineTransition.new(), {xfade_time = 0.05})
		machine.add_transition(link[0], link[1], with(transition, link[2]))
	return machine


func _state():
	await frames(3)
	return String(tree.get("parameters/playback").get_current_node())


func _one_shots():
	var graph = AnimationNodeBlendTree.new()
	var nodes = {
		Move = _leaf("run"),
		First = _leaf("atk1"),
		Second = _leaf("atk2"),
		Pace = AnimationNodeTimeScale.new(),
		Slash1 = AnimationNodeOneShot.new(),
		Slash2 = AnimationNodeOneShot.new()
	}
	for key in nodes:
		graph.add_node(key, nodes[key])
	for wire in [
		["Pace", 0, "First"],
		["Slash1", 0, "Move"],
		["Slash1", 1, "Pace"],
		["Slash2", 0, "Slash1"],
		["Slash2", 1, "Second"],
		["output", 0, "Slash2"]
	]:
		graph.connect_node(wire[0], wire[1], wire[2])
	return graph


func test_attacks_go_through_named_states_and_hand_back_to_where_the_game_was():
	var machine = _machine(
		{Move = "run", Cut = "atk1", Thrust = "atk2"}, [["Start", "Move", {advance_mode = 2}]]
	)
	await _grow(machine, {clips = {"atk1": "Cut", "atk2": "Thrust"}})
	combo.press()
	combo.press()
	check_equal(await _state(), "Cut")
	check_near(await until(func(): return combo.get_step() == 2), 0.95, 0.04)
	check_equal(await _state(), "Thrust")
	await seconds(0.3)
	check_near(Figures.progress(model), combo.get_fraction(), 0.05)
	await combo.ended
	check_equal([await _state(), machine.get_transition_count()], ["Move", 1])
	check_equal(model.get_node("AnimationPlayer").get_animation_library_list().size(), 1)


func test_the_graphs_own_transitions_are_used_without_waiting_and_on_an_interrupt():
	var at_end = {switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END}
	var links = [
		["Start", "Move", {advance_mode = 2}],
		["Move", "Attack", at_end],
		["Attack", "Rest", at_end.merged({advance_mode = 2})]
	]
	await _grow(_machine({Move = "run", Attack = "atk1", Rest = "wait"}, links))
	combo.press()
	check_equal(await _state(), "Attack")
	await seconds(0.3)
	check_near(Figures.progress(model), combo.get_fraction(), 0.05)
	combo.interrupt()
	check_equal(await _state(), "Rest")


func test_attacks_go_through_one_shots_at_their_time_scale():
	await _grow(_one_shots())
	tree.set("parameters/Pace/scale", 2.0)
	combo.press()
	combo.press()
	await seconds(0.25)
	check(tree.get("parameters/Slash1/active"))
	check_near(Figures.progress(model), combo.get_fraction(), 0.08)
	check_near(await until(func(): return combo.get_step() == 2), 0.25, 0.04)
	await frames(3)
	check(tree.get("parameters/Slash2/active"))
	combo.interrupt()
	await frames(3)
	check(not tree.get("parameters/Slash2/active"))


func test_a_one_shot_inside_a_state_is_found():
	var machine = _machine({}, [])
	machine.add_node("Ground", _one_shots())
	await _grow(machine)
	combo.press()
	check_equal([await _state(), tree.get("parameters/Ground/Slash1/active")], ["Ground", true])


func test_locomotion_on_a_tree_is_left_to_the_game():
	await _grow(_machine({Idle = "wait", Run = "run"}, [["Start", "Idle", {advance_mode = 2}]]))
	for frame in 30:
		combo.get_parent().position.x += 0.1
		await frames(1)
	check_equal(await _state(), "Idle")


func test_a_state_that_the_tree_lacks_is_named_once():
	await _grow(_machine({Idle = "wait"}, []), {clips = {"atk1": "Cut"}})
	combo.press()
	check_near(await until(func(): return combo.get_step() == 0), 0.5, 0.02)
	expect_logged(['"Cut"', "no state or OneShot"])
