extends RefCounted
## Arguments: fair ones, absurd ones, and ones of the wrong type.

const INTS = [0, 1, 2, 3, 7, -1, 100, 1 << 31, 1 << 40, (1 << 63) - 1, -(1 << 62) * 2]
const FLOATS = [0.0, 0.016, 0.5, 1.0, 3.0, -1.0, 1e-30, 1e9, 1e38, 1e300, INF, -INF, NAN]
const TEXTS = [
	"",
	"enemies",
	"player",
	"atk1",
	"dodge",
	"poison",
	"hurt",
	"saber",
	"kai",
	"melee",
	"goblin",
	"position",
	"é\n%s[b]",
	"res://support/stick.tscn",
	"res://missing.glb",
	"../..",
	"RightHand"
]
const KEYS = ["pos", "alive", "damage_mult", "hits_per_step", "max_targets", "hit_h_dist", "atk1"]

var _cast


func _init(cast):
	_cast = cast


func for_parameter(parameter):
	if (
		parameter.class_name.begins_with("Tandem")
		and parameter.type == TYPE_OBJECT
		and randf() < 0.5
	):
		if not ClassDB.is_parent_class(parameter.class_name, "Node"):
			return ClassDB.instantiate(parameter.class_name)
	if parameter.type == TYPE_NIL:
		return of_type(TYPE_OBJECT) if randf() < 0.5 else anything()
	return anything() if randf() < 0.1 else of_type(parameter.type)


func anything(depth = 0):
	return of_type(randi() % TYPE_MAX, depth)


func of_type(type, depth = 0):
	var real = FLOATS.pick_random
	var many = range(randi() % 4 if depth < 2 else 0)
	var value = null
	match type:
		TYPE_BOOL:
			value = randf() < 0.7
		TYPE_INT:
			value = INTS.pick_random()
		TYPE_FLOAT:
			value = real.call()
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			value = TEXTS.pick_random()
		TYPE_VECTOR3, TYPE_VECTOR3I:
			value = Vector3(real.call(), real.call(), real.call())
		TYPE_VECTOR2I:
			value = Vector2i(INTS.pick_random(), INTS.pick_random())
		TYPE_RECT2I:
			value = Rect2i(of_type(TYPE_VECTOR2I), of_type(TYPE_VECTOR2I))
		TYPE_OBJECT:
			return [null, Resource.new(), _cast.any_node(), _cast.any_node()].pick_random()
		TYPE_CALLABLE:
			value = [Callable(), is_instance_valid, Vector3.ONE.length].pick_random()
		TYPE_DICTIONARY:
			value = {}
			for each in many:
				value[KEYS.pick_random()] = anything(depth + 1)
		TYPE_ARRAY:
			var kind = [TYPE_DICTIONARY, TYPE_OBJECT, TYPE_FLOAT, TYPE_STRING].pick_random()
			value = many.map(func(_each): return of_type(kind, depth + 1))
		TYPE_PACKED_FLOAT64_ARRAY, TYPE_PACKED_FLOAT32_ARRAY:
			value = many.map(func(_each): return real.call())
		TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_BYTE_ARRAY:
			value = many.map(func(_each): return INTS.pick_random())
	return type_convert(value, type)
