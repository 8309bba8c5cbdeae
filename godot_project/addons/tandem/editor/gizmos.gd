@tool
extends EditorNode3DGizmoPlugin
## Draws the shapes that the rules test, with handles on the cone.

const Palette := preload("palette.gd")
const Scrub := preload("scrub.gd")
const WeaponEdit := preload("weapon_edit.gd")

var _edit: WeaponEdit


func _init() -> void:
	for outline: String in Palette.OUTLINES:
		create_material(outline, Palette.OUTLINES[outline])
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Tandem"


func _has_gizmo(node: Node3D) -> bool:
	return node.has_method("_get_outlines")


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if not node.is_inside_tree() or is_zero_approx(node.global_basis.determinant()):
		return
	var to_local := node.global_transform.affine_inverse()
	var outlines := Scrub.outlines_of(node)
	for outline: String in outlines:
		var ends: PackedVector3Array = outlines[outline]
		gizmo.add_lines(to_local * ends, get_material(outline, gizmo))
		if outline not in ["leash", "notice"]:
			gizmo.add_collision_segments(to_local * ends)
	var handles := PackedVector3Array(_handles_of(gizmo).values())
	if not handles.is_empty():
		gizmo.add_handles(to_local * handles, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> String:
	return _handles_of(gizmo).keys()[handle]


func _get_handle_value(gizmo: EditorNode3DGizmo, handle: int, secondary: bool) -> Variant:
	var weapon: TandemWeapon = gizmo.get_node_3d().get("weapon")
	return weapon.get(_get_handle_name(gizmo, handle, secondary)) if weapon else null


func _set_handle(
	gizmo: EditorNode3DGizmo, handle: int, secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var fighter := gizmo.get_node_3d()
	var property := _get_handle_name(gizmo, handle, secondary)
	var from := camera.project_ray_origin(point)
	var value: Variant = fighter.call(
		"_drag_handle", property, from, camera.project_ray_normal(point)
	)
	if value == null:
		return
	if _edit == null:
		var weapon: TandemWeapon = fighter.get("weapon")
		_edit = WeaponEdit.new(weapon, fighter)
	_edit.weapon.set(property, value)
	fighter.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, handle: int, secondary: bool, _restore: Variant, cancel: bool
) -> void:
	if _edit and cancel:
		_edit.cancel()
	elif _edit:
		_edit.commit("Set " + _get_handle_name(gizmo, handle, secondary))
	_edit = null
	gizmo.get_node_3d().update_gizmos()


func _handles_of(gizmo: EditorNode3DGizmo) -> Dictionary:
	var node := gizmo.get_node_3d()
	return {} if node is TandemHurtbox3D else node.call("_get_handles")
