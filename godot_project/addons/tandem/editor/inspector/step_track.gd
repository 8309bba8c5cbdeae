@tool
extends Control
## One step of a combo: a lane for presses and a lane for the hit, with marks to drag.

enum Row { TITLE, PRESS_LANE, PRESS_TEXT, HIT_LANE, HIT_TEXT, COUNT }

const WeaponEdit := preload("../weapon_edit.gd")

const FUMBLE := Color(0.75, 0.3, 0.3)
const CHAIN := Color(0.25, 0.68, 0.38)
const HIT := Color(1.0, 0.65, 0.15)
const IDLE := Color(0.5, 0.5, 0.5, 0.25)
const TIPS: Dictionary[String, String] = {
	"just_start": "The chain window opens. An earlier press fumbles.",
	"just_end": "The chain window closes. A later press does nothing.",
	"damaging_frac": "The damaging frame.",
	"damaging_end": "The hit window closes. Drag it onto the damaging frame for none.",
}

## From 1.
var step: int

var _weapon: TandemWeapon
var _clip := ""
var _seconds := 0.0
var _dragged := ""
## From the pointer to the mark, so that taking hold of a mark does not move it.
var _grip := 0.0
var _edit: WeaponEdit


func _init(weapon: TandemWeapon, number: int) -> void:
	_weapon = weapon
	step = number
	focus_mode = FOCUS_CLICK
	clip_contents = true
	weapon.changed.connect(queue_redraw)


func show_clip(clip: String, seconds: float) -> void:
	_clip = clip
	_seconds = seconds
	custom_minimum_size.y = _row_height() * (Row.COUNT + 0.3)
	queue_redraw()


## The title, and the figures under each lane.
func get_captions() -> PackedStringArray:
	var marks := _marks()
	var chain := "The last step: nothing chains"
	if marks.has("just_start"):
		chain = "Chain " + _span(marks["just_start"], marks["just_end"])
	var hit := "Hit " + _span(marks["damaging_frac"], marks["damaging_end"])
	return ["Step %d · %.2f s · %s" % [step, _seconds, _clip], chain, hit]


## Where a mark is taken hold of. The two of a lane stay apart, so that either can be.
func get_grip_position(mark: String) -> Vector2:
	var is_closing := mark.ends_with("_end")
	var lane := _lane(Row.PRESS_LANE if mark.begins_with("just") else Row.HIT_LANE, 0.0, 1.0)
	var x := lane.position.x + lane.size.x * _marks()[mark]
	return Vector2(x + _grip_width() * (0.5 if is_closing else -0.5), lane.get_center().y)


func _draw() -> void:
	var marks := _marks()
	if marks.is_empty():
		return
	draw_rect(_lane(Row.PRESS_LANE, 0.0, 1.0), IDLE)
	if marks.has("just_start"):
		_draw_zone(_lane(Row.PRESS_LANE, 0.0, marks["just_start"]), FUMBLE, "fumble")
		_draw_zone(_lane(Row.PRESS_LANE, marks["just_start"], marks["just_end"]), CHAIN, "chain")
	draw_rect(_lane(Row.HIT_LANE, 0.0, 1.0), IDLE)
	draw_rect(_lane(Row.HIT_LANE, marks["damaging_frac"], marks["damaging_end"]), Color(HIT, 0.5))

	var ink := get_theme_color("font_color", "Label")
	for mark in marks:
		var extent := Vector2(_grip_width() - 1.0, _row_height())
		var grip := Rect2(get_grip_position(mark) - extent / 2.0, extent)
		draw_rect(grip, HIT if mark == "damaging_frac" else ink)
	var captions := get_captions()
	for index in captions.size():
		var row: Row = [Row.TITLE, Row.PRESS_TEXT, Row.HIT_TEXT][index]
		_draw_text(_lane(row, 0.0, 1.0), captions[index], ink, HORIZONTAL_ALIGNMENT_LEFT)


func _gui_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	var is_refusal := (
		event.is_action("ui_cancel") or (button and button.button_index == MOUSE_BUTTON_RIGHT)
	)
	if _edit and is_refusal:
		_edit.cancel()
		_edit = null
	elif button and button.button_index == MOUSE_BUTTON_LEFT:
		if button.pressed:
			_take_hold(button.position)
		elif _edit:
			_edit.commit("Move %s of step %d" % [_dragged, step])
			_edit = null
	elif motion and _edit:
		_weapon._move_mark(_dragged, step, _fraction_at(motion.position.x) + _grip)
	elif motion:
		mouse_default_cursor_shape = CURSOR_HSIZE if _mark_at(motion.position) else CURSOR_ARROW


func _get_tooltip(at: Vector2) -> String:
	return TIPS.get(_mark_at(at), "")


func _take_hold(at: Vector2) -> void:
	_dragged = _mark_at(at)
	if _dragged:
		_grip = _marks()[_dragged] - _fraction_at(at.x)
		_edit = WeaponEdit.new(_weapon)


func _mark_at(at: Vector2) -> String:
	var nearest := ""
	var least := _grip_width() * 2.0
	for mark in _marks():
		var offset := (get_grip_position(mark) - at).abs()
		if offset.x < least and offset.y <= _row_height() / 2.0:
			nearest = mark
			least = offset.x
	return nearest


func _marks() -> Dictionary[String, float]:
	var marks: Dictionary[String, float] = {}
	var steps := _weapon._get_marks()
	if step <= steps.size():
		marks.assign(steps[step - 1])
	return marks


func _span(from: float, to: float) -> String:
	if from == to:
		return "%.2f · %.2f s" % [from, from * _seconds]
	return "%.2f–%.2f · %.2f–%.2f s" % [from, to, from * _seconds, to * _seconds]


func _fraction_at(x: float) -> float:
	var whole := _lane(Row.TITLE, 0.0, 1.0)
	return inverse_lerp(whole.position.x, whole.end.x, x)


func _lane(row: Row, from: float, to: float) -> Rect2:
	var width := maxf(size.x - 2.0 * _grip_width(), 1.0)
	var corner := Vector2(_grip_width() + from * width, row * _row_height() + 2.0)
	return Rect2(corner, Vector2((to - from) * width, _row_height() - 4.0))


func _row_height() -> float:
	return get_theme_default_font().get_height(get_theme_default_font_size())


func _grip_width() -> float:
	return 6.0 * EditorInterface.get_editor_scale()


func _draw_zone(zone: Rect2, color: Color, title: String) -> void:
	draw_rect(zone, color)
	if zone.size.x > _row_height() * 3.0:
		_draw_text(zone, title, Color.WHITE, HORIZONTAL_ALIGNMENT_CENTER)


func _draw_text(box: Rect2, text: String, color: Color, alignment: HorizontalAlignment) -> void:
	var font := get_theme_default_font()
	var font_size := get_theme_default_font_size()
	var baseline := box.position + Vector2(0.0, font.get_ascent(font_size) - 2.0)
	draw_string(font, baseline, text, alignment, box.size.x, font_size, color)
