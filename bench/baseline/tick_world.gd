extends RefCounted
## Tick combat in GDScript, with its events in packed arrays. It has the rules that the duels use.

enum Type { MELEE, RANGED, MAGIC }
enum Event { ATTACKED, LAUNCHED, DAMAGED, XP_GAINED, DIED, COMBAT_STARTED, COMBAT_ENDED }

const TIMEOUT := 17
const LEASH := 42
const MOST_IN_FLIGHT := 10
const SPELL_MAX_HIT := 2
const SPELL_XP := 5.5
const ARROW_STRENGTH := 7

var kinds := PackedByteArray()
var subjects := PackedInt32Array()
var others := PackedInt32Array()
var amounts := PackedFloat32Array()

var _tick := 0
var _by_id: Dictionary[String, Fighter] = {}
var _players: Array[Fighter] = []
var _mobs: Array[Fighter] = []
var _projectiles: Array[Projectile] = []


class Fighter:
	var handle: int
	var is_player: bool
	var type: Type
	var tile: Vector2i
	var home: Vector2i
	var health: int
	var reach: int
	var speed: int
	## By attack type, as are `bonuses` and `xp`.
	var levels := PackedInt32Array([1, 1, 1])
	var bonuses := PackedInt32Array([0, 0, 0])
	var xp := PackedFloat64Array([0, 0, 0, 0])
	var strength := 1
	var strength_bonus := 0
	var defense := 1
	## Of each, for one attack.
	var costs: Array[StringName] = []
	var stock: Dictionary[StringName, int] = {}
	var target: Fighter
	var next_attack := 0
	var fight_ends := 0
	var in_flight := 0
	var facing: Vector2i
	var emote_ends := 0


class Projectile:
	var attacker: Fighter
	var target: Fighter
	var damage: int
	var lands: int


func add(id: String, fighter: Fighter) -> void:
	fighter.handle = _by_id.size()
	fighter.home = fighter.tile
	_by_id[id] = fighter
	(_players if fighter.is_player else _mobs).append(fighter)


func enter_combat(attacker_id: String, target_id: String) -> void:
	_open_fight(_by_id[attacker_id], _by_id[target_id])


## Fighters refer to one another, and would else never be freed.
func end_all_fights() -> void:
	for fighter: Fighter in _by_id.values():
		fighter.target = null


func clear_events() -> void:
	kinds.clear()
	subjects.clear()
	others.clear()
	amounts.clear()


func step() -> void:
	_tick += 1
	for mob in _mobs:
		if mob.target:
			_hunt(mob)
	var flying: Array[Projectile] = []
	for projectile in _projectiles:
		if projectile.lands > _tick:
			flying.append(projectile)
		else:
			projectile.attacker.in_flight -= 1
			_land(projectile.attacker, projectile.target, projectile.damage)
	_projectiles = flying
	for side: Array[Fighter] in [_players, _mobs]:
		for fighter in side:
			if fighter.target and _tick >= fighter.next_attack:
				if not _attack(fighter, fighter.target) and _tick >= fighter.fight_ends:
					_close_fight(fighter)


func _hunt(mob: Fighter) -> void:
	var prey := mob.target
	if prey.health == 0 or _distance(prey.tile, mob.home) > LEASH + mob.reach:
		_close_fight(mob)
	elif _distance(mob.tile, prey.tile) > mob.reach:
		mob.tile += (prey.tile - mob.tile).sign()


func _attack(attacker: Fighter, target: Fighter) -> bool:
	var distance := _distance(attacker.tile, target.tile)
	if attacker.health == 0 or target.health == 0 or distance > attacker.reach:
		return false
	if attacker.in_flight >= MOST_IN_FLIGHT or not _pay(attacker):
		return false
	var damage := _roll(attacker, target)
	attacker.next_attack = _tick + attacker.speed
	attacker.fight_ends = _tick + TIMEOUT
	attacker.emote_ends = _tick + maxi(attacker.speed - 1, 2)
	attacker.facing = target.tile - attacker.tile
	_report(Event.ATTACKED, attacker, target, damage)
	if attacker.type == Type.MELEE:
		_land(attacker, target, damage)
	else:
		_launch(attacker, target, damage, distance)
	if target.target == null and target.health > 0:
		_open_fight(target, attacker)
		target.next_attack = _tick + ceili(target.speed / 2.0) + 1
	return true


func _pay(attacker: Fighter) -> bool:
	for item in attacker.costs:
		if attacker.stock[item] == 0:
			return false
	for item in attacker.costs:
		attacker.stock[item] -= 1
	return true


func _roll(attacker: Fighter, target: Fighter) -> int:
	var type := attacker.type
	var is_magic := type == Type.MAGIC
	var level := attacker.levels[type] + (11 if attacker.is_player else 9)
	var attack := level * (attacker.bonuses[type] + 64)
	var guard := target.levels[Type.MAGIC] if is_magic else target.defense
	if is_magic and target.is_player:
		guard = int(guard * 0.7) + int(target.defense * 0.3)
	var defense := (guard + (8 if target.is_player else 9)) * 64
	var chance := attack / (2.0 * (defense + 1))
	if attack > defense:
		chance = 1.0 - (defense + 2) / (2.0 * (attack + 1))
	if randf() >= chance:
		return 0
	if is_magic:
		return randi_range(0, SPELL_MAX_HIT)
	if type == Type.RANGED:
		return randi_range(0, int(0.5 + level * (ARROW_STRENGTH + 64) / 640.0))
	var strength := attacker.strength + (8 if attacker.is_player else 9)
	return randi_range(0, int(0.5 + strength * (attacker.strength_bonus + 64) / 640.0))


func _launch(attacker: Fighter, target: Fighter, damage: int, distance: int) -> void:
	var is_magic := attacker.type == Type.MAGIC
	var projectile := Projectile.new()
	projectile.attacker = attacker
	projectile.target = target
	projectile.damage = damage
	projectile.lands = _tick + 1 + int((1 + distance) / 3.0 if is_magic else (3 + distance) / 6.0)
	_projectiles.append(projectile)
	attacker.in_flight += 1
	_report(Event.LAUNCHED, attacker, target, projectile.lands)
	if is_magic and attacker.is_player:
		_pay_xp(attacker, target, Type.MAGIC, SPELL_XP)


func _land(attacker: Fighter, target: Fighter, damage: int) -> void:
	if target.health == 0:
		return
	var dealt := mini(damage, target.health)
	target.health -= dealt
	_report(Event.DAMAGED, target, attacker, dealt)
	if dealt > 0 and attacker.is_player:
		_pay_xp(
			attacker, target, attacker.type, dealt * (2.0 if attacker.type == Type.MAGIC else 4.0)
		)
		_pay_xp(attacker, target, 3, dealt * 1.33)
	if target.health == 0:
		_report(Event.DIED, target, attacker, 0)
		_close_fight(attacker)
		_close_fight(target)


func _pay_xp(earner: Fighter, target: Fighter, skill: int, amount: float) -> void:
	earner.xp[skill] += amount
	_report(Event.XP_GAINED, earner, target, amount)


func _open_fight(fighter: Fighter, target: Fighter) -> void:
	fighter.target = target
	fighter.fight_ends = _tick + TIMEOUT
	_report(Event.COMBAT_STARTED, fighter, target, 0)


func _close_fight(fighter: Fighter) -> void:
	if fighter.target:
		_report(Event.COMBAT_ENDED, fighter, fighter.target, 0)
		fighter.target = null


func _report(kind: Event, subject: Fighter, other: Fighter, amount: float) -> void:
	kinds.append(kind)
	subjects.append(subject.handle)
	others.append(other.handle)
	amounts.append(amount)


static func _distance(from: Vector2i, to: Vector2i) -> int:
	return maxi(absi(from.x - to.x), absi(from.y - to.y))
