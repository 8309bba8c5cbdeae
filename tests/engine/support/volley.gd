extends TandemTickWorld
## A tick fight of all three types, whose orders depend only on the tick.

const NPCS = ["training_brawler", "training_archer", "training_mage"]
const WEAPONS = ["sword", "longbow", "air_staff"]

var heard = []


func _init():
	auto_advance = false
	for each in ClassDB.class_get_signal_list("TandemTickWorld", true):
		connect(each.name, _hear.bind(each.name))


func populate():
	seed = 3
	set_blocked(Rect2i(3, 0, 1, 3))
	for index in 3:
		var id = "p%d" % index
		add_mob("m%d" % index, NPCS[index], Vector3(9.5, 0, index * 2))
		add_player(id, Vector3(0.5, 0, index * 2))
		set_level(id, "constitution", 99)
		set_level(id, "ranged", 40)
		set_weapon(id, WEAPONS[index])
		set_arrow(id, "iron_arrow")
		set_spell(id, "wind_strike" if index == 2 else "")
		set_ammunition(id, "iron_arrow", 25)
		set_ammunition(id, "mind_rune", 25)


## In thirds of a tick, so that the clock is part of the state.
func play(thirds):
	for third in thirds:
		engage("p%d" % (get_tick() % 3), "m%d" % (get_tick() % 4))
		advance(0.2)


func _hear(...arguments):
	heard.append(arguments)
