extends Node
## Runs into the house and eats, then fights each mob with its own attack type until both are hurt.

## With the fault, or with "" if there was none.
signal finished(fault: String)

const Controls := preload("res://autopilot/controls.gd")

const FIELD := preload("res://demo/tick/field.tscn")
const HERO := "Hero"
const DOOR := Vector3(-5.5, 1, -1.25)
const DOORWAY := Vector3(-5.4, 0, -1.6)
const FIRST_STOP := Vector2i(-5, 2)
const ATTACK_TYPES: Array[String] = ["melee", "ranged", "magic"]
# For each of those: its key, the mob that has it, the rig's role, and what it uses up.
const KEYS: Array[String] = ["take_sword", "take_bow", "take_spell"]
const MOBS: Array[String] = ["Goblin", "Archer", "Mage"]
const ROLES: Array[String] = ["atk1", "shoot", "cast"]
const ITEMS: Array[String] = ["", "iron_arrow", "mind_rune"]
const TICK_LIMIT := 300

var _controls := Controls.new()
var _world: FieldWorld
var _bout := -1
var _hits: Array[String] = []
var _roles: Array[String] = []
var _stock := 0
var _saw_projectile := false
var _has_eaten := false
## A click would shut a door that has not had a tick to swing out of the way.
var _was_door_open := false


func _ready() -> void:
	var field: Field = FIELD.instantiate()
	add_child(field)
	_world = field.world
	_world.ticked.connect(_on_ticked)
	for id in _world.get_ids():
		_world.get_body(id).hit_shown.connect(_on_hit_shown.bind(id))
	_world.attacked.connect(_on_attacked)


func _on_ticked(tick: int) -> void:
	_saw_projectile = _saw_projectile or _world.get_child_count() > 0
	if tick > TICK_LIMIT:
		finished.emit("tick combat: after %d ticks, only %s" % [TICK_LIMIT, _hits])
	elif _bout >= 0:
		_fight()
	elif not _has_eaten:
		_visit_the_house()
	elif _world.get_tile(HERO) == FIRST_STOP:
		_begin_next_bout()
	else:
		_controls.click(get_viewport(), Vector3(FIRST_STOP.x + 0.5, 0, FIRST_STOP.y + 0.5))


func _visit_the_house() -> void:
	if not _world.is_running(HERO):
		_controls.tap("toggle_run")
		_controls.click(get_viewport(), DOOR)
	elif _world.food[HERO] == FieldWorld.MOST_FOOD:
		_world.set_health(HERO, 1)
		_controls.tap("eat")
		_has_eaten = _world.get_health(HERO) == 1 + FieldWorld.FOOD_HEALTH
		_world.set_health(HERO, FieldWorld.HERO_HEALTH)
	elif _was_door_open:
		_controls.click(get_viewport(), DOORWAY)
	_was_door_open = not _world.is_wall(FieldWorld.DOOR)


func _begin_next_bout() -> void:
	_bout += 1
	_roles.clear()
	_saw_projectile = false
	if _bout == ATTACK_TYPES.size():
		_world.ticked.disconnect(_on_ticked)
		_world.attacked.disconnect(_on_attacked)
		finished.emit("")
	else:
		_controls.tap(KEYS[_bout])
		_stock = _world.get_ammunition(HERO, ITEMS[_bout])


func _fight() -> void:
	var type := ATTACK_TYPES[_bout]
	var mob := MOBS[_bout]
	var cases: Array[String] = [type + " hit by player", type + " hit by mob"]
	for id: String in [HERO, mob]:
		var rig: TandemRig = _world.get_body(id).get_node("TandemRig")
		if rig.get_role() == ROLES[_bout] and id not in _roles:
			_roles.append(id)
	_stock = _world.get_ammunition(HERO, ITEMS[_bout])
	if cases.all(_hits.has) and _roles.size() == 2 and (_saw_projectile or type == "melee"):
		for case in cases:
			print("[sanity] tick-combat: " + case)
		_begin_next_bout()
	elif _world.is_alive(mob) and _world.get_combat_data(HERO).get("target_id") != mob:
		_controls.click(get_viewport(), _world.get_body(mob).position + Vector3.UP * 0.6)


func _on_attacked(attack: Dictionary) -> void:
	var item := ITEMS[_bout]
	if attack["attacker_id"] == HERO and item and _stock == _world.get_ammunition(HERO, item):
		finished.emit("tick combat: an attack used up no " + item)


func _on_hit_shown(attacker_id: String, amount: int, cause: String, id: String) -> void:
	if _world.get_body(id).get_child(-1) is not FieldSplat:
		finished.emit("tick combat: a hit showed no splat")
	if amount > 0:
		_hits.append("%s hit by %s" % [cause, "mob" if _world.is_mob(attacker_id) else "player"])
