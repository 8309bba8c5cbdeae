extends RefCounted
## Collects flat-shaded, vertex-coloured polygons into one mesh.

## Weights are whole steps of a byte, so that they still add up to one once packed.
const WEIGHT_STEP := 1.0 / 255.0

## Places the polygons that follow. It may scale and mirror.
var frame := Transform3D.IDENTITY
## While true, the polygons that follow keep their full colour in any light.
var glowing := false
## While false, polygons that face straight down are left out to keep the file small.
var undersides := true

var _surfaces: Dictionary[bool, SurfaceTool] = {}
var _bones := PackedInt32Array()
var _blend_heights := Vector2.ZERO


## Skins the polygons that follow to one bone.
func bind(bone: int) -> void:
	bind_across(bone, bone, 0.0, 1.0)


## Skins the polygons that follow to two bones, blending within `band` of the joint's height.
func bind_across(upper: int, lower: int, height: float, band: float) -> void:
	_bones = [upper, lower]
	_blend_heights = Vector2(height - band, height + band)


func place(origin: Vector3, size := Vector3.ONE, degrees := Vector3.ZERO) -> void:
	frame = Transform3D(Basis.from_euler(degrees * PI / 180.0) * Basis.from_scale(size), origin)


## Adds a convex polygon whose corners run anticlockwise when seen from outside.
func polygon(corners: PackedVector3Array, color: Color) -> void:
	var points := frame * corners
	if frame.basis.determinant() < 0.0:
		points.reverse()
	var normal := Vector3.ZERO
	var triangles := PackedVector3Array()
	for i in range(1, points.size() - 1):
		var area := (points[i] - points[0]).cross(points[i + 1] - points[0])
		if area.length() > 1e-7:
			normal += area
			triangles.append_array([points[0], points[i + 1], points[i]])
	normal = normal.normalized()
	if triangles.is_empty() or (not undersides and normal.y < -0.999):
		return
	var surface := _surface()
	# Unlit faces can share one normal, and so their vertices.
	surface.set_normal(Vector3.UP if glowing else normal)
	surface.set_color(color)
	for point in triangles:
		if not _bones.is_empty():
			_weigh(surface, point)
		surface.add_vertex(point)


## Adds a polygon that can be seen from both sides.
func sheet(corners: PackedVector3Array, front: Color, back: Color) -> void:
	polygon(corners, front)
	var reversed := corners.duplicate()
	reversed.reverse()
	polygon(reversed, back)


func to_instance() -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	for surface: SurfaceTool in _surfaces.values():
		surface.index()
		surface.commit(mesh)
	var instance := MeshInstance3D.new()
	instance.name = "Mesh"
	instance.mesh = mesh
	return instance


func to_scene() -> Node3D:
	var scene := Node3D.new()
	scene.add_child(to_instance())
	return scene


func _weigh(surface: SurfaceTool, point: Vector3) -> void:
	var upper := snappedf(smoothstep(_blend_heights.x, _blend_heights.y, point.y), WEIGHT_STEP)
	if _bones[0] == _bones[1] or upper == 1.0 or upper == 0.0:
		surface.set_bones([_bones[0] if upper == 1.0 else _bones[1], 0, 0, 0])
		surface.set_weights([1.0, 0.0, 0.0, 0.0])
	else:
		surface.set_bones([_bones[0], _bones[1], 0, 0])
		surface.set_weights([upper, 1.0 - upper, 0.0, 0.0])


func _surface() -> SurfaceTool:
	if glowing not in _surfaces:
		var material := StandardMaterial3D.new()
		# The suffix tells Godot's importer to use the vertex colours, and that they are sRGB.
		material.resource_name = "glow-vcol" if glowing else "paint-vcol"
		material.roughness = 0.9
		material.vertex_color_use_as_albedo = true
		if glowing:
			# Unlike emission, this takes its colour from the vertices.
			material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		var surface := SurfaceTool.new()
		surface.begin(Mesh.PRIMITIVE_TRIANGLES)
		surface.set_material(material)
		_surfaces[glowing] = surface
	return _surfaces[glowing]
