extends Node3D
## Trails the player, turns on request, and shakes when they are hurt.

const FOLLOW_RATE := 6.0
const TURN_SPEED := 2.4

@export var player: ArenaPlayer

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	player.health.damaged.connect(_shake.unbind(3))


func _physics_process(delta: float) -> void:
	position = position.lerp(player.position, FOLLOW_RATE * delta)
	rotate_y(Input.get_axis("camera_right", "camera_left") * TURN_SPEED * delta)


func _shake() -> void:
	_camera.v_offset = 0.2
	(
		create_tween()
		. tween_property(_camera, "v_offset", 0.0, 0.4)
		. set_trans(Tween.TRANS_ELASTIC)
		. set_ease(Tween.EASE_OUT)
	)
