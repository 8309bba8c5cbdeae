extends Node3D
## A game's own enemy. It circles its post, and gets up again a while after dying.

const HEALTH := 150
const DOWN_TIME := 3.0

var hits := 0
var is_alive := true

var _post: Vector3
var _angle := randf() * TAU
var _health := HEALTH
var _down_for := 0.0


func _ready() -> void:
	_post = position
	add_to_group("enemies")


func _physics_process(delta: float) -> void:
	_angle += delta * 0.4
	position = _post + Vector3(sin(_angle), 0.0, cos(_angle)) * 2.0
	if not is_alive:
		_down_for += delta
		if _down_for > DOWN_TIME:
			_health = HEALTH
			_set_alive(true)


func take_hit(damage: int, _knockback: Vector3, _accuracy: int) -> void:
	hits += 1
	_health -= damage
	if _health <= 0:
		_down_for = 0.0
		_set_alive(false)


func _set_alive(alive: bool) -> void:
	is_alive = alive
