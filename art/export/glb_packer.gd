extends RefCounted
## Halves a .glb from GLTFDocument, which writes colours and weights as floats, adds tangents
## and repeats the key times of every track.

const GLB_MAGIC := 0x46546C67
const JSON_CHUNK := 0x4E4F534A
const BINARY_CHUNK := 0x004E4942
const JSON_START := 20
const UNSIGNED_BYTE := 5121
const UNSIGNED_SHORT := 5123
const UNSIGNED_INT := 5125
const FLOAT := 5126
const COMPONENT_BYTES := {UNSIGNED_BYTE: 1, UNSIGNED_SHORT: 2, UNSIGNED_INT: 4, FLOAT: 4}
const COMPONENT_COUNTS := {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
const BYTE_ATTRIBUTES: Array[String] = ["COLOR_0", "JOINTS_0", "WEIGHTS_0"]

var _gltf: Dictionary
var _source: PackedByteArray
var _binary := PackedByteArray()
var _accessors: Array[Dictionary] = []
var _views: Array[Dictionary] = []
var _accessor_by_content: Dictionary[Array, int] = {}


func pack(glb: PackedByteArray) -> PackedByteArray:
	var json_end := JSON_START + glb.decode_u32(12)
	var json := glb.slice(JSON_START, json_end).get_string_from_utf8()
	_gltf = _restore_integers(JSON.parse_string(json))
	_source = glb.slice(json_end + 8)
	for mesh: Dictionary in _gltf.meshes:
		for primitive: Dictionary in mesh.primitives:
			_copy_primitive(primitive)
	for skin: Dictionary in _gltf.get("skins", []):
		skin.inverseBindMatrices = _copy(skin.inverseBindMatrices)
	for animation: Dictionary in _gltf.get("animations", []):
		for sampler: Dictionary in animation.samplers:
			sampler.input = _copy(sampler.input)
			sampler.output = _copy(sampler.output)
	_gltf.accessors = _accessors
	_gltf.bufferViews = _views
	_gltf.buffers = [{"byteLength": _binary.size()}]
	_gltf.asset = {"version": "2.0", "generator": "Tandem demo art"}
	return _container()


func _copy_primitive(primitive: Dictionary) -> void:
	var attributes: Dictionary = primitive.attributes
	attributes.erase("TANGENT")
	for attribute: String in attributes:
		attributes[attribute] = _copy(attributes[attribute], attribute in BYTE_ATTRIBUTES)
	primitive.indices = _copy(primitive.indices)


## Moves an accessor to the new buffer, unless its twin is there, and returns its new index.
func _copy(index: int, as_bytes := false) -> int:
	var old: Dictionary = _gltf.accessors[index]
	var view: Dictionary = _gltf.bufferViews[old.bufferView]
	var start: int = view.get("byteOffset", 0) + old.get("byteOffset", 0)
	var size: int = old.count * COMPONENT_COUNTS[old.type] * COMPONENT_BYTES[old.componentType]
	var data := _source.slice(start, start + size)
	var accessor := {"type": old.type, "count": old.count, "componentType": old.componentType}
	if as_bytes:
		data = _narrow(data, old.componentType)
		accessor.componentType = UNSIGNED_BYTE
		if old.componentType == FLOAT:
			accessor.normalized = true
	elif old.type in ["SCALAR", "VEC3"]:
		# glTF requires the bounds of positions and of key times.
		accessor.min = old.min
		accessor.max = old.max
	var content := [old.type, accessor.componentType, data]
	if content not in _accessor_by_content:
		_accessor_by_content[content] = _accessors.size()
		accessor.bufferView = _views.size()
		_accessors.append(accessor)
		_views.append({"buffer": 0, "byteOffset": _binary.size(), "byteLength": data.size()})
		_binary.append_array(_padded(data, 0))
	return _accessor_by_content[content]


func _container() -> PackedByteArray:
	var json := _padded(JSON.stringify(_gltf).to_utf8_buffer(), " ".unicode_at(0))
	var size := JSON_START + json.size() + 8 + _binary.size()
	var header := PackedInt32Array([GLB_MAGIC, 2, size, json.size(), JSON_CHUNK])
	var binary_header := PackedInt32Array([_binary.size(), BINARY_CHUNK])
	return header.to_byte_array() + json + binary_header.to_byte_array() + _binary


static func _narrow(data: PackedByteArray, component_type: int) -> PackedByteArray:
	var bytes := PackedByteArray()
	for offset: int in range(0, data.size(), COMPONENT_BYTES[component_type]):
		if component_type == FLOAT:
			bytes.append(roundi(data.decode_float(offset) * 255.0))
		else:
			bytes.append(data[offset])
	return bytes


static func _padded(data: PackedByteArray, filler: int) -> PackedByteArray:
	var padding := PackedByteArray()
	padding.resize(posmod(-data.size(), 4))
	padding.fill(filler)
	return data + padding


## Godot parses every JSON number as a float, but glTF indices must be integers.
static func _restore_integers(value: Variant) -> Variant:
	if value is Dictionary:
		for key: String in value:
			value[key] = _restore_integers(value[key])
	elif value is Array:
		return value.map(_restore_integers)
	elif value is float and value == floorf(value):
		return int(value)
	return value
