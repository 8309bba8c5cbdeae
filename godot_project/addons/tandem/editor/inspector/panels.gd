@tool
extends EditorInspectorPlugin
## Adds Tandem's panels to the inspector.

signal outdated

const Notice := preload("notice.gd")
const Roles := preload("roles.gd")
const Timeline := preload("timeline.gd")


## Something has changed that a panel may show.
func refresh() -> void:
	outdated.emit()


func _can_handle(object: Object) -> bool:
	return object.get_class().begins_with("Tandem")


func _parse_begin(object: Object) -> void:
	if object is Resource and object.has_method("get_error"):
		var notice := Notice.new(object as Resource)
		_add(notice, notice.refresh)
	if object is TandemWeapon:
		var timeline := Timeline.new(object as TandemWeapon)
		_add(timeline, timeline.refresh)


func _parse_property(
	object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	if object is TandemRig and property == "clips":
		var roles := Roles.new(object as TandemRig)
		_add(roles, roles.refresh)
	return false


func _add(panel: Control, on_change: Callable) -> void:
	panel.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	panel.ready.connect(on_change)
	outdated.connect(on_change)
	add_custom_control(panel)
