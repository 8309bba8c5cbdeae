extends Node
## Draws one node's outlines in its own world, for as long as it stays in the tree.

const Palette := preload("../palette.gd")

const GROUP := &"_tandem_drawings"

var _subject: Node3D
var _mesh := ArrayMesh.new()
var _material := StandardMaterial3D.new()
## Not a node, so that the game's own scene stays as the game made it.
var _instance: RID


func _init(subject: Node3D) -> void:
	_subject = subject
	_subject.tree_exiting.connect(queue_free)
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.no_depth_test = true
	_material.disable_fog = true
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	add_to_group(GROUP)


func _enter_tree() -> void:
	_instance = RenderingServer.instance_create2(_mesh.get_rid(), _subject.get_world_3d().scenario)
	RenderingServer.instance_geometry_set_material_override(_instance, _material.get_rid())


func _exit_tree() -> void:
	RenderingServer.free_rid(_instance)


func _process(_delta: float) -> void:
	if is_queued_for_deletion():
		return
	_mesh.clear_surfaces()
	var outlines: Dictionary = _subject.call("_get_outlines")
	for outline: String in outlines:
		var ends: PackedVector3Array = outlines[outline]
		var colors := PackedColorArray()
		colors.resize(ends.size())
		colors.fill(Palette.OUTLINES[outline])
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = ends
		arrays[Mesh.ARRAY_COLOR] = colors
		_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
