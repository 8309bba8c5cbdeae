extends "res://support/fight.gd"
## The starter's player, worked by its keys.

var hero
var combo
var health


func _stage():
	box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	hero = add(load("res://addons/tandem/starter/player.tscn").instantiate())
	combo = hero.get_node("TandemCombo3D")
	health = hero.get_node("TandemHealth")
	await seconds(0.2)


func _key(key, is_down):
	Input.parse_input_event(with(InputEventKey.new(), {physical_keycode = key, pressed = is_down}))
	Input.flush_buffered_events()


func _tap(key):
	_key(key, true)
	_key(key, false)


func test_it_has_a_light_string_and_a_heavy_branch_each_with_its_own_clip():
	await _stage()
	var enemy = enemy_at(0, 2)
	var roles = record(hero.get_node("TandemRig"), ["role_started"])
	for keys in [[KEY_SPACE, KEY_SPACE, KEY_SPACE], [KEY_SPACE, KEY_E, KEY_E]]:
		for key in keys:
			_tap(key)
			await until(func(): return not combo.is_queued())
		await until(func(): return combo.get_move() == "")
	var due = ["atk1", "atk2", "atk3", "wait", "atk1", "stab", "spin", "wait"]
	check_equal(roles.map(func(each): return each[1]).filter(func(role): return role in due), due)
	check_equal(enemy.hits.size(), 6)


func test_it_dodges_out_of_a_swing_and_guards():
	await _stage()
	_tap(KEY_SPACE)
	_tap(KEY_SHIFT)
	await seconds(0.2)
	health.take_hit(50)
	await seconds(0.5)
	check_near(hero.position.z, 3.2, 0.1)
	check_equal(health.health, health.max_health)
	_key(KEY_Q, true)
	await seconds(0.3)
	health.takes_criticals = false
	health.take_hit(50, Vector3.FORWARD)
	check_equal(
		[health.max_health - health.health, hero.get_node("TandemRig").get_role()], [10, "guard"]
	)
	_key(KEY_Q, false)


func test_it_locks_on_and_marks_the_target():
	await _stage()
	var enemy = enemy_at(3, 6)
	for key in [KEY_R, KEY_F]:
		_tap(key)
		await seconds(0.1)
		check_equal(hero.get_node("LockOnMarker").visible, key == KEY_R)
		check_near(hero.get_node("LockOnMarker").global_position, enemy.position)


func test_a_health_bar_takes_a_new_color_while_the_game_runs():
	var bars = range(2).map(
		func(_index):
			var enemy = add(load("res://addons/tandem/starter/enemy.tscn").instantiate())
			return enemy.get_node("HealthBar")
	)
	var before = bars[1].color
	bars[0].color = Color.BLUE
	var shown = bars.map(func(bar): return bar.material_override.get_shader_parameter("color"))
	check_equal(shown, [Color.BLUE, before])


func test_a_loaded_game_decides_whether_it_is_down_and_gets_up():
	await _stage()
	var rig = hero.get_node("TandemRig")
	health.health = 200
	var alive = TandemFight.save_state(self)
	health.take_hit(100000, Vector3.ZERO, 100000)
	await seconds(1)
	var down = TandemFight.save_state(self)
	TandemFight.load_state(self, alive)
	await seconds(5)
	check_equal([health.health, rig.get_role()], [200, "wait"])
	TandemFight.load_state(self, down)
	await seconds(1)
	check_equal([health.health, rig.get_role()], [0, "die"])
	await seconds(3.5)
	check_equal([health.health, rig.get_role()], [300, "wait"])
