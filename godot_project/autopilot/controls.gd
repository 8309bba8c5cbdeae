extends RefCounted
## A keyboard, a mouse and a gamepad's stick, whose events go the way that a player's do.


## Presses and releases the key that is bound to an action.
func tap(action: StringName) -> void:
	var bound: InputEventKey = InputMap.action_get_events(action)[0]
	_tap_event(bound)


## For the starter's player, which reads keys directly.
func tap_key(code: Key) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = code
	_tap_event(key)


func _tap_event(event: InputEventKey) -> void:
	for pressed: bool in [true, false]:
		var key: InputEventKey = event.duplicate()
		key.pressed = pressed
		Input.parse_input_event(key)
	Input.flush_buffered_events()


func tilt_stick(tilt: Vector2) -> void:
	for axis: JoyAxis in [JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y]:
		var motion := InputEventJoypadMotion.new()
		motion.axis = axis
		motion.axis_value = tilt[axis]
		Input.parse_input_event(motion)
	Input.flush_buffered_events()


## Clicks where the camera shows a point of the scene.
func click(viewport: Viewport, point: Vector3) -> void:
	var on_screen := viewport.get_camera_3d().unproject_position(point)
	for pressed: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.position = viewport.get_final_transform() * on_screen
		button.pressed = pressed
		Input.parse_input_event(button)
	Input.flush_buffered_events()
