extends "res://support/fight.gd"

const PATH = "user://weapon.tres"


func test_a_weapon_reads_as_its_preset_but_for_what_was_changed():
	var sword = weapon({hit_h_dist = 9.0, preset = "sword"})
	check_equal([sword.hit_h_dist, sword.hit_v_dist, sword.max_targets], [9.0, 1.0, 3])
	check_equal(sword.damage_mult, PackedFloat64Array([1.2, 1.2, 1.8]))
	check_equal(sword.overrides, {"hit_h_dist": 9.0})


func test_a_change_that_equals_the_sabers_figure_survives_saving_and_a_threaded_load():
	ResourceSaver.save(weapon({preset = "sword", hit_h_dist = 2.4, just_start = [0.1]}), PATH)
	ResourceLoader.load_threaded_request(PATH)
	var loaded = ResourceLoader.load_threaded_get(PATH)
	check_equal([loaded.preset, loaded.hit_h_dist, loaded.just_start[0]], ["sword", 2.4, 0.1])
	DirAccess.remove_absolute(PATH)


func test_a_copy_is_changed_apart_from_its_original():
	var original = weapon({element = "fire"})
	var copy = original.duplicate()
	copy.element = "ice"
	copy.damage_mult[2] = 9.0
	check_equal([original.overrides, copy.damage_mult[2]], [{"element": "fire"}, 9.0])


func test_a_change_reaches_the_next_swing_and_not_the_one_in_flight():
	var combo = combo_with({weapon = weapon({})})
	var enemy = enemy_at(0, 1)
	combo.press()
	combo.weapon.damage_mult = [5.0]
	combo.advance(0.5)
	swing(combo)
	check_equal(enemy.hits.map(func(hit): return hit[0]), [10, 50])


func test_a_rules_config_can_be_its_overrides():
	var typed: Dictionary[String, Variant] = {}
	typed.assign(TandemRules.get_weapon_type_config(5))
	var spear = weapon({overrides = typed})
	check_equal([spear.get_error(), spear.max_targets_per_step], ["", PackedInt64Array([1, 1, 3])])


func test_a_fault_names_the_field_and_what_is_allowed():
	for case in [
		[{damaging_frac = [0.4, 0.0]}, "damaging_frac[1]: is 0, but must be above 0 and at most 1"],
		[{just_start = [1.5]}, "just_start[0]: is 1.5, but must be from 0 to 1"],
		[{hit_h_dist = NAN}, "hit_h_dist: is NaN, but must be above 0"],
		[{preset = "sabre"}, 'preset: is "sabre", but must be one of saber'],
		[{overrides = {"reach": 3}}, "reach: is not a field here"],
		[{overrides = {"hits_per_step": [1.5]}}, "hits_per_step[0]: is 1.5, but must be a whole"],
	]:
		check_equal(weapon(case[0]).get_error().left(case[1].length()), case[1])


func test_a_faulty_weapon_is_reported_once_keeps_its_values_and_swings_as_its_preset():
	var combo = combo_with({weapon = weapon({preset = "sword", damage_mult = [-1.0]})})
	var enemy = enemy_at(0, 1)
	swing(combo)
	swing(combo)
	expect_logged(["damage_mult[0]: is -1", "built-in sword"])
	check_equal([enemy.hits[1][0], combo.weapon.damage_mult[0]], [12, -1.0])


func test_a_faulty_weapon_keeps_the_element_that_is_set_on_it():
	var combo = combo_with({weapon = weapon({hit_h_dist = -1.0})})
	var elements = []
	combo.striking.connect(func(hit): elements.append([hit.element, hit.element_level]))
	for level in [1, 2]:
		with(combo.weapon, {element = "ice", element_level = level})
		combo.press(true)
		combo.advance(0.4)
		combo.advance(0.5)
	expect_logged(["hit_h_dist: is -1"])
	check_equal(elements, [["ice", 1], ["ice", 2]])
