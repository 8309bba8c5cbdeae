@tool
extends RefCounted
## One edit of a weapon or of its moves. It changes them as it goes, and ends as one step of undo.

var weapon: TandemWeapon

## Each resource's properties, as they were.
var _before: Dictionary[Resource, Dictionary] = {}
var _unarmed: Node


## A `fighter` that has no weapon resource gets one, with the values that it had.
func _init(edited: TandemWeapon, fighter: Node = null) -> void:
	weapon = edited
	if weapon == null:
		weapon = TandemWeapon.new()
		weapon.preset = fighter.call("_get_usual_weapon")
		fighter.set("weapon", weapon)
		_unarmed = fighter
		return
	_before[weapon] = {"moves": weapon.moves.duplicate(), "overrides": weapon.overrides}
	for item: Variant in weapon.moves:
		if item is TandemMove:
			var move: TandemMove = item
			_before[move] = {}
			for property in ClassDB.class_get_property_list(&"TandemMove", true):
				if property.usage & PROPERTY_USAGE_STORAGE:
					_before[move][property.name] = move.get(str(property.name))


func cancel() -> void:
	for resource in _before:
		for property: String in _changes_of(resource):
			resource.set(property, _before[resource][property])
	if _unarmed:
		_unarmed.set("weapon", null)


func commit(title: String) -> void:
	var changed := _before.keys().filter(_changes_of)
	if changed.is_empty() and not (_unarmed and weapon.overrides):
		cancel()
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title)
	if _unarmed:
		history.add_do_property(_unarmed, "weapon", weapon)
		history.add_undo_property(_unarmed, "weapon", null)
	for resource: Resource in changed:
		for property: String in _changes_of(resource):
			history.add_do_property(resource, property, resource.get(property))
			history.add_undo_property(resource, property, _before[resource][property])
	cancel()
	history.commit_action()


func _changes_of(resource: Resource) -> Array:
	var before := _before[resource]
	return before.keys().filter(func(key: String) -> bool: return resource.get(key) != before[key])
