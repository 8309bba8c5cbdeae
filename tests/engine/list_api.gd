extends SceneTree
## Writes the public API, a member a line, to the file that is named after --.

const TYPED_PARTS = [PROPERTY_HINT_ARRAY_TYPE, PROPERTY_HINT_DICTIONARY_TYPE]


func _initialize():
	var lines = []
	for name in ClassDB.get_class_list():
		if name.begins_with("Tandem") and ClassDB.class_get_api_type(name) == ClassDB.API_EXTENSION:
			lines += _members_of(name).map(func(member): return "%s %s" % [name, member])
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("tandem/"):
			var value = ProjectSettings.property_get_revert(setting.name)
			lines.append("setting %s = %s" % [setting.name, _spelt(value)])
	lines.sort()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_line("\n".join(lines))
	quit()


func _members_of(name):
	var members = ["class extends " + ClassDB.get_parent_class(name)]
	var sample = ClassDB.instantiate(name) if ClassDB.can_instantiate(name) else null
	var accessors = []
	for constant in ClassDB.class_get_integer_constant_list(name, true):
		members.append(
			"const %s = %d" % [constant, ClassDB.class_get_integer_constant(name, constant)]
		)
	for property in ClassDB.class_get_property_list(name, true).filter(_is_public):
		if not property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			accessors.append(ClassDB.class_get_property_getter(name, property.name))
			accessors.append(ClassDB.class_get_property_setter(name, property.name))
			members.append("var %s = %s" % [_declared(property), _spelt(sample.get(property.name))])
	for each in ClassDB.class_get_signal_list(name, true).filter(_is_public):
		members.append("signal " + _signature(each))
	for method in ClassDB.class_get_method_list(name, true).filter(_is_public):
		var kind = "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		if method.name not in accessors:
			members.append("%s %s -> %s" % [kind, _signature(method), _type(method["return"])])
	if sample is Node:
		sample.free()
	return members


func _is_public(member):
	return not member.name.begins_with("_")


func _signature(method):
	var parameters = method.args.map(_declared)
	var defaults = method.default_args
	for index in defaults.size():
		parameters[index - defaults.size()] += " = " + _spelt(defaults[index])
	return "%s(%s)" % [method.name, ", ".join(parameters)]


func _declared(info):
	return "%s: %s" % [info.name, _type(info)]


func _type(info):
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_OBJECT and info.class_name:
		return info.class_name
	return type_string(info.type) + ("[%s]" % info.hint_string if info.hint in TYPED_PARTS else "")


func _spelt(value):
	return var_to_str(value).replace("\n", "")
