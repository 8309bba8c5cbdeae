extends Node3D
## Saves in mid-fight and plays on, a step a frame. Then restores, replays it all in one frame as a
## rollback library would, and compares the two.

## With the fault, or with "" if there was none.
signal finished(fault: String)

const STEP := 1.0 / 60.0
const SAVE_AT := 75
const END_AT := 420

var _frame := 0
var _saved: Array[PackedByteArray] = []
var _story: Array[String] = []

@onready var _combo: TandemCombo3D = $Hero/Combo
@onready var _parts: Array[Node] = [_combo, $Kai, $Near/Health, $Far/Health]


func _ready() -> void:
	for health: TandemHealth in _parts.slice(2):
		health.damaged.connect(_on_damaged)


func _physics_process(_delta: float) -> void:
	_step()
	if _frame == SAVE_AT:
		_saved = _save()
		_story.clear()
	elif _frame == END_AT:
		set_physics_process(false)
		finished.emit(_replay())


func _step() -> void:
	_frame += 1
	($Far as Node3D).position.x = 4.0 * sin(_frame * STEP)
	if _frame % 25 == 0:
		_combo.press()
	for part in _parts:
		part.call("advance", STEP)


func _save() -> Array[PackedByteArray]:
	var states: Array[PackedByteArray] = []
	for part in _parts:
		states.append(part.call("save_state"))
	return states


func _replay() -> String:
	var ending := [_save(), _story.duplicate()]
	if _story.size() < 5:
		return "snapshot: there was hardly a fight to replay"
	_frame = SAVE_AT
	_story.clear()
	for index in _parts.size():
		_parts[index].call("load_state", _saved[index])
	while _frame < END_AT:
		_step()
	if [_save(), _story] != ending:
		return "snapshot: the replay differs"
	print("[sanity] snapshot: replay matches")
	return ""


func _on_damaged(amount: int, critical: bool, hit: TandemHit) -> void:
	_story.append("%d: %s deals %d, %s" % [_frame, hit.attacker.name, amount, critical])
