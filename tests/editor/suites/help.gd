@tool
extends "res://support/editing.gd"


func test_every_class_has_an_icon_of_its_own():
	var extension = ConfigFile.new()
	extension.load(EXTENSION)
	for type in public_classes():
		var path = "res://addons/tandem/" + extension.get_value("icons", type, "")
		check(ResourceLoader.exists(path) and load(path).get_width() == 16, type)


func test_every_member_is_described_in_the_help():
	# An editor that has yet to cache its own help leaves out an extension's, until that reloads.
	await _help_page("Node")
	GDExtensionManager.reload_extension(EXTENSION)
	await seconds(1.0)
	for type in public_classes():
		var page = await _help_page(type)
		check("no description" not in page, "%s has a gap in its help" % type)
		for member in _members(type):
			var heading = RegEx.create_from_string("●.*%s\\b.*\\n+\\t[^●]" % member)
			check(heading.search(page) != null, "%s.%s has no help" % [type, member])


func test_every_number_in_the_inspector_has_a_range_or_a_list():
	for type in public_classes():
		for info in ClassDB.class_get_property_list(type, true):
			var is_number = info.type in [TYPE_INT, TYPE_FLOAT] and info.name != "seed"
			if is_number and info.usage & PROPERTY_USAGE_EDITOR:
				check(info.hint != PROPERTY_HINT_NONE, "%s.%s has no hint" % [type, info.name])


func _help_page(type):
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	await seconds(0.2)
	var pages = EditorInterface.get_script_editor().find_children(type, "EditorHelp", true, false)
	var text = pages[0].find_children("*", "RichTextLabel", true, false)[0]
	await until(func(): return text.is_finished() and type in text.get_parsed_text(), 60.0)
	return text.get_parsed_text()


## All but the accessors of properties, and what begins with an underscore.
func _members(type):
	var properties = ClassDB.class_get_property_list(type, true)
	var names = Array(ClassDB.class_get_integer_constant_list(type, true))
	var accessors = []
	for info in properties.filter(func(info): return info.type != TYPE_NIL):
		names.append(info.name)
		accessors += ["get_" + info.name, "set_" + info.name]
	for info in (
		ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
	):
		names.append(info.name)
	return names.filter(
		func(member): return not member.begins_with("_") and member not in accessors
	)
