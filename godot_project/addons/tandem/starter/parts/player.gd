extends CharacterBody3D
## A player to start from. It reads keys directly, so that it needs no Input Map: copy it into
## your game and give it your own actions.

const GRAVITY := 30.0
const TURN_RATE := 14.0
const KNOCKBACK_DRAG := 6.0
const AIM_ASSIST_RANGE := 4.0

@export var speed := 6.0
## How long it stays down before it gets up with full health. With 0, it never does.
@export var recover_time := 4.0

var _knockback := Vector3.ZERO
var _down_for := 0.0

@onready var _combo: TandemCombo3D = $TandemCombo3D
@onready var _health: TandemHealth = $TandemHealth
@onready var _model: Node3D = $Model
@onready var _rig: TandemRig = $TandemRig


func _ready() -> void:
	_health.damaged.connect(_on_damaged)
	_health.staggered.connect(_flinch)
	_health.died.connect(_combo.interrupt)
	_health.health_changed.connect(_on_health_changed)


func _unhandled_input(event: InputEvent) -> void:
	if not _can_act():
		return
	if _is_press(event, KEY_SPACE, MOUSE_BUTTON_LEFT, JOY_BUTTON_X):
		_combo.press(false, _aim())
	elif _is_press(event, KEY_E, MOUSE_BUTTON_RIGHT, JOY_BUTTON_Y):
		_combo.press(true, _aim())
	elif _is_press(event, KEY_SHIFT, MOUSE_BUTTON_XBUTTON1, JOY_BUTTON_B):
		_combo.perform("dodge", _stick())
	elif _is_press(event, KEY_R, MOUSE_BUTTON_MIDDLE, JOY_BUTTON_RIGHT_SHOULDER):
		_combo.cycle_lock_on()
	elif _is_press(event, KEY_F, MOUSE_BUTTON_XBUTTON2, JOY_BUTTON_RIGHT_STICK):
		_combo.lock_on = null


func _physics_process(delta: float) -> void:
	if not _health.is_alive() and recover_time > 0.0:
		_down_for += delta
		if _down_for >= recover_time:
			_health.health = _health.max_health
	var is_free := _combo.get_move() == "" and _can_act()
	var wants_guard := _held(KEY_Q) or Input.is_joy_button_pressed(0, JOY_BUTTON_LEFT_SHOULDER)
	_health.guarding = is_free and wants_guard
	var heading := _stick() if is_free else Vector3.ZERO
	var facing := _aim() if _health.guarding else heading
	if facing:
		var yaw := atan2(facing.x, facing.z)
		_model.global_rotation.y = lerp_angle(_model.global_rotation.y, yaw, TURN_RATE * delta)
	var pace := 0.0 if _health.guarding else speed * _health.get_speed_mult()
	var fall := Vector3.UP * (velocity.y - GRAVITY * delta)
	velocity = heading * pace + _combo.get_lunge_velocity() + _knockback + fall
	_knockback *= exp(-KNOCKBACK_DRAG * delta)
	move_and_slide()


func _can_act() -> bool:
	return _health.is_alive() and not _health.is_staggered() and not _health.is_stunned()


func _on_damaged(_amount: int, _critical: bool, hit: TandemHit) -> void:
	if _health.is_staggered():
		_knockback = hit.knockback


func _flinch() -> void:
	_combo.interrupt()
	_rig.play("hurt")


## A loaded game emits only this signal, so it is the one that makes the player fall or get up.
func _on_health_changed(points: int, _max_points: int) -> void:
	_down_for = 0.0
	if points == 0 and _rig.get_role() != "die":
		_rig.play("die", true)
	elif points > 0 and _rig.get_role() == "die":
		_rig.release()


func _stick() -> Vector3:
	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	stick += Vector2(_held(KEY_D) - _held(KEY_A), _held(KEY_S) - _held(KEY_W))
	var camera := get_viewport().get_camera_3d()
	var flat := Vector3(stick.x, 0.0, stick.y).limit_length()
	return flat.rotated(Vector3.UP, camera.global_rotation.y if camera else 0.0)


## At the target that it is locked on to, or the nearest enemy if one is close, or along the stick.
func _aim() -> Vector3:
	if _combo.lock_on:
		return _combo.lock_on.global_position - global_position
	var aim := _stick()
	var least := AIM_ASSIST_RANGE
	for node in get_tree().get_nodes_in_group(_combo.target_group):
		var enemy := node as Node3D
		var is_dead := (
			enemy is TandemEnemy3D and (enemy as TandemEnemy3D).get_state() == TandemEnemy3D.DEAD
		)
		if enemy and not is_dead and global_position.distance_to(enemy.global_position) < least:
			aim = enemy.global_position - global_position
			least = aim.length()
	return aim


static func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))


static func _is_press(event: InputEvent, key: Key, mouse: MouseButton, pad: JoyButton) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	if event is InputEventKey:
		return (event as InputEventKey).physical_keycode == key
	if event is InputEventMouseButton:
		return (event as InputEventMouseButton).button_index == mouse
	return event is InputEventJoypadButton and (event as InputEventJoypadButton).button_index == pad
