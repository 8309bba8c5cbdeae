@tool
extends VBoxContainer
## A weapon's steps, each as long as the clip that its wielder plays for it.

const Scene := preload("../scene.gd")
const StepTrack := preload("step_track.gd")

var _weapon: TandemWeapon


func _init(weapon: TandemWeapon) -> void:
	_weapon = weapon


func refresh() -> void:
	var steps := _weapon._get_marks().size()
	while get_child_count() < steps:
		add_child(StepTrack.new(_weapon, get_child_count() + 1))
	while get_child_count() > steps:
		get_child(-1).free()
	var wielder := Scene.wielder_of(_weapon)
	var rig: TandemRig = wielder.call("_get_rig") if wielder else null
	var roles := rig._get_roles(steps) if rig else {}
	for track: StepTrack in get_children():
		var facts: Dictionary = roles.get("atk%d" % track.step, {})
		var seconds: float = facts.get("seconds", TandemWeapon._get_fallback_seconds())
		var clip: String = facts.get("clip", "no clip" if wielder else "no wielder in this scene")
		track.show_clip(clip, seconds)
