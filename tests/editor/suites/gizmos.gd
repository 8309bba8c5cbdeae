@tool
extends "res://support/editing.gd"


func test_the_cone_that_is_drawn_starts_behind_the_attacker_and_turns_with_its_model():
	var fight = await open_fight()
	fight.get_node("Player/Model").rotation.y = PI / 2
	var combo = fight.get_node("Player/Combo")
	check_near(combo._get_handles().hit_v_dist, Vector3(-1, 1, 0))
	check_near(combo._get_handles().hit_h_dist, Vector3(3, 1, 0))
	check(combo._get_handles().hit_v_dist in combo._get_outlines().cone)
	check(_gizmo_of(combo) != null and _gizmo_of(fight.get_node("Ogre/Hurtbox")) != null)


func test_a_companion_shows_its_reach_and_the_leash_round_its_leader():
	var bran = (await open_fight()).get_node("Bran")
	for point in bran._get_outlines().leash:
		check_near(point.length(), 12.0)
	for point in bran._get_outlines().reach:
		check_near(point.distance_to(bran.position), 4.0)


func test_dragging_a_handle_shapes_the_weapon_as_one_step_of_undo():
	var combo = (await open_fight()).get_node("Player/Combo")
	_drag(combo, 0, [Vector3(0, 1, 4), Vector3(0, 1, 4.5)])
	_drag(combo, 2, [Vector3(2, 1, -1)])
	check_equal(combo.weapon.overrides, {"hit_h_dist": 4.5, "hit_h_angle_deg": 90.0})
	_drag(combo, 1, [Vector3(0, 1, -2)], true)
	undo()
	check_equal(combo.weapon.overrides, {"hit_h_dist": 4.5})
	undo()
	check_equal(combo.weapon.overrides, {})


func test_dragging_a_handle_gives_a_fighter_with_no_weapon_a_copy_of_its_usual_one():
	var bran = (await open_fight()).get_node("Bran")
	_drag(bran, 0, [Vector3(4, 1, -2)])
	check_equal([bran.weapon.preset, bran.weapon.overrides], ["maul", {"hit_h_dist": 2.0}])
	undo()
	check_equal(bran.weapon, null)


func _gizmo_of(node):
	for gizmo in node.get_gizmos():
		if gizmo.get_plugin() and gizmo.get_plugin().get_script() == load(EDITOR + "gizmos.gd"):
			return gizmo
	return null


## Makes the calls that the viewport makes as the pointer passes over these points.
func _drag(node, handle, points, is_cancelled = false):
	var camera = add(Camera3D.new(), {}, add(SubViewport.new()))
	camera.look_at_from_position(Vector3(-5, 8, 0), Vector3.ZERO)
	var gizmo = _gizmo_of(node)
	for point in points:
		gizmo.get_plugin()._set_handle(
			gizmo, handle, false, camera, camera.unproject_position(point)
		)
	gizmo.get_plugin()._commit_handle(gizmo, handle, false, null, is_cancelled)
