class_name FieldWorld
extends TandemTickWorld
## What this little game adds to tick combat: rocks, three kits, loot, and heroes who get up again.

const ROCKS: Array[Rect2i] = [
	Rect2i(-2, -3, 1, 2), Rect2i(1, 0, 2, 1), Rect2i(-6, -4, 1, 1), Rect2i(3, 3, 1, 1)
]
const CAMP := Vector3(-6.5, 0, 0.5)
const WEAPONS := {"sword": "sword", "bow": "shortbow", "spell": "fire_staff"}
const SPELL := "fire_strike"
const ARROW := "iron_arrow"
## Enough for one shot and one cast. The staff gives the fire runes.
const RATION := {ARROW: 1, "air_rune": 2, "mind_rune": 1}
const HERO_HEALTH := 40
const HERO_LEVEL := 30
const TICKS_DOWN := 7

## On a client, where the server has already done all of this.
@export var is_mirror := false

var _rises_at: Dictionary[String, int] = {}


func _ready() -> void:
	for area in ROCKS:
		set_blocked(area)
	if not is_mirror:
		died.connect(_on_died)
		ticked.connect(_raise_the_fallen)


func outfit_hero(id: String) -> void:
	for skill: String in ["attack", "strength", "ranged", "magic"]:
		set_level(id, skill, HERO_LEVEL)
	set_level(id, "constitution", HERO_HEALTH)
	set_arrow(id, ARROW)
	_give_rations(id, 30)
	obey(id, "take", "sword")


## Carries out a hero's order, which may have come from anywhere. Returns why not, or "".
func obey(id: String, verb: String, argument: Variant) -> String:
	match [verb, typeof(argument)]:
		["walk", TYPE_VECTOR3]:
			var spot: Vector3 = argument
			return walk_to(id, spot)
		["attack", TYPE_STRING]:
			return engage(id, str(argument))
		["take", TYPE_STRING] when argument in WEAPONS:
			set_spell(id, SPELL if argument == "spell" else "")
			return set_weapon(id, str(WEAPONS[argument]))
	return "unknown_order"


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
