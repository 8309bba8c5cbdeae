extends RefCounted
## The things that a game can do to a fight.

const Values = preload("res://chaos/values.gd")
const DEEPEST = 3
const MOST_NODES = 250
const FARTHEST = 1e10
const PRESETS = ["saber", "daggers", "mech_gun", "laser_cannon", "spear"]
const ACTS = {
	_free = 2,
	_queue_free = 2,
	_reparent = 2,
	_duplicate = 1,
	_remove_or_add_again = 3,
	_pause = 1,
	_change_time = 1,
	_change_weapon = 2,
	_save_and_load = 4,
	_rewind_fight = 1,
	_poke_node = 30,
	_poke_other = 6
}

var count = 0

var _cast
var _values
var _depth = 0
var _deck = []
var _saves = {}


func _init(cast):
	_cast = cast
	_values = Values.new(cast)
	for act in ACTS:
		for share in ACTS[act]:
			_deck.append(act)


func maybe_act(chance):
	if randf() >= chance or _depth >= DEEPEST:
		return
	var node = _cast.any_node()
	if node:
		count += 1
		_depth += 1
		var act = _deck.pick_random()
		_cast.note(act)
		_trace([act, node.get_class()])
		call(act, node)
		_depth -= 1


func calm_down():
	Engine.get_main_loop().paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60


func _free(node):
	node.free()


func _queue_free(node):
	node.queue_free()


func _reparent(node):
	var parent = _cast.any_node()
	if node.get_parent() and _can_adopt(parent, node):
		_drop_owner(node)
		node.reparent(parent, false)


## Outside the tree, Godot warns about any node that is added while it has an owner.
func _drop_owner(node):
	if not node.is_inside_tree():
		node.owner = null


func _can_adopt(parent, node):
	var is_in_reach = parent is not Node3D or parent.position.length() < FARTHEST
	return is_in_reach and parent != node and not node.is_ancestor_of(parent)


func _duplicate(node):
	if node is CharacterBody3D and node.get_parent() and _cast.ids.size() < MOST_NODES:
		var twin = node.duplicate()
		for each in [twin] + twin.find_children("*", "", true, false):
			_cast.ids.append(each.get_instance_id())
		node.add_sibling(twin)


func _remove_or_add_again(node):
	var parent = node.get_parent()
	if parent:
		parent.remove_child(node)
		var ids = [parent.get_instance_id(), node.get_instance_id()]
		if randf() < 0.5:
			_add_again(ids)
		else:
			_add_again.call_deferred(ids)


func _add_again(ids):
	if ids.all(is_instance_id_valid):
		var parent = instance_from_id(ids[0])
		var node = instance_from_id(ids[1])
		if node.get_parent() == null and _can_adopt(parent, node):
			_drop_owner(node)
			parent.add_child(node)


func _pause(_node):
	Engine.get_main_loop().paused = randf() < 0.2


func _change_time(_node):
	Engine.time_scale = [0.0, 0.1, 1.0, 1.0, 1.0, 20.0].pick_random()
	Engine.physics_ticks_per_second = [30, 60, 60, 120, 240].pick_random()


func _change_weapon(node):
	var weapon = TandemWeapon.new()
	weapon.preset = PRESETS.pick_random()
	weapon.damaging_end = [0.9, 0.9, 0.9]
	if randf() < 0.5:
		weapon = _cast.weapon_with_moves()
		_poke(weapon.moves.pick_random())
	if randf() < 0.3:
		_poke(weapon)
	node.set("weapon", weapon)


## Whatever a node has been through, what it saves must load. So must another node's, or an old one.
func _save_and_load(node):
	if node.has_method("save_state"):
		var kind = node.get_class()
		var fresh = node.save_state()
		var bytes = _saves.get(kind, fresh) if randf() < 0.5 else fresh
		_saves[kind] = fresh
		_cast.reload(node, bytes)


func _rewind_fight(node):
	var root = node.get_parent()
	if root and root.is_inside_tree():
		var fresh = TandemFight.save_state(root)
		var bytes = _saves.get("fight", fresh) if randf() < 0.5 else fresh
		_saves["fight"] = fresh
		if (
			not TandemFight.load_state(root, bytes)
			and is_instance_valid(root)
			and root.is_inside_tree()
		):
			print("FAIL: a fight refused its own state")


func _poke_node(node):
	if node.get_class().begins_with("Tandem"):
		_poke(node)
	elif node is Node3D and randf() < 0.2:
		var place = _values.of_type(TYPE_VECTOR3)
		# Godot itself objects to a mesh or a body in an absurd place, but not to a bare node.
		var is_bare = node.get_class() == "Node3D" and node.get_child_count() == 0
		if is_bare or place.length() < FARTHEST:
			node.position = place


func _poke_other(_node):
	var name = _cast.tandem_classes().pick_random()
	if not ClassDB.is_parent_class(name, "Node"):
		_poke(ClassDB.instantiate(name))


## Calls any of its public methods, or sets any of its properties.
func _poke(object):
	var members = ClassDB.class_get_method_list(object.get_class(), true)
	members += ClassDB.class_get_property_list(object.get_class(), true)
	if members.is_empty():
		return
	var member = members.pick_random()
	var values = member.get("args", [member]).map(_values.for_parameter)
	if not member.name.begins_with("_"):
		_trace([object.get_class(), member.name, values])
		if "args" in member:
			object.callv(member.name, values)
		else:
			object.set(member.name, values[0])


func _trace(words):
	if OS.has_environment("TANDEM_TRACE"):
		printerr("chaos: frame %d, depth %d: %s" % [Engine.get_physics_frames(), _depth, words])
