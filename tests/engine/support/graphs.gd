extends RefCounted
## AnimationTree graphs of the shapes that games use, over clips that can be told apart by the pose.

const CLIPS = {wait = 1.0, atk1 = 0.6, atk2 = 0.5, atk3 = 0.4, hurt = 0.3, die = 0.3, recover = 0.2}
const ATTACKS = ["atk1", "atk2", "atk3"]
const ON_REQUEST = {xfade_time = 0.05}
const AT_ONCE = {advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO}
const AT_END = {
	advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO,
	switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END,
	xfade_time = 0.05
}


## Each clip keeps the spine at an x of its own, and raises it from 0 to 1.
static func library():
	var clips = AnimationLibrary.new()
	for name in CLIPS:
		var clip = Animation.new()
		var at = Vector3(CLIPS.keys().find(name) + 1, 0, 0)
		clip.length = CLIPS[name]
		clip.loop_mode = Animation.LOOP_LINEAR if name == "wait" else Animation.LOOP_NONE
		clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Armature/Skeleton3D:Spine")
		clip.position_track_insert_key(0, 0.0, at)
		clip.position_track_insert_key(0, clip.length, at + Vector3.UP)
		clips.add_animation(name, clip)
	return clips


## The clip that the model is posed by, alone.
static func shown(model):
	var x = model.get_node("Armature/Skeleton3D").get_bone_pose_position(1).x
	var is_one_clip = x > 0.5 and absf(x - roundf(x)) < 0.01
	return str(CLIPS.keys()[roundi(x) - 1]) if is_one_clip else "%.2f" % x


static func leaf(clip):
	var node = AnimationNodeAnimation.new()
	node.animation = clip
	return node


## A state for each clip, and one for each entry of `nodes`. A link is [from, to, properties].
static func machine(clips, links, nodes = {}, type = 0):
	var made = AnimationNodeStateMachine.new()
	made.state_machine_type = type
	for clip in clips:
		made.add_node(clip, leaf(clip))
	for name in nodes:
		made.add_node(name, nodes[name])
	for link in links:
		var transition = AnimationNodeStateMachineTransition.new()
		for key in link[2]:
			transition.set(key, link[2][key])
		made.add_transition(link[0], link[1], transition)
	return made


## Each entry is [node, the names of its inputs' sources...]. The last feeds the output.
static func blend_tree(entries):
	var made = AnimationNodeBlendTree.new()
	for name in entries:
		made.add_node(name, entries[name][0])
		for port in entries[name].size() - 1:
			made.connect_node(name, port, entries[name][port + 1])
	made.connect_node("output", 0, entries.keys().back())
	return made


static func flat(links = []):
	return machine(["wait", "hurt", "die"] + ATTACKS, [["Start", "wait", AT_ONCE]] + links)


static func chain():
	return [["atk1", "atk2", ON_REQUEST], ["atk2", "atk3", ON_REQUEST]]


static func exits(to, how):
	return ATTACKS.map(func(attack): return [attack, to, how])


## The attacks are in an inner machine of that type. With `ends`, it hands back by itself.
static func inner(type, ends):
	var ways_out = exits("End", AT_END if ends else ON_REQUEST)
	# Godot allows a grouped machine only one transition to its End.
	var links = [["Start", "atk1", AT_ONCE]] + chain() + ways_out.slice(2 if type == 2 else 0)
	return around(machine(ATTACKS, links, {}, type), AT_END if ends else ON_REQUEST)


static func around(melee, exit):
	var links = [["Start", "wait", AT_ONCE], ["wait", "Melee", ON_REQUEST], ["Melee", "wait", exit]]
	return machine(["wait", "hurt", "die"], links, {Melee = melee})


## One OneShot, fed by a Transition whose inputs have those names.
static func one_shot_with_choice(inputs):
	var choice = AnimationNodeTransition.new()
	var entries = {Idle = [leaf("wait")]}
	for index in inputs.size():
		choice.add_input(inputs[index])
		entries[ATTACKS[index]] = [leaf(ATTACKS[index])]
	entries.Pick = [choice] + ATTACKS
	entries.Attack = [AnimationNodeOneShot.new(), "Idle", "Pick"]
	return blend_tree(entries)


static func one_shot_with_machine():
	var moves = machine(ATTACKS, [["Start", "atk1", AT_ONCE]] + exits("End", AT_END), {}, 1)
	var shot = [AnimationNodeOneShot.new(), "Idle", "Moves"]
	return blend_tree({Idle = [leaf("wait")], Moves = [moves], Attack = shot})


static func all():
	var entry = [["wait", "atk1", ON_REQUEST]]
	var deep = machine([], [["Start", "Sword", AT_ONCE]], {Sword = machine(ATTACKS, [], {}, 1)}, 1)
	var paced = {Moves = [flat()], Pace = [AnimationNodeTimeScale.new(), "Moves"]}
	return {
		"no transitions": flat(),
		"transitions on request": flat(entry + chain() + exits("wait", ON_REQUEST)),
		"automatic exits": flat(entry + chain() + exits("wait", AT_END)),
		"inner root machine": inner(0, false),
		"nested": inner(1, false),
		"nested, ending by itself": inner(1, true),
		"nested twice": around(deep, ON_REQUEST),
		"grouped": inner(2, false),
		"grouped, ending by itself": inner(2, true),
		"machine in a blend tree": blend_tree(paced),
		"transition with named inputs": one_shot_with_choice(["slash_1", "slash_2", "slash_3"]),
		"transition with default inputs": one_shot_with_choice(["state_0", "state_1", "state_2"]),
		"one shot fed by a machine": one_shot_with_machine(),
	}
