class_name ArenaPlayer
extends CharacterBody3D
## Turns input into steps and presses. The combo node does the timing, the clips and the hits.

const AIM_ASSIST_RANGE := 4.5
const LUNGE_SPEED := 3.0
const TURN_RATE := 14.0
const PUSH_FRICTION := 24.0
const GRAVITY := 30.0

@export var weapons: Array[TandemWeapon] = []
@export var speed := 6.0

var _push := Vector3.ZERO

@onready var combo: TandemCombo3D = $Combo
@onready var health: TandemHealth = $Health
@onready var rig: TandemRig = $Rig
@onready var timing_ring: TandemTimingRing3D = $TimingRing
@onready var _held_weapon: TandemHeldWeapon3D = $HeldWeapon


func _ready() -> void:
	# A capsule meets the nose of a stair steeply.
	floor_max_angle = deg_to_rad(68.0)
	floor_snap_length = 0.3
	health.damaged.connect(_on_damaged)
	health.died.connect(_on_died)
	combo.swing_started.connect(_lunge.unbind(2))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("attack") and can_act():
		_attack(false)
	elif event.is_action_pressed("strong_attack") and can_act():
		_attack(true)
	elif event.is_action_pressed("next_weapon"):
		combo.weapon = weapons[(weapons.find(combo.weapon) + 1) % weapons.size()]
		_held_weapon.model_path = "res://demo/models/%s.glb" % combo.weapon.preset
	elif event.is_action_pressed("toggle_rings"):
		timing_ring.enabled = not timing_ring.enabled


func _physics_process(delta: float) -> void:
	var direction := _stick() if can_act() and combo.get_step() == 0 else Vector3.ZERO
	turn_towards(direction, TURN_RATE * delta)
	if combo.is_frozen():
		return
	velocity = direction * speed + _push + Vector3.UP * minf(velocity.y - GRAVITY * delta, 0.0)
	_push = _push.move_toward(Vector3.ZERO, PUSH_FRICTION * delta)
	move_and_slide()


func turn_towards(direction: Vector3, share := 1.0) -> void:
	if not direction.is_zero_approx():
		rotation.y = lerp_angle(rotation.y, atan2(direction.x, direction.z), share)


func offset_to(other: Node3D) -> Vector3:
	return (other.global_position - global_position).slide(Vector3.UP)


func can_act() -> bool:
	return health.is_alive() and not health.is_staggered()


func nearest_enemy() -> ArenaEnemy:
	var nearest: ArenaEnemy = null
	for enemy: ArenaEnemy in get_tree().get_nodes_in_group("enemies"):
		var is_nearer := nearest == null or offset_to(enemy).length() < offset_to(nearest).length()
		if is_nearer and enemy.health.is_alive():
			nearest = enemy
	return nearest


func _stick() -> Vector3:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var camera_yaw := get_viewport().get_camera_3d().global_rotation.y
	return Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, camera_yaw)


## The first step turns freely, and a later one as far as its weapon lets it.
func _attack(strong: bool) -> void:
	var aim := _aim()
	if combo.get_step() == 0:
		turn_towards(aim)
	combo.press(strong, aim)


## At the reticle, else at a close enemy, else where the stick points.
func _aim() -> Vector3:
	var targets := combo.get_reticle_targets()
	var enemy: Node3D = targets[0] if targets else nearest_enemy()
	var is_close := enemy and position.distance_to(enemy.position) < AIM_ASSIST_RANGE
	return offset_to(enemy) if is_close else _stick()


func _lunge() -> void:
	_push = basis.z * LUNGE_SPEED


func _on_damaged(_amount: int, _critical: bool, hit: TandemHit) -> void:
	combo.interrupt()
	rig.play("hurt")
	_push = hit.knockback


func _on_died() -> void:
	combo.interrupt()
	rig.play("die", true)
