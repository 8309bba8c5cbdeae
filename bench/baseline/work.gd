extends RefCounted
## Counts what the baseline asks of the engine, so that the floor can ask the same.

static var slides := 0
static var placings := 0

static var _first_frame := 0
static var _last_frame := 0
static var _scan_frames := 0


static func reset() -> void:
	slides = 0
	placings = 0
	_scan_frames = 0
	_first_frame = Engine.get_physics_frames()


static func note_scan() -> void:
	var frame := Engine.get_physics_frames()
	_scan_frames += int(frame != _last_frame)
	_last_frame = frame


## Readings of every enemy, slides, and placings on the trail.
static func per_frame() -> Vector3:
	return Vector3(_scan_frames, slides, placings) / (_last_frame - _first_frame)
