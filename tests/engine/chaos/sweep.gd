extends RefCounted
## Gives every number of every node each absurd value in turn, in a running fight. Random acts
## would take too long to reach them all.

const Values = preload("res://chaos/values.gd")

## The fight is under way by then.
const OPENING_FRAMES = 40

var _cast


func _init(cast):
	_cast = cast


## Returns the number of values that it set.
func run():
	var count = 0
	for kind in _cast.tandem_classes():
		if ClassDB.is_parent_class(kind, "Node"):
			await _play(OPENING_FRAMES)
			for property in ClassDB.class_get_property_list(kind, true):
				for value in _values_of(property.type):
					await _try(kind, property.name, value)
					count += 1
			_cast.clear()
	return count


func _try(kind, property, value):
	print("chaos: %s.%s = %s" % [kind, property, value])
	var node = _cast.first_of(kind)
	var usual = node.get(property)
	node.set(property, value)
	await _play(2)
	if node.has_method("save_state"):
		_cast.reload(node, node.save_state())
	node.set(property, usual)


func _play(frames):
	for frame in frames:
		_cast.play()
		await Engine.get_main_loop().physics_frame


static func _values_of(type):
	match type:
		TYPE_INT:
			return Values.INTS
		TYPE_FLOAT:
			return Values.FLOATS
		TYPE_VECTOR3:
			return Values.FLOATS.map(func(value): return Vector3.ONE * value)
	return []
