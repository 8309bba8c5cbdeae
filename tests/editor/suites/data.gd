@tool
extends "res://support/editing.gd"

const WEAPONS = "res://tandem_data/weapons.ron"


func test_a_ron_file_is_a_resource_and_its_entries_are_offered():
	check_equal(EditorInterface.get_resource_filesystem().get_file_type(WEAPONS), "TandemData")
	check_equal(load(WEAPONS).text, FileAccess.get_file_as_string(WEAPONS))
	check("maul" in choices(TandemWeapon.new(), "preset"))
	check("bran" in choices(add(TandemCompanion3D.new()), "companion_id"))
	check("imp" in choices(add(TandemTickFighter3D.new()), "npc_id"))
	check("fomar" in choices(TandemCompanionProfile.new(), "class_id"))


func test_a_file_saved_outside_is_read_again_and_a_bad_save_keeps_the_last_good():
	var bran = (await open_fight()).get_node("Bran")
	var file = load(WEAPONS)
	var original = file.text
	var maul = with(TandemWeapon.new(), {preset = "maul"})
	# Godot compares the times of files in whole seconds.
	await seconds(1.1)
	write(WEAPONS, "\ufeff" + original.replace("5", "7").replace("\n", "\r\n"))
	EditorInterface.get_resource_filesystem().scan_sources()
	await until(func(): return maul.hit_h_dist == 7.0 and "7" in file.text)

	write(WEAPONS, original.replace("5", "-1"))
	await until(func(): return bran._get_setup_problems().size() == 1)
	var fault = 'weapons.ron:2: "maul": hit_h_dist: is -1, but must be above 0'
	expect_logged([fault])
	check(fault in bran._get_setup_problems()[0])
	check_equal(maul.hit_h_dist, 7.0)

	file.text = original
	check_equal(ResourceSaver.save(file), OK)
	await until(func(): return maul.hit_h_dist == 5.0 and bran._get_setup_problems().is_empty())


func test_the_inspector_shows_a_fault_before_it_is_saved():
	var file = load(WEAPONS)
	var original = file.text
	file.text = '[(name: "[b]maul", reach: 1)]'
	await inspect(file)
	check(':1: "[b]maul": reach: is not a field' in panels("inspector/notice.gd")[0].text)
	file.text = original
	await inspect(with(TandemCompanionProfile.new(), {id = "new"}))
	check("save this in res://tandem_data/" in panels("inspector/notice.gd")[0].text)


func test_every_property_of_every_resource_survives_saving_and_loading():
	var types = public_classes().filter(
		func(type): return ClassDB.is_parent_class(type, "Resource")
	)
	check(types.size() >= 9)
	for type in types:
		var resource = ClassDB.instantiate(type)
		var values = {}
		for info in ClassDB.class_get_property_list(type, true):
			if info.usage & PROPERTY_USAGE_EDITOR:
				values[info.name] = _other_than(resource.get(info.name), info)
				resource.set(info.name, values[info.name])
		for extension in ["tres", "res"] + (["ron"] if type == "TandemData" else []):
			var path = "user://saved." + extension
			check_equal(ResourceSaver.save(resource, path), OK)
			var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			for property in values:
				var both = [loaded.get(property), values[property]].map(var_to_str)
				check_equal([type, property, both[0]], [type, property, both[1]])


func _other_than(value, info):
	var type = info.type
	if info.class_name == "TandemStatus":
		return with(TandemStatus.new(), {id = "burn"})
	match type:
		TYPE_ARRAY:
			return [with(TandemMove.new(), {id = "cut"})]
		TYPE_BOOL:
			return not value
		TYPE_INT, TYPE_FLOAT:
			return value + 1
		TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_FLOAT64_ARRAY:
			return type_convert([1, 2], type)
	var others = {
		TYPE_STRING: 'é "[b]\n',
		TYPE_COLOR: Color.RED,
		TYPE_DICTIONARY: {"air_rune": 9},
		TYPE_OBJECT: load("res://hero.glb"),
	}
	return others[type]
