extends Node3D
## Shows what each hit does to a character. Put it over the head. A new line pushes up the lines
## that are near it, its neighbours' too, so that none overlap.

const GROUP := &"_tandem_damage_numbers"
const LINE := Vector2(1.0, 0.34)
const LIFETIME := 0.9
const MOST_LINES := 5

## Unset, the `TandemHealth` beside it.
@export var health: TandemHealth
@export var color := Color.WHITE


func _ready() -> void:
	if health == null:
		health = get_parent().find_children("*", "TandemHealth", false, false).pop_front()
	if health:
		health.damaged.connect(_on_damaged)
		health.healed.connect(
			func(amount: int) -> void: show_text("+%d" % amount, Color.PALE_GREEN)
		)
		health.evaded.connect(show_text.bind("Miss", Color.LIGHT_GRAY).unbind(1))
		health.dodged.connect(show_text.bind("Dodge", Color.LIGHT_SKY_BLUE).unbind(1))
		health.parried.connect(show_text.bind("Parry", Color.GOLD).unbind(1))


func show_text(text: String, tint: Color) -> void:
	if not is_inside_tree():
		return
	if get_child_count() >= MOST_LINES:
		get_child(0).free()
	_clear_line_at(global_position)
	var label := Label3D.new()
	label.text = text
	label.modulate = tint
	label.font_size = 64
	label.outline_size = 20
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.top_level = true
	label.position = global_position
	label.add_to_group(GROUP)
	add_child(label)
	var fading := label.create_tween()
	fading.tween_property(label, "scale", Vector3.ONE, 0.1).from(Vector3.ONE * 0.4)
	fading.tween_property(label, "scale", Vector3.ONE * 0.1, 0.1).set_delay(LIFETIME)
	fading.tween_callback(label.queue_free)


func _on_damaged(amount: int, critical: bool, hit: TandemHit) -> void:
	var is_blocked := hit.outcome == TandemHit.OUTCOME_BLOCKED
	show_text(str(amount), Color.GRAY if is_blocked else Color.GOLD if critical else color)


## Lines are compared as the camera sees them, lowest first.
func _clear_line_at(place: Vector3) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	var view := camera.global_transform
	var depth := maxf(-(place * view).z, 0.1)
	var on_screen := func(point: Vector3) -> Vector2:
		var seen := point * view
		return Vector2(seen.x, seen.y) * depth / maxf(-seen.z, 0.1)
	var labels := get_tree().get_nodes_in_group(GROUP)
	labels.sort_custom(
		func(a: Node3D, b: Node3D) -> bool:
			return on_screen.call(a.position).y < on_screen.call(b.position).y
	)
	var taken: Array[Vector2] = [on_screen.call(place)]
	for label: Node3D in labels:
		var spot: Vector2 = on_screen.call(label.position)
		var start := spot.y
		for other in taken:
			if absf(spot.x - other.x) < LINE.x and absf(spot.y - other.y) < LINE.y - 0.001:
				spot.y = other.y + LINE.y
		label.position += view.basis.y * (spot.y - start) * -(label.position * view).z / depth
		taken.append(spot)
		taken.sort_custom(func(a: Vector2, b: Vector2) -> bool: return a.y < b.y)
