extends "field.gd"
## Packs and Kai's weapon, from the game's paths.


func check_clips_come_from_the_weapons_pack_and_the_sabers():
	var casts = {
		kai = ["pmgb_wait", "pmgb_atk1", "pmsa_walk", "pmsa_run_pso"],
		sarisa = ["pwda_wait", "pwda_atk1", "pwsa_run", "pwsa_run"],
		# The sword's pack is missing.
		dorn = ["pmsa_wait", "pmsa_atk1", "pmsa_walk", "pmsa_run_pso"],
	}
	for id in casts:
		var rig = _part(companion(id), "TandemRig")
		var clip_of = func(role): return String(rig.get_clip_name(role)).get_file()
		expect(["wait", "atk1", "walk", "run"].map(clip_of), casts[id])


func check_kais_swing_moves_his_own_arm_for_the_length_of_the_clip():
	var hurtbox = spawn(Enemy.new(), 0, 3).hurtbox
	var kai = companion("kai")
	await kai.swing_started
	expect_near(await until(func(): return hurtbox.hits), 0.9 * 0.4)
	var skeleton = _part(kai, "Skeleton3D")
	expect_near(skeleton.get_bone_pose_position(skeleton.find_bone("060_RArm01")).y, 0.4)


func check_kai_alone_holds_a_weapon():
	var kai = companion("kai")
	var model = await _part(kai, "TandemHeldWeapon3D").attached
	await frames(2)
	var skeleton = _part(kai, "Skeleton3D")
	var pose = skeleton.get_bone_global_pose(skeleton.find_bone("070_RArm02"))
	var grip = (skeleton.global_transform * pose).affine_inverse() * model.global_transform
	expect_near(grip.origin, Vector3(0.31, 0, 0), 0.001)
	expect_near(grip.basis.z, Vector3.RIGHT, 0.001)
	var texture = _part(model, "MeshInstance3D").get_active_material(0).albedo_texture
	expect(texture.resource_path.get_file(), "wgbr02_1_o.png")
	expect(_part(companion("ren"), "TandemHeldWeapon3D"), null)


func _part(node, type):
	return node.find_children("*", type, true, false).pop_front()
