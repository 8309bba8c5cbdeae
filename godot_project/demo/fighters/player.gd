class_name ArenaPlayer
extends ArenaFighter
## Turns input into steps and presses. The combo node does the timing, the clips and the hits.

const AIM_ASSIST_RANGE := 4.5
const LUNGE_SPEED := 3.0

@export var weapons: Array[TandemWeapon] = []

@onready var timing_ring: TandemTimingRing3D = $TimingRing
@onready var _held_weapon: TandemHeldWeapon3D = $HeldWeapon


func _ready() -> void:
	super()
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
	walk(_stick(), delta)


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
