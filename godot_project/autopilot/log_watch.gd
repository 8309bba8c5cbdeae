extends Logger
## Reads the log as it is written, so that an oracle or an engine error decides the exit code.

## Jolt warns of this when its threads are short of processor time, and then goes on.
const BUSY_JOLT := "Waiting for jobs to become available"

var saw_first_hit := false
var saw_trouble := false


func _log_message(message: String, _is_error: bool) -> void:
	saw_first_hit = saw_first_hit or message.begins_with("[sanity] companion-combat: first hit")
	saw_trouble = saw_trouble or message.begins_with("[sanity] FAIL:")


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	saw_trouble = saw_trouble or BUSY_JOLT not in code + rationale
