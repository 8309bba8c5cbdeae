@tool
extends "res://support/suite.gd"
## A suite that works the editor.

const FIGHT = "res://game/fight.tscn"
const EXTENSION = "res://addons/tandem/tandem.gdextension"
const EDITOR = "res://addons/tandem/editor/"


func _exit_tree():
	EditorInterface.inspect_object(null)
	EditorInterface.close_scene.call_deferred()


## The fight's root, as it is on the disk.
func open_fight():
	EditorInterface.open_scene_from_path(FIGHT)
	await seconds(0.3)
	return EditorInterface.get_edited_scene_root()


func undo():
	var keys = {keycode = KEY_Z, command_or_control_autoremap = true, pressed = true}
	get_tree().root.push_input(with(InputEventKey.new(), keys))


## The nodes in the editor that have one of the addon's scripts.
func panels(script):
	var all = get_tree().root.find_children("*", "", true, false)
	return all.filter(func(node): return node.get_script() == load(EDITOR + script))


func inspect(object):
	EditorInterface.inspect_object(object)
	await seconds(0.3)


func property_of(object, property):
	return object.get_property_list().filter(func(info): return info.name == property)[0]


func choices(object, property):
	return property_of(object, property).hint_string.split(",")


func public_classes():
	var is_ours = func(type): return type.begins_with("Tandem")
	var hidden = ["TandemDataLoader", "TandemDataSaver", "TandemEditorPlugin"]
	return Array(ClassDB.get_class_list()).filter(is_ours).filter(
		func(type): return type not in hidden
	)


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
