extends Node3D
## Walks round its post, with a rest in every lap.

const LAP_RADIUS := 5.0
const SPEED := 3.5

var _post: Vector3
var _clock := randf() * 100.0
var _angle := randf() * TAU


func _ready() -> void:
	_post = position


func _physics_process(delta: float) -> void:
	_clock += delta
	if fmod(_clock, 6.0) < 3.0:
		_angle += delta * SPEED / LAP_RADIUS
	position = _post + Vector3(sin(_angle), 0.0, cos(_angle)) * LAP_RADIUS
	rotation.y = _angle + PI / 2.0
