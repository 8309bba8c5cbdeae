@tool
extends "res://support/editing.gd"

const PATIENCE = 60.0


func test_the_tab_lists_a_running_fight_and_the_game_does_nothing_for_it_while_it_is_off():
	var tab = panels("debugger/tab.gd")[0]
	var toggles = tab.find_children("*", "CheckButton", true, false)
	await open_fight()
	EditorInterface.play_custom_scene(FIGHT)
	await until(func(): return _probe_work() == "[0, false]", PATIENCE)
	check_equal(_rows(tab), [])

	for toggle in toggles:
		toggle.button_pressed = true
	for row in [
		"Bran|Attack|[b]Ogre|It is the leader's own target",
		"Goblin|Chase|Victim|It has the most threat|Victim ",
		"|Player|Normal|Idle||Started the combo",
		"|Player|Normal|Step 1 at 0.00|0.55–1.00|Fumbled: before the chain window",
		"|Ignored: this swing was fumbled",
		"|[b]Ogre|atk1||",
		"||Player|||7|Dodged",
		"|hero|nobody||||Refused: invalid_target",
		"|hero|imp|melee|768 against 640|58%|",
	]:
		await until(func(): return _rows(tab).any(func(shown): return row in shown), PATIENCE)
	await until(func(): return _probe_work() == "[5, true]", PATIENCE)
	tab.find_children("*", "LineEdit", true, false)[0].text_changed.emit("own target")
	check_equal(_rows(tab).size(), 1)

	for toggle in toggles:
		toggle.button_pressed = false
	await until(func(): return _probe_work() == "[0, false]", PATIENCE)
	EditorInterface.stop_playing_scene()


func test_an_edit_to_a_weapon_in_the_scene_reaches_the_running_game():
	var sword = (await open_fight()).get_node("Player/Combo").weapon
	var reach = func(): return FileAccess.get_file_as_string("res://reach.txt")
	write("res://reach.txt", "")
	EditorInterface.play_custom_scene(FIGHT)
	await until(func(): return reach.call() == "3.0", PATIENCE)
	var edit = load(EDITOR + "weapon_edit.gd").new(sword)
	sword.hit_h_dist = 6.0
	edit.commit("Lengthen the sword")
	await until(func(): return reach.call() == "6.0", PATIENCE)
	EditorInterface.stop_playing_scene()


func _probe_work():
	return FileAccess.get_file_as_string("res://probe_work.txt")


func _rows(tab):
	var rows = []
	for table in tab.find_children("*", "Tree", true, false):
		for item in table.get_root().get_children().filter(func(row): return row.visible):
			rows.append("|".join(range(table.columns).map(item.get_text)))
	return rows
