class_name Player
extends CharacterBody3D
## One script for every platform. Each line that names `_combo` is an edit from the migration page.

signal state_changed(state: PlayerState)

enum PlayerState { IDLE, WALKING, RUNNING, ATTACKING, DODGING, DAMAGED, DOWN, CUTSCENE = 8 }
enum ComboQueue { NONE, NORMAL }

const COMBO_BRIDGE := "res://scripts/tandem/combo_bridge.gd"
const MODEL := "res://assets/player/animations/saber_m.glb"

var current_state := PlayerState.IDLE
var player_rotation := 0.0
var combo_state := 0
var animation_player: AnimationPlayer
## The values of every projectile so far.
var shots := []

var _targeted_enemies := []
var _queued_combo := ComboQueue.NONE
var _combo_fumbled := false
var _is_special_attack := false
var _current_attack_element := "fire"
var _current_attack_element_level := 2
var _anim_prefix := "pmsa"
var _own_fraction := 0.0
var _combo: Node


func _ready() -> void:
	add_to_group("player")
	if ResourceLoader.exists(MODEL):
		var model = load(MODEL).instantiate()
		add_child(model)
		animation_player = model.get_node("AnimationPlayer")
		animation_player.animation_finished.connect(_on_animation_finished)
	if ResourceLoader.exists(COMBO_BRIDGE):
		_combo = load(COMBO_BRIDGE).new()
		_combo.read_weapon_type = _get_equipped_weapon_type
		_combo.read_figures = _get_attack_damage
		_combo.fire_projectile = _fire_projectile
		_combo.swing_started.connect(_on_swing_started)
		add_child(_combo)


func _physics_process(delta: float) -> void:
	move_and_slide()
	if current_state == PlayerState.ATTACKING:
		_handle_attack_state(delta)


func transition_to(new_state: PlayerState) -> void:
	if _combo:
		_combo.state_changing(new_state)
	current_state = new_state
	state_changed.emit(new_state)
	_own_fraction = 0.0
	if new_state == PlayerState.IDLE:
		play_animation("pmsa_wait")


func play_animation(clip: String) -> void:
	if animation_player and animation_player.has_animation(clip):
		animation_player.play(clip)


func cast_technique() -> void:
	transition_to(PlayerState.ATTACKING)
	combo_state = 0


func reticle() -> Array:
	var config = CombatManager.get_weapon_type_config(_get_equipped_weapon_type())
	var enemies = get_tree().get_nodes_in_group("enemies")
	return ConeTargeting.scan_enemies(enemies, position + Vector3.UP, player_rotation, config)


func _start_attack() -> void:
	if _combo:
		_combo.attack_pressed()
		return
	if current_state != PlayerState.ATTACKING:
		combo_state = 1
		transition_to(PlayerState.ATTACKING)
	elif _attack_frac() < CombatManager.get_combo_timing(0, combo_state).get("just_start", 2.0):
		_combo_fumbled = true
	elif not _combo_fumbled:
		_queued_combo = ComboQueue.NORMAL


func _start_strong_attack() -> void:
	if _combo:
		_combo.attack_pressed(true, _current_attack_element, _current_attack_element_level)
		return
	_start_attack()


func _attack_frac() -> float:
	if _combo and combo_state > 0:
		return _combo.get_fraction()
	return _own_fraction


func _handle_attack_state(delta: float) -> void:
	if _combo and combo_state > 0:
		velocity = Vector3(0, velocity.y, 0)
		return
	_own_fraction += delta / 0.5
	if _own_fraction >= 1.0:
		_attack_step_finished()


func _attack_step_finished() -> void:
	if _combo and combo_state > 0:
		return
	for enemy in reticle().slice(0, mini(combo_state, 1)):
		enemy.hurtbox.take_hit(_get_attack_damage().damage, Vector3.ZERO)
	combo_state = combo_state + 1 if _queued_combo == ComboQueue.NORMAL else 0
	_queued_combo = ComboQueue.NONE
	_combo_fumbled = false
	transition_to(PlayerState.ATTACKING if combo_state > 0 else PlayerState.IDLE)


func _on_swing_started(step: int, _strong: bool) -> void:
	_play_and_track_attack(_anim_prefix + "_atk%d" % step)


func _play_and_track_attack(clip: String) -> void:
	play_animation(clip)


func _on_animation_finished(_clip: String) -> void:
	if current_state == PlayerState.ATTACKING:
		_attack_step_finished()


func _get_equipped_weapon_type() -> int:
	return CharacterManager.active.weapon_type if CharacterManager.active else 0


func _get_attack_damage() -> Dictionary:
	return CombatManager.calculate_attack_damage(combo_state, _is_special_attack)


func _fire_projectile(values: Dictionary) -> void:
	shots.append(values)
