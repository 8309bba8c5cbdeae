@tool
extends VBoxContainer
## The debugger's Tandem tab. Each list appears once the game has something for it.

signal wishes_changed

const Table := preload("table.gd")

const OUTCOMES: Dictionary[int, String] = {
	TandemHit.OUTCOME_CANCELLED: "Cancelled by the game",
	TandemHit.OUTCOME_DODGED: "Dodged",
	TandemHit.OUTCOME_PARRIED: "Parried",
	TandemHit.OUTCOME_BLOCKED: "Blocked, with {amount} let through",
	TandemHit.OUTCOME_EVADED: "Evaded",
	TandemHit.OUTCOME_DAMAGED: "Damaged for {amount}",
	TandemHit.OUTCOME_KILLED: "Killed with {amount}",
	TandemHit.OUTCOME_HEALED: "Healed by {amount}",
}

var _record := _toggle("Record", "Lists fighters, presses, hits and tick attacks.")
var _draw_in_game := _toggle("Draw in game", "Draws cones, reach, leash, trail and hurtboxes.")
var _status := Label.new()
var _fighters := Table.new(["Fighter", "State", "Target", "Why", "Threat", "Move", "Why this move"])
var _presses := Table.new(["Time", "Attacker", "Press", "In swing", "Window", "Outcome"])
var _hits := Table.new(["Time", "Attacker", "Target", "Move", "Element", "Sent", "Outcome"])
var _attacks := Table.new(["Tick", "Attacker", "Target", "Attack", "Rolls", "Chance", "Outcome"])
var _skipped := 0


func _init() -> void:
	name = "Tandem"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var clear_button := Button.new()
	clear_button.text = "Clear"
	clear_button.pressed.connect(clear)
	var filter := LineEdit.new()
	filter.placeholder_text = "Filter"
	filter.clear_button_enabled = true
	filter.custom_minimum_size.x = 200.0 * EditorInterface.get_editor_scale()
	var bar := HBoxContainer.new()
	for control: Control in [_record, _draw_in_game, clear_button, filter, _status]:
		bar.add_child(control)
	add_child(bar)
	var lists := VBoxContainer.new()
	lists.size_flags_vertical = SIZE_EXPAND_FILL
	_fighters.set_column_expand_ratio(3, 3)
	_fighters.set_column_expand_ratio(4, 2)
	for table: Table in [_fighters, _presses, _hits, _attacks]:
		lists.add_child(table)
		filter.text_changed.connect(table.set_filter)
	add_child(lists)
	clear()


## Whether to record, and whether to draw.
func get_wishes() -> Array:
	return [_record.button_pressed, _draw_in_game.button_pressed]


func clear() -> void:
	_skipped = 0
	for table: Table in [_fighters, _presses, _hits, _attacks]:
		table.keep_rows(0)
	_show_status()


func show_report(report: Dictionary) -> void:
	var fighters: Array = report["fighters"]
	_fighters.keep_rows(fighters.size())
	for index in fighters.size():
		var seen: Dictionary = fighters[index]
		var cells := [seen.name, seen.state, seen.target, seen.reasons[0], seen.threats, seen.move]
		_fighters.set_row(index, cells + [seen.reasons[1]])
	for press: Dictionary in report["presses"]:
		_presses.add_newest(_press_cells(press))
	for hit: Dictionary in report["hits"]:
		_hits.add_newest(_hit_cells(hit))
	for attack: Dictionary in report["attacks"]:
		_attacks.add_newest(_attack_cells(attack))
	_skipped += report["skipped"]
	_show_status()


func _press_cells(press: Dictionary) -> Array:
	var window: PackedFloat64Array = press.window
	return [
		"%.2f s" % press.time,
		press.name,
		"Strong" if press.strong else "Normal",
		"Step %d at %.2f" % [press.step, press.fraction] if press.step else "Idle",
		"%.2f–%.2f" % Array(window) if window else "",
		press.outcome,
	]


func _hit_cells(hit: Dictionary) -> Array:
	var outcome := str(OUTCOMES.get(hit.outcome, "")).format(hit)
	return [
		"%.2f s" % hit.time, hit.attacker, hit.target, hit.move, hit.element, hit.damage, outcome
	]


func _attack_cells(attack: Dictionary) -> Array:
	var cells := [attack.tick, attack.attacker_id, attack.target_id]
	if attack.has("reason"):
		return cells + ["", "", "", "Refused: %s" % attack.reason]
	return (
		cells
		+ [
			("%s %s%s" % [attack.attack_type, attack.spell_id, attack.arrow_id]).strip_edges(),
			"%d against %d" % [attack.attack_roll, attack.defense_roll],
			"%.0f%%" % (attack.hit_chance * 100.0),
			(
				"Hit for %d of at most %d" % [attack.damage, attack.max_hit]
				if attack.hit
				else "Missed"
			),
		]
	)


func _show_status() -> void:
	if not _record.button_pressed:
		_status.text = "Turn Record on to list what the running game's fighters do."
	else:
		_status.text = "%d events came too fast to list." % _skipped if _skipped else ""


## Each is remembered for the project.
func _toggle(title: String, tip: String) -> CheckButton:
	var toggle := CheckButton.new()
	toggle.text = title
	toggle.tooltip_text = tip
	toggle.button_pressed = EditorInterface.get_editor_settings().get_project_metadata(
		"tandem", title, false
	)
	toggle.toggled.connect(_on_toggled.bind(title))
	return toggle


func _on_toggled(is_on: bool, title: String) -> void:
	EditorInterface.get_editor_settings().set_project_metadata("tandem", title, is_on)
	_show_status()
	wishes_changed.emit()
