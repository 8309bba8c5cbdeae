extends RefCounted
## A keyboard and a gamepad's stick. Their events go through the input map, as a player's do.


## Presses and releases the key that is bound to an action.
func tap(action: StringName) -> void:
	for pressed: bool in [true, false]:
		var key: InputEventKey = InputMap.action_get_events(action)[0].duplicate()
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
