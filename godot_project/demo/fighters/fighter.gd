class_name ArenaFighter
extends CharacterBody3D
## What the player and the enemies share: walking, and being hit. The rig animates both by itself.

const HIT_EFFECT := preload("res://demo/effects/hit_effect.tscn")
const TURN_RATE := 14.0
const PUSH_FRICTION := 24.0
const GRAVITY := 30.0

@export var speed := 4.0
## If false, hits neither interrupt nor push it.
@export var flinches := true

var _push := Vector3.ZERO

@onready var combo: TandemCombo3D = $Combo
@onready var health: TandemHealth = $Health
@onready var hurtbox: TandemHurtbox3D = $Hurtbox
@onready var rig: TandemRig = $Rig


func _ready() -> void:
	# A capsule meets the nose of a stair steeply.
	floor_max_angle = deg_to_rad(68.0)
	floor_snap_length = 0.3
	health.damaged.connect(_on_damaged)
	health.evaded.connect(_on_evaded)
	health.died.connect(_on_died)


func can_act() -> bool:
	return health.is_alive() and not (flinches and health.is_staggered())


## Call once a physics frame. A swing roots the fighter.
func walk(direction: Vector3, delta: float) -> void:
	if not can_act() or combo.get_step() > 0:
		direction = Vector3.ZERO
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


func _on_damaged(amount: int, critical: bool, hit: TandemHit) -> void:
	var color := Color.WHITE
	if self is ArenaPlayer:
		color = Color.TOMATO
	elif hit.attacker is TandemCompanion3D:
		color = Color.ORANGE
	_spawn_effect(hit).show_damage(amount, critical, color)
	if flinches:
		combo.interrupt()
		rig.play("hurt")
		_push = hit.knockback


func _on_evaded(hit: TandemHit) -> void:
	_spawn_effect(hit).show_text("Miss", Color.LIGHT_GRAY)


func _on_died() -> void:
	combo.interrupt()
	rig.play("die", true)
	collision_layer = 0
	collision_mask = 1


func _spawn_effect(hit: TandemHit) -> ArenaHitEffect:
	var effect: ArenaHitEffect = HIT_EFFECT.instantiate()
	add_sibling(effect)
	effect.global_position = hit.position
	return effect
