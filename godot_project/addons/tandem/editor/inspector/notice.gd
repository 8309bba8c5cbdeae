@tool
extends Label
## Says what is wrong with a resource, or why it has no effect.

var _resource: Resource


func _init(resource: Resource) -> void:
	_resource = resource
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART


func refresh() -> void:
	var folder := TandemData._get_folder()
	var is_assigned := _resource is TandemWeapon or _resource is TandemTactics
	var is_astray := not is_assigned and not _resource.resource_path.begins_with(folder)
	var error: String = _resource.call("get_error")
	text = "To take effect, save this in %s." % folder if error == "" and is_astray else error
	visible = text != ""
	var color := "error_color" if error else "warning_color"
	add_theme_color_override(
		"font_color", EditorInterface.get_editor_theme().get_color(color, "Editor")
	)
