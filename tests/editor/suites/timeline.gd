@tool
extends "res://support/editing.gd"


func test_each_step_is_shown_in_fractions_and_in_seconds_of_its_wielders_clip():
	var fight = await open_fight()
	var rig = fight.get_node("Player/Rig")
	var player = fight.find_children("*", "AnimationPlayer")[0]
	var clip = player.get_animation_list()[0]
	var trim = player.get_animation(clip).length - 0.2
	rig.clips = {"atk1": with(TandemClip.new(), {clip_name = clip, speed = 0.1, trim_end = trim})}
	await inspect(fight.get_node("Player/Combo").weapon)
	var tracks = panels("inspector/step_track.gd")
	var captions = [
		"Step 1 · 2.00 s · " + clip, "Chain 0.55–1.00 · 1.10–2.00 s", "Hit 0.40 · 0.80 s"
	]
	check_equal([tracks.size(), Array(tracks[0].get_captions())], [3, captions])
	check("nothing chains" in tracks[2].get_captions()[1])
	await inspect(with(TandemWeapon.new(), {preset = "bazooka"}))
	tracks = panels("inspector/step_track.gd")
	check_equal([tracks.size(), tracks[0].get_captions()[2]], [2, "Hit 0.40 · 0.20 s"])


func test_dragging_a_mark_changes_its_step_as_one_step_of_undo():
	var sword = (await open_fight()).get_node("Player/Combo").weapon
	await inspect(sword)
	var track = panels("inspector/step_track.gd")[1]
	_drag(track, "just_start", -0.25)
	_drag(track, "damaging_end", 0.2)
	_drag(track, "damaging_frac", 0.5)
	check_equal(sword.just_start, PackedFloat64Array([0.55, 0.3]))
	check_equal(sword.damaging_end, PackedFloat64Array([0, 0.6, 0]))
	check_equal(sword.damaging_frac, PackedFloat64Array([0.4, 0.6, 0.45]))
	_drag(track, "just_end", -0.2, MOUSE_BUTTON_RIGHT)
	check_equal(sword.just_end, PackedFloat64Array())
	for drag in 3:
		undo()
	check_equal(sword.overrides, {})


func _drag(track, mark, share, ending = MOUSE_BUTTON_LEFT):
	var from = track.get_grip_position(mark)
	var press = {position = from, button_index = MOUSE_BUTTON_LEFT, pressed = true}
	track._gui_input(with(InputEventMouseButton.new(), press))
	for part in [0.5, 1.0]:
		var to = from + Vector2((track.size.x - 12) * share * part, 0)
		track._gui_input(with(InputEventMouseMotion.new(), {position = to}))
	track._gui_input(with(InputEventMouseButton.new(), {button_index = ending}))
