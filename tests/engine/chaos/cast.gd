extends RefCounted
## Two worlds with a fight in each, whose losses are made up as they happen.

const Figures = preload("res://support/figures.gd")
const ROLES = [
	"hero", "kai", "fern", "own_enemy", "own_enemy", "enemy", "goblin", "goblin", "extras", "ticks"
]
const PRESETS = ["fighter", "tank", "archer", "healer"]
const TICK_DATA = """(
	rules: (tick_ms: 100, ranged: (launch_delay_ms: 20), min_travel_ms: 20),
	defaults: (npc: (
		stats: (health: 3),
		combat: (aggressive: true, aggro_range: 20, respawn_ticks: 8),
		appearance: (tint: "#f80", held_weapon_model: "res://support/stick.tscn"),
	)),
	npcs: [(id: "goblin"), (id: "kai", combat: (attack_type: ranged, arrow_id: "iron_arrow"))],
)"""

const MOVES = [
	{id = "a", next_light = "shot", next_strong = "mend", lunge = 1.0, hit_times = [0.2, 0.6]},
	{id = "shot", next_light = "a", projectile_speed = 7.0, projectile_homing = 90.0},
	{id = "bomb", projectile_speed = 30.0, projectile_pierces = 1, projectile_burst = 3.0},
	{id = "mend", heals = true, shape = "circle", wind_up = 0.1, next_light = "bomb"},
	{id = "dodge", hits = false, interrupts = true, invulnerable_to = 0.8, cooldown = 0.5},
]
const STATUSES = [
	{id = "poison", duration = 2.0, damage_per_second = 9, speed_mult = 0.7},
	{id = "stun", duration = 0.2, stuns = true},
]

var on_signal = func(): pass
var hits = 0
## Of every act, signal and saved state, with its frame.
var checksum = 0
## Of every node that was made. Ids, since an exported game cannot touch a freed node safely.
var ids = []

var _host
var _worlds = [0, 0]
var _actors = {}
var _combos = []


class OwnEnemy:
	extends Node3D
	var is_alive = true
	## A duplicate is left with the default.
	var on_hit = func(): pass

	func take_hit(_damage, _knockback, _accuracy):
		on_hit.call()


func _init(host):
	_host = host


func any_node():
	ids = ids.filter(is_instance_id_valid)
	return instance_from_id(ids.pick_random()) if ids else null


## Makes one if the fight has none.
func first_of(kind):
	for id in ids.filter(is_instance_id_valid):
		if instance_from_id(id).get_class() == kind:
			return instance_from_id(id)
	return _made(ClassDB.instantiate(kind), instance_from_id(_worlds[0]))


func note(what):
	checksum = hash([checksum, Engine.get_physics_frames(), what])


## `bytes` were saved by a node of the same class, so they must load.
func reload(node, bytes):
	note(bytes)
	var id = node.get_instance_id()
	if not node.load_state(bytes) and is_instance_id_valid(id):
		print("FAIL: a %s refused its own state" % node.get_class())


func play():
	for world in 2:
		if not is_instance_id_valid(_worlds[world]):
			_worlds[world] = _make_world(world).get_instance_id()
		for role in ROLES.size():
			_play_role(world, role)
	_combos = _combos.filter(is_instance_id_valid)
	if _combos and randf() < 0.2:
		instance_from_id(_combos.pick_random()).press(randf() < 0.2, _spot())
	_combos = _combos.filter(is_instance_id_valid)
	if _combos and randf() < 0.03:
		instance_from_id(_combos.pick_random()).perform(MOVES.pick_random().id, _spot())


## One that has every kind of move.
static func weapon_with_moves():
	var weapon = TandemWeapon.new()
	for values in MOVES:
		var move = _with(TandemMove.new(), values)
		if randf() < 0.4:
			move.status = _with(TandemStatus.new(), STATUSES.pick_random())
		if randf() < 0.5:
			move.projectile_scene = load("res://support/stick.tscn")
		weapon.moves.append(move)
	return weapon


## The old scene goes at the end of the frame, as with change_scene_to_file.
func change_scene():
	for id in ids.filter(is_instance_id_valid):
		if instance_from_id(id).get_parent() in [null, _host]:
			instance_from_id(id).queue_free()


func clear():
	for id in ids:
		if is_instance_id_valid(id):
			instance_from_id(id).free()
	ids = []


func _play_role(world, role):
	var id = _actors.get([world, role], 0)
	if not is_instance_id_valid(_worlds[world]):
		return
	if not is_instance_id_valid(id):
		var actor = _make_actor(ROLES[role])
		_actors[[world, role]] = actor.get_instance_id()
		instance_from_id(_worlds[world]).add_child(actor)
	elif not instance_from_id(id).has_method("move_to"):
		var turn = Engine.get_physics_frames() / 50.0 + role
		instance_from_id(id).position = Vector3(sin(turn), 0, cos(turn)) * (1 + role / 3.0)


func _make_world(index):
	var world = _made(SubViewport.new() if index == 1 else Node3D.new(), null)
	world.set("own_world_3d", true)
	world.process_mode = Node.PROCESS_MODE_PAUSABLE
	var ground = _made(CollisionShape3D.new(), _made(StaticBody3D.new(), world))
	ground.shape = BoxShape3D.new()
	ground.shape.size = Vector3(40, 1, 40)
	ground.position.y = -0.5
	_host.add_child(world)
	return world


func _make_actor(role):
	var actor
	match role:
		"kai", "fern":
			actor = _made(TandemCompanion3D.new(), null)
			actor.companion_id = role
			actor.target_filter = _allow
			if randf() < 0.3:
				actor.weapon = weapon_with_moves()
			_dress(actor)
			if role == "fern":
				actor.recover_time = 1.0
				_train(actor, "player")
		"goblin":
			actor = _made(TandemEnemy3D.new(), null)
			actor.target_group = "player"
			actor.weapon = weapon_with_moves() if randf() < 0.5 else null
			_dress(actor)
			_train(actor, "enemies")
		"own_enemy":
			actor = _made(OwnEnemy.new(), null)
			actor.on_hit = _hear.bind("take_hit")
			actor.add_to_group("enemies")
			_made(TandemThreat3D.new(), actor).target_group = "player"
		"ticks":
			actor = _made(Node3D.new(), null)
			_stage_ticks(actor)
		"extras":
			actor = _made(Node3D.new(), null)
			for name in tandem_classes():
				if ClassDB.is_parent_class(name, "Node") and randf() < 0.5:
					_made(ClassDB.instantiate(name), actor)
		_:
			actor = _made(CharacterBody3D.new(), null)
			_arm(actor, role == "hero")
	actor.position = _spot()
	return actor


func _arm(actor, is_hero):
	_dress(actor)
	var combo = _made(TandemCombo3D.new(), actor)
	_combos.append(combo.get_instance_id())
	if randf() < 0.6:
		combo.weapon = weapon_with_moves()
	combo.target_group = "enemies" if is_hero else "player"
	_made(TandemHurtbox3D.new(), actor).group = "player" if is_hero else "enemies"
	_made(TandemHealth.new(), actor).max_health = 5000 if is_hero else 300
	_made(TandemTimingRing3D.new(), actor).enabled = true


func _train(actor, side):
	actor.tactics = _with(TandemTactics.new(), {preset = PRESETS.pick_random()})
	actor.target_chooser = _choose
	actor.move_chooser = _choose
	_made(TandemHurtbox3D.new(), actor).group = side
	_made(TandemHealth.new(), actor).max_health = 150


## Quick ticks, so that blows fall between the acts of mischief.
func _stage_ticks(actor):
	_made(TandemTickWorld.new(), actor)
	for id in ["player", "goblin", "kai"]:
		var fighter = _made(TandemTickFighter3D.new(), actor)
		fighter.fighter_id = id
		fighter.npc_id = "" if id == "player" else id
		fighter.start_health = 200
		fighter.position = _spot()
		if randf() < 0.7:
			_made(Figures.model(), fighter)


func _dress(actor):
	var model = _made(Figures.model(), actor)
	ids.append(model.get_node("AnimationPlayer").get_instance_id())
	_made(TandemRig.new(), actor)
	_made(TandemHeldWeapon3D.new(), actor).model_path = "res://support/stick.tscn"


func _made(node, parent):
	ids.append(node.get_instance_id())
	if node is TandemTickWorld:
		node.load_data_text("chaos.ron", TICK_DATA)
	if node.get_class().begins_with("Tandem"):
		for each in ClassDB.class_get_signal_list(node.get_class(), true):
			node.connect(each.name, _hear.bind(each.name))
	if parent:
		parent.add_child(node)
	return node


func _hear(...words):
	note(words[-1])
	hits += int(words[-1] == "hit_landed")
	on_signal.call()


func _choose(_usual):
	on_signal.call()
	return [null, null, null, "", "a", any_node()].pick_random()


func _allow(_target):
	on_signal.call()
	return true


static func _with(object, properties):
	for key in properties:
		object.set(key, properties[key])
	return object


static func _spot():
	return Vector3(randf_range(-6, 6), 0, randf_range(-6, 6))


static func tandem_classes():
	var all = Array(ClassDB.get_class_list()).filter(func(name): return name.begins_with("Tandem"))
	return all.filter(ClassDB.can_instantiate)
