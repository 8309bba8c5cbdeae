extends "res://support/suite.gd"
## What the suites of tick combat extend.

const ARCHER = 'attack_type: ranged, arrow_id: "bronze_arrow"'
const MAGE = 'attack_type: magic, spell_id: "wind_strike"'
const DUMMY = "combat: (retaliates: false)"
const PLENTY = 1000000

var world: TandemTickWorld


func at(x, z):
	return Vector3(x + 0.5, 0, z + 0.5)


## A new `world` that is stepped by hand. `npc` is the RON of the kind "npc", but for its id.
func stage(npc = "", properties = {}):
	var settings = properties.merged({auto_advance = false, mob_ai = false, seed = 1})
	world = add(TandemTickWorld.new(), settings, add(Node3D.new()))
	var data = '(defaults: (npc: (stats: (health: %d))), npcs: [(id: "npc", %s)])' % [PLENTY, npc]
	world.load_data_text("test.ron", data)
	return world


## The same, with the player "p" at (0, 0) and the mob "m", both too healthy to die by chance.
func duel(npc = "", x = 1, z = 0, properties = {}):
	stage(npc, properties)
	world.add_player("p", at(0, 0))
	world.add_mob("m", "npc", at(x, z))
	world.set_level("p", "constitution", PLENTY)
	return world


## A fighter's node, beside the world.
func body(properties = {}, children = []):
	var fighter = TandemTickFighter3D.new()
	children.map(fighter.add_child)
	return add(fighter, properties.merged({position = at(0, 0)}), world.get_parent())


func give_bow(id = "p", bow = "shortbow", arrow = "bronze_arrow", count = 50):
	world.set_weapon(id, bow)
	world.set_arrow(id, arrow)
	world.set_ammunition(id, arrow, count)


func run(ticks):
	for tick in ticks:
		world.step()


## A list that grows by the tick of each `signal_name` that is about the fighter `id`.
func ticks_of(signal_name, id):
	var ticks = []
	var source = world
	var note = func(...arguments):
		var subject = arguments[0]
		if (subject.attacker_id if subject is Dictionary else subject) == id:
			ticks.append(source.get_tick())
	world.connect(signal_name, note)
	return ticks


func projectiles():
	return world.get_children().filter(func(child): return child.visible)
