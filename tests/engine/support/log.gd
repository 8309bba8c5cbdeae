extends Logger
## Keeps what the engine prints during a test.

## Jolt warns of this when its threads are short of processor time, and then goes on.
const BUSY_JOLT = "Waiting for jobs to become available"

var complaints = []
var printed = []

## Any thread may print.
var _mutex = Mutex.new()


func _log_message(message, _is_error):
	_mutex.lock()
	printed.append(message.strip_edges())
	_mutex.unlock()


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	if BUSY_JOLT in code + rationale:
		return
	_mutex.lock()
	complaints.append(code + rationale)
	_mutex.unlock()
