extends Logger
## Counts errors, because GDScript carries on in the caller after one and would exit with 0.

var count := 0


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	_code: String,
	_rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	count += 1
