@tool
extends "res://support/editing.gd"


func test_a_rebuild_of_the_library_loses_no_unsaved_edit_and_no_tool():
	var fight = await open_fight()
	var combo = with(
		fight.get_node("Player/Combo"), {attack = 77, facing_node = fight.get_node("Player")}
	)
	var sword = with(combo.weapon, {hit_h_dist = 2.4, just_start = [0.1]})
	var profile = with(TandemCompanionProfile.new(), {id = "kai", class_id = "fomar"})
	var file = with(TandemData.new(), {text = "()"})
	await inspect(sword)
	var before = _saved(fight)

	_replace_library()
	check_equal(GDExtensionManager.reload_extension(EXTENSION), GDExtensionManager.LOAD_STATUS_OK)
	await seconds(1.0)

	check_equal(_saved(fight), before)
	check_equal(
		[combo.get("attack"), sword.get("hit_h_dist"), sword.get("hit_v_dist")], [77, 2.4, 1.0]
	)
	check_equal([profile.get("class_id"), file.get("text")], ["fomar", "()"])
	check("maul" in choices(sword, "preset"))
	check(
		(
			"maul"
			in (
				ResourceLoader
				. load("res://tandem_data/weapons.ron", "", ResourceLoader.CACHE_MODE_IGNORE)
				. text
			)
		)
	)
	check_equal([panels("plugin.gd").size(), panels("debugger/tab.gd").size()], [1, 1])
	check_equal(combo.get_gizmos().filter(func(gizmo): return gizmo.get_plugin() != null).size(), 1)
	check_equal(panels("inspector/step_track.gd").size(), 3)


## With a new file, as a build leaves it.
func _replace_library():
	var folder = EXTENSION.get_base_dir().path_join("bin")
	for file in DirAccess.get_files_at(folder):
		if ".editor." in file and not file.begins_with("~"):
			var path = folder.path_join(file)
			DirAccess.copy_absolute(path, path + ".partial")
			DirAccess.rename_absolute(path + ".partial", path)


func _saved(fight):
	var scene = PackedScene.new()
	scene.pack(fight)
	ResourceSaver.save(scene, "user://fight.tscn")
	return FileAccess.get_file_as_string("user://fight.tscn")
