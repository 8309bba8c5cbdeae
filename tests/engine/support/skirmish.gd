extends Node3D
## A fight that is advanced by hand, whose inputs depend only on the number of the frame.

const Figures = preload("res://support/figures.gd")
const SIGNALS = ["step_started", "fumbled", "hit_landed", "state_changed", "damaged", "recovered"]

var frame = 0
var heard = []
var hero = _named(Node3D.new(), "Hero", self)
var combo = _fighter(TandemCombo3D.new(), "Combo", hero)
var party = ["kai", "fern"].map(func(id): return _fighter(TandemCompanion3D.new(), id, self))
var enemies = ["Near", "Far"].map(func(title): return _named(Node3D.new(), title, self))
var healths = enemies.map(func(enemy): return _fighter(TandemHealth.new(), "Health", enemy))


func _init():
	combo.seed = 3
	combo.weapon = TandemWeapon.new()
	combo.weapon.damaging_end = [0.9, 0.9, 0.9]
	combo.weapon.max_targets = 2
	combo.hit_stop = 0.05
	for body in party + [hero]:
		body.add_child(Figures.model())
		body.add_child(TandemRig.new())
	for companion in party:
		companion.companion_id = companion.name
		companion.leader = hero
		companion.position.x = companion.get_index() * 2
	for health in healths:
		health.max_health = 300
		health.seed = 5
		health.get_parent().add_child(TandemHurtbox3D.new())
	place()


func parts():
	return [combo] + party + healths.filter(is_instance_valid)


func play(count):
	for each in count:
		frame += 1
		place()
		if frame % 37 == 0:
			combo.press(frame % 2 == 0)
		for part in parts():
			part.advance(1.0 / 60.0)


func place():
	hero.position.z = maxf(frame - 200, 0) / 30.0
	for index in 2:
		if is_instance_valid(enemies[index]):
			enemies[index].position = Vector3(sin(frame / 40.0) * index * 3, 0, 2 + index * 7)


func save():
	return {frame = frame, states = parts().map(func(part): return part.save_state())}


## What a game can read of the state, in lines of text.
func describe():
	var lines = ["step %d at %.3f" % [combo.get_step(), combo.get_fraction()]]
	for buddy in party:
		var target = buddy.get_target().name if buddy.get_target() else "nobody"
		var place = buddy.position.snappedf(0.01)
		lines.append(
			"%s in state %d at %.2v, on %s" % [buddy.name, buddy.get_state(), place, target]
		)
	for health in healths:
		lines.append("%d of %d, %s" % [health.health, health.max_health, health.is_staggered()])
	return lines


func restore(saved):
	frame = saved.frame
	place()
	heard = []
	var order = range(parts().size())
	order.reverse()
	return order.all(func(index): return parts()[index].load_state(saved.states[index]))


func _fighter(node, title, parent):
	node.auto_advance = false
	for signal_name in SIGNALS.filter(node.has_signal):
		node.connect(signal_name, _hear.bind(signal_name, title))
	return _named(node, title, parent)


func _hear(...words):
	heard.append([frame] + words.filter(func(word): return not word is Object))


func _named(node, title, parent):
	node.name = title
	parent.add_child(node)
	return node
