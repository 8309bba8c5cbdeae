extends Logger
## Keeps what the engine prints during a test.

var complaints = []
var printed = []


func _log_message(message, _is_error):
	printed.append(message.strip_edges())


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	complaints.append(code + rationale)
