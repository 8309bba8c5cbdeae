extends Node
## Fumbles one swing, then chains the next.

## `fault` is empty if all went as it should.
signal finished(fault: String)

const Controls := preload("res://autopilot/controls.gd")

## Fractions of the swing, well to either side of any weapon's threshold.
const EARLY := 0.15
const LATE := 0.75

var _combo: TandemCombo3D
var _controls: Controls


func _init(combo: TandemCombo3D, controls: Controls) -> void:
	_combo = combo
	_controls = controls


func _ready() -> void:
	await get_tree().physics_frame
	var fault: String = await _fumble()
	finished.emit(fault if fault else await _chain())


func _fumble() -> String:
	_controls.tap("attack")
	await _press_at(EARLY)
	if not _combo.is_fumbled() or _combo.is_queued():
		return "an early press did not fumble"
	_checkpoint("early press fumbled")
	await _press_at(LATE)
	if _combo.is_queued():
		return "a press after a fumble was queued"
	_checkpoint("press in the window ignored")
	if await _step_after(1) != 0:
		return "a fumbled swing chained"
	_checkpoint("fumbled swing broke to idle")
	return ""


func _chain() -> String:
	_controls.tap("attack")
	await _press_at(LATE)
	if not _combo.is_queued():
		return "a press in the window was not queued"
	if await _step_after(1) != 2:
		return "the queued step did not fire"
	_checkpoint("clean press fired step 2")
	await _step_after(2)
	return ""


func _press_at(fraction: float) -> void:
	while _combo.get_step() > 0 and _combo.get_fraction() < fraction:
		await get_tree().physics_frame
	_controls.tap("attack")


func _step_after(step: int) -> int:
	while _combo.get_step() == step:
		await get_tree().physics_frame
	return _combo.get_step()


func _checkpoint(what: String) -> void:
	print("[sanity] checkpoint: combo probe " + what)
