@tool
extends RefCounted
## One drag on a weapon. It changes the weapon as it goes, and ends as one step of undo.

var weapon: TandemWeapon

var _before: Dictionary
var _unarmed: Node


## A `fighter` that has no weapon resource gets one, with the figures that it had.
func _init(edited: TandemWeapon, fighter: Node = null) -> void:
	weapon = edited
	if weapon == null:
		weapon = TandemWeapon.new()
		weapon.preset = fighter.call("_get_usual_weapon")
		fighter.set("weapon", weapon)
		_unarmed = fighter
	_before = weapon.overrides


func cancel() -> void:
	weapon.overrides = _before
	if _unarmed:
		_unarmed.set("weapon", null)


func commit(title: String) -> void:
	var after := weapon.overrides
	cancel()
	if after == _before:
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title)
	if _unarmed:
		weapon.overrides = after
		history.add_do_property(_unarmed, "weapon", weapon)
		history.add_undo_property(_unarmed, "weapon", null)
	else:
		history.add_do_property(weapon, "overrides", after)
		history.add_undo_property(weapon, "overrides", _before)
	history.commit_action()
