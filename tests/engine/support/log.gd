extends Logger
## Keeps what the engine prints during a test.

var complaints = []
var printed = []

## Any thread may print.
var _mutex = Mutex.new()


func _log_message(message, _is_error):
	_mutex.lock()
	printed.append(message.strip_edges())
	_mutex.unlock()


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	_mutex.lock()
	complaints.append(code + rationale)
	_mutex.unlock()
