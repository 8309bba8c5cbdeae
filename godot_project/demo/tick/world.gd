class_name FieldWorld
extends TandemTickWorld
## What this little game adds to tick combat: a house, rocks, weapons, food, loot and revival.

const ROCKS: Array[Rect2i] = [Rect2i(-2, -3, 1, 2), Rect2i(1, 0, 2, 1), Rect2i(3, 3, 1, 1)]
const HOUSE := Rect2i(-8, -5, 5, 4)
const DOOR := Vector2i(-6, -2)
const CAMP := Vector3(-6.5, 0, 0.5)
const WEAPONS := {"sword": "sword", "bow": "shortbow", "spell": "fire_staff"}
const SPELL := "fire_strike"
const ARROW := "iron_arrow"
## Enough for one shot and one cast. The staff gives the fire runes.
const RATION := {ARROW: 1, "air_rune": 2, "mind_rune": 1}
const HERO_HEALTH := 40
const HERO_LEVEL := 30
const TICKS_DOWN := 7
## A hero in the house fills its bag to this.
const MOST_FOOD := 5
const FOOD_HEALTH := 12
const EATING_TICKS := 3

## On a client, where the server has already done all of this.
@export var is_mirror := false

## By hero. A client has only its own.
var food: Dictionary[String, int] = {}

var _rises_at: Dictionary[String, int] = {}
var _eats_at: Dictionary[String, int] = {}
var _going_to_door: Dictionary[String, bool] = {}


func _ready() -> void:
	for area in ROCKS:
		set_blocked(area)
	set_wall(HOUSE)
	set_wall(HOUSE.grow(-1), false)
	if not is_mirror:
		died.connect(_on_died)
		ticked.connect(_raise_the_fallen)
		ticked.connect(_serve_the_house.unbind(1))


func outfit_hero(id: String) -> void:
	for skill: String in ["attack", "strength", "ranged", "magic"]:
		set_level(id, skill, HERO_LEVEL)
	set_level(id, "constitution", HERO_HEALTH)
	set_arrow(id, ARROW)
	_give_rations(id, 30)
	food[id] = 2
	obey(id, "take", "sword")


func remove_hero(id: String) -> void:
	remove_fighter(id)
	for by_hero: Dictionary in [food, _rises_at, _eats_at, _going_to_door]:
		by_hero.erase(id)


## Carries out a hero's order, which may have come from anywhere. Returns why not, or "".
func obey(id: String, verb: String, argument: Variant) -> String:
	var refusal := "unknown_order"
	if verb in ["walk", "attack"]:
		_going_to_door.erase(id)
	match [verb, typeof(argument)]:
		["walk", TYPE_VECTOR3]:
			var spot: Vector3 = argument
			refusal = walk_to(id, spot)
		["attack", TYPE_STRING]:
			refusal = engage(id, str(argument))
		["take", TYPE_STRING] when argument in WEAPONS:
			set_spell(id, SPELL if argument == "spell" else "")
			refusal = set_weapon(id, str(WEAPONS[argument]))
		["run", TYPE_BOOL]:
			var is_on: bool = argument
			refusal = set_running(id, is_on)
		["eat", TYPE_NIL]:
			refusal = _eat(id)
		["door", TYPE_NIL]:
			var side := -1 if is_indoors(id) else 1
			_going_to_door[id] = true
			refusal = walk_to(id, Vector3(DOOR.x, 0, DOOR.y + side))
	return refusal


func is_indoors(id: String) -> bool:
	return HOUSE.has_point(get_tile(id))


func _eat(id: String) -> String:
	if food.get(id, 0) == 0 or not is_alive(id) or get_tick() < _eats_at.get(id, 0):
		return "cannot_eat"
	food[id] -= 1
	_eats_at[id] = get_tick() + EATING_TICKS
	set_health(id, mini(get_health(id) + FOOD_HEALTH, get_max_health(id)))
	return delay_attack(id, EATING_TICKS)


func _serve_the_house() -> void:
	for id in food:
		if is_indoors(id):
			food[id] = MOST_FOOD
		var is_at_door := get_tile(id).distance_squared_to(DOOR) == 1 and get_emote(id) != "walk"
		if is_at_door and _going_to_door.erase(id) and DOOR not in Array(get_ids()).map(get_tile):
			set_wall(Rect2i(DOOR, Vector2i.ONE), not is_wall(DOOR))


func _give_rations(id: String, count: int) -> void:
	for item: String in RATION:
		var more: int = RATION[item] * count
		set_ammunition(id, item, get_ammunition(id, item) + more)


func _on_died(id: String, killer_id: String, _xp_reward: float) -> void:
	if not is_mob(id):
		_rises_at[id] = get_tick() + TICKS_DOWN
	elif has_fighter(killer_id):
		_give_rations(killer_id, 4)


func _raise_the_fallen(tick: int) -> void:
	for id: String in _rises_at.keys():
		if _rises_at[id] <= tick and _rises_at.erase(id) and has_fighter(id):
			set_position(id, CAMP)
			set_health(id, HERO_HEALTH)
