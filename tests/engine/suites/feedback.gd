extends "res://support/fight.gd"


func _drawn(ring):
	await get_tree().process_frame
	await get_tree().process_frame
	var canvas = ring.get_child(0, true)
	var colors = Array(ring._get_ring_colors())
	check_equal(canvas.mesh.get_surface_count(), mini(colors.size(), 1))
	return colors


func _ring_on(combo, properties = {enabled = true}):
	combo.auto_advance = false
	return add(TandemTimingRing3D.new(), properties, combo.get_parent())


func test_the_ring_shows_the_window_and_each_flash():
	var combo = combo_with()
	var ring = _ring_on(combo)
	combo.press()
	check_equal(await _drawn(ring), [])
	combo.advance(0.3)
	combo.press(true)
	check_equal(await _drawn(ring), [Color(0.2, 1, 0.4), Color(1, 0.8, 0.2)])
	combo.advance(0.4)
	check_equal(await _drawn(ring), [Color(0.7, 0.7, 0.7)])
	combo.advance(0.4)
	combo.press()
	check_equal(await _drawn(ring), [Color(0.75, 0.3, 0.3)])
	combo.advance(0.5)
	check_equal(await _drawn(ring), [Color(1, 0.2, 0.2)])


func test_a_flash_fades_after_the_combo_has_gone_idle():
	var combo = combo_with()
	var ring = add(TandemTimingRing3D.new(), {enabled = true}, combo)
	combo.press()
	await combo.broken
	await seconds(0.15)
	check_near(ring._get_ring_colors()[0].a, 0.5, 0.1)
	await seconds(0.2)
	check_equal(await _drawn(ring), [])


func test_rings_are_off_by_default_and_turning_them_off_hides_the_charge_ring_too():
	var combo = combo_with()
	var ring = _ring_on(combo, {})
	combo.press(true)
	check_equal(await _drawn(ring), [])
	ring.enabled = true
	check_equal((await _drawn(ring)).size(), 1)
	ring.enabled = false
	check_equal(await _drawn(ring), [])


func test_a_strong_attack_glows_and_sparks_with_the_rings_off():
	var combo = combo_with({weapon = weapon({element = "ice"})})
	_ring_on(combo, {})
	var own_overlay = StandardMaterial3D.new()
	var mesh = add(MeshInstance3D.new(), {material_overlay = own_overlay}, combo.get_parent())
	combo.press(true)
	var particles = combo.get_child(0, true)
	check_equal([particles.emitting, particles.color], [true, Color(0.3, 0.6, 1)])
	check_equal(Color(mesh.material_overlay.albedo_color, 1), Color(0.3, 0.6, 1))
	combo.interrupt()
	check_equal([particles.emitting, mesh.material_overlay], [false, own_overlay])


func test_the_glow_goes_with_a_freed_combo_and_can_be_switched_off():
	var combo = combo_with()
	var mesh = add(MeshInstance3D.new(), {}, combo.get_parent())
	var plain = add(TandemCombo3D.new(), {strong_effects = false}, combo.get_parent())
	combo.press(true)
	check(mesh.material_overlay != null)
	combo.free()
	plain.press(true)
	check(mesh.material_overlay == null and plain.get_child_count(true) == 0)


func test_a_ring_with_no_combo_warns_once():
	add(TandemTimingRing3D.new(), {enabled = true, name = "Lonely"})
	await seconds(1)
	expect_logged(["Lonely", "has no combo", "set its combo"])
