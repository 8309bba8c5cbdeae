extends TandemCombo3D
## Runs the combo of PSZ's player. player.gd loads this script by its path and adds it as a child,
## so that it names no Tandem class and still parses on the web.
##
## The player goes on playing its own clips, on `swing_started`.

const Weapons := preload("weapons.gd")

## Values of the player's `current_state`.
const IDLE := 0
const RUNNING := 2
const ATTACKING := 3
## The weapon types that fire the game's own projectiles.
const RANGED_TYPES := [6, 9, 10, 11, 12]

## `func() -> int`: the type of the equipped weapon.
var read_weapon_type: Callable
## `func() -> Dictionary`: the swing's `damage`, `knockback` and `accuracy`. Called once a swing.
var read_figures: Callable
## `func(values: Dictionary)`: fires a ranged weapon, with what `read_figures` gave.
var fire_projectile: Callable

var _weapon_type := 0
## One for each type, so that a faulty row is reported once and not at every press.
var _weapons: Dictionary[int, TandemWeapon] = {}
var _is_changing_state := false
var _ring := TandemTimingRing3D.new()
var _rig: TandemRig

@onready var _player: Node3D = get_parent()


func _init() -> void:
	add_child(_ring)
	# The player's body never turns, so this node does.
	facing_node = self
	step_started.connect(_begin_step)
	step_queued.connect(_write_fields.unbind(2))
	fumbled.connect(_write_fields)
	striking.connect(_use_games_values)
	turned.connect(_turn_player)
	ended.connect(_end_attack)


func _physics_process(_delta: float) -> void:
	_ring.enabled = DebugConfig.show_combo_timing
	if get_step() > 0:
		global_rotation.y = _player.player_rotation
		if read_weapon_type.call() != _weapon_type:
			_equip(weapon.element, weapon.element_level)


## An attack button. A strong attack carries `element`. Given a `direction`, the step turns the
## player towards it, by up to the row's `turn_limit_deg`.
func attack_pressed(
	strong := false, element := "", element_level := 0, direction := Vector3.ZERO
) -> void:
	# A technique cast is ATTACKING at step 0, and takes no press.
	if get_step() == 0 and _player.current_state > RUNNING:
		return
	if not is_queued():
		_equip(element, element_level)
	_watch_clips()
	global_rotation.y = _player.player_rotation
	press(strong, direction)


## To be called first in the player's `transition_to`. Any state but ATTACKING drops the combo.
func state_changing(new_state: int) -> void:
	if new_state != ATTACKING:
		_is_changing_state = true
		interrupt()
		_is_changing_state = false


func _equip(element: String, element_level: int) -> void:
	_weapon_type = read_weapon_type.call()
	if _weapon_type not in _weapons:
		_weapons[_weapon_type] = TandemWeapon.new()
	var renames := {"damage_end_frac": "damaging_end"}
	weapon = Weapons.of_type(_weapon_type, renames, _weapons[_weapon_type])
	weapon.element = element
	weapon.element_level = element_level


## A swing lasts as long as the clip that the player starts. With no assets there is none to watch.
func _watch_clips() -> void:
	var clips: Variant = _player.get("animation_player")
	if not is_instance_valid(clips):
		return
	if _rig == null:
		_rig = TandemRig.new()
		_rig.plays = TandemRig.PLAYS_NOTHING
		_player.add_child(_rig)
	if _rig.animation_player != clips:
		_rig.animation_player = clips


func _begin_step(_step: int, strong: bool) -> void:
	resolve_hits = _weapon_type not in RANGED_TYPES
	_player.set("_is_special_attack", strong)
	_write_fields()
	if _player.current_state != ATTACKING:
		_player.transition_to(ATTACKING)


func _turn_player(angle: float) -> void:
	_player.player_rotation += angle


func _use_games_values(hit: TandemHit) -> void:
	var values: Dictionary = read_figures.call()
	if not resolve_hits:
		fire_projectile.call(values)
		return
	hit.damage = int(values.get("damage", hit.damage))
	hit.accuracy = int(values.get("accuracy", hit.accuracy))
	if "knockback" in values:
		hit.knockback = global_basis.z.normalized() * float(values.knockback)
	hit.arguments = {"player_credit": true, "attack_kind": "physical", "source": _player}


func _end_attack() -> void:
	_write_fields()
	if get_step() == 0 and _player.current_state == ATTACKING and not _is_changing_state:
		_player.transition_to(IDLE)


## The rest of the game, and its combo probe, read these.
func _write_fields() -> void:
	_player.combo_state = get_step()
	_player.set("_queued_combo", int(is_queued()))
	_player.set("_combo_fumbled", is_fumbled())
