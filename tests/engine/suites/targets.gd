extends "res://support/fight.gd"


class Simple:
	extends Node3D
	var taken = []

	func take_damage(amount: float):
		taken.append(amount)


class Curious:
	extends Node3D
	var taken = []

	func take_damage(
		amount, attacker: Node3D, push: Vector3, label: String, crit := true, _kind: Timer = null
	):
		taken = [amount, attacker, push, label, crit, _kind == null]


class Credited:
	extends Node3D
	var taken = []

	func take_hit(
		raw, shove, aim, element = "none", level = -1, player_credit = true, source = null
	):
		taken = [raw, shove, aim, element, level, player_credit, source]


class Sized:
	extends Enemy
	var enemy_data = null
	var target_radius = 0.0


class Data:
	var collision_radius = 2.0
	var collision_height = 2.0


class Boss:
	extends Enemy
	var tail = hurtbox.get_script().new()
	var reachable = true

	func hurtbox_in_cone(_origin, _yaw, config):
		return {"hurtbox": tail, "dist": config.hit_h_dist} if reachable else {}


class Counted:
	extends Simple
	var reads = 0
	var is_alive:
		get:
			reads += 1
			return true


class Renamed:
	extends Node3D
	var taken = []
	var awake = true

	func hurt(amount):
		taken.append(amount)

	func lives():
		return awake


func test_a_hurtbox_puts_its_body_in_the_group_and_takes_it_out_again():
	var hurtbox = hurtbox_at(0, 1)
	var body = hurtbox.get_parent()
	var second = add(TandemHurtbox3D.new(), {}, body)
	hurtbox.group = &"crates"
	check_equal([body.is_in_group("enemies"), body.is_in_group("crates")], [true, true])
	second.free()
	check_equal(body.get_groups(), [&"crates"] as Array[StringName])


func test_a_hurtbox_leaves_a_group_that_the_game_chose():
	var body = enemy_at(0, 1, Node3D.new())
	add(TandemHurtbox3D.new(), {}, body).free()
	check(body.is_in_group("enemies"))


func test_a_hurtboxs_signal_carries_the_whole_hit():
	var combo = combo_with({weapon = weapon({element = "dark", element_level = 2})})
	var heard = record(hurtbox_at(0, 2, {height = 2.0}), ["hit_received"])
	swing(combo, true)
	var hit = heard[0][1]
	check_equal([hit.attacker, hit.damage, hit.accuracy], [combo.get_parent(), 10, 100])
	check_equal([hit.knockback, hit.position], [Vector3(0, 0, 3), Vector3(0, 1, 2)])
	check_equal([hit.step, hit.strong, hit.element, hit.element_level], [1, true, "dark", 2])


func test_a_disabled_hurtbox_is_no_target_and_takes_no_hit():
	var combo = combo_with()
	var hurtbox = hurtbox_at(0, 1, {enabled = false})
	var behind = enemy_at(0, 2)
	var heard = record(hurtbox, ["hit_received"])
	swing(combo)
	hurtbox.take_hit(5, Vector3.ZERO, 100)
	check_equal([heard, behind.hits.size()], [[], 1])
	hurtbox.enabled = true
	hurtbox.take_hit(5)
	check_equal([heard[0][1].damage, heard[0][1].attacker], [5, null])


func test_a_body_with_two_hurtboxes_is_struck_once_and_through_either():
	var combo = combo_with({weapon = weapon({preset = "sword"})})
	var head = hurtbox_at(0, 3)
	var neck = add(Node3D.new(), {position = Vector3(0, 0, -1)}, head.get_parent())
	add(TandemHurtbox3D.new(), {body = head.get_parent()}, neck)
	var heard = record(combo, ["hit_landed"])
	swing(combo)
	head.get_parent().position.z = 4.2
	swing(combo)
	check_equal(
		heard, [["hit_landed", head.get_parent(), 12], ["hit_landed", head.get_parent(), 12]]
	)


func test_an_enemy_that_touches_the_attacker_is_hit_by_every_swing():
	var combo = combo_with()
	var enemy = enemy_at(0, 0)
	for count in 50:
		swing(combo)
	check_equal(enemy.hits.size(), 50)


func test_an_enemy_with_only_take_damage_works_unedited():
	var enemy = enemy_at(0, 1, Simple.new())
	swing(combo_with())
	check_equal(enemy.taken, [10.0])


func test_a_damage_method_gets_the_arguments_that_it_takes():
	var enemy = enemy_at(0, 1, Curious.new())
	var combo = combo_with()
	swing(combo)
	check_equal(enemy.taken, [10, combo.get_parent(), Vector3(0, 0, 3), "", true, true])


func test_the_damage_and_the_rest_find_their_parameters_in_any_order():
	var combo = combo_with()
	var hero = combo.get_parent()
	var cases = {
		"take_damage(from: Node, n: int)": [hero, 10],
		"take_damage(attacker, value)": [hero, 10],
		"take_damage(damage_type: int, dmg: int)": [0, 10],
		"take_damage(hit: int)": [10],
		"take_damage(force: float)": [10.0],
		"take_damage(n, dir, by)": [10, Vector3.BACK, hero],
		"take_damage(n, hit_point, from_position)": [10, Vector3(0, 0.75, 1), Vector3.ZERO],
		"take_damage(n, knockback_amount: float, knockback_time := 0.2)": [10, 3.0, 0.2],
		"take_damage(n, knockback = 0, force_knockdown = false)": [10, 3, false],
		"take_hit(n, element = null)": [10, null],
	}
	for signature in cases:
		var parameters = Array(signature.get_slice("(", 1).trim_suffix(")").split(", "))
		var list = ", ".join(parameters.map(func(it): return it.get_slice(" ", 0).rstrip(":")))
		var script = GDScript.new()
		script.source_code = "extends Node3D\nvar taken\nfunc %s: taken = [%s]" % [signature, list]
		script.reload()
		var enemy = enemy_at(0, 1, script.new())
		swing(combo)
		check(str(enemy.taken) == str(cases[signature]), "%s got %s" % [signature, enemy.taken])
		enemy.free()


func test_a_hit_method_that_is_edited_while_the_game_runs_is_still_called():
	var combo = combo_with()
	var script = GDScript.new()
	var source = "extends Node3D\nvar taken\nfunc take_hit(%s): taken = [%s]"
	script.source_code = source % ["damage, knockback", "damage, knockback"]
	script.reload()
	var enemy = enemy_at(0, 1, script.new())
	swing(combo)
	check_equal(enemy.taken, [10, Vector3(0, 0, 3)])
	script.source_code = source % ["damage", "damage"]
	script.reload(true)
	swing(combo)
	check_equal(enemy.taken, [10])


func test_a_hit_method_keeps_its_defaults_unless_the_game_names_a_value():
	var enemy = enemy_at(0, 1, Credited.new())
	var combo = combo_with({weapon = weapon({element = "ice"})})
	swing(combo)
	check_equal(enemy.taken, [10, Vector3(0, 0, 3), 100, "none", -1, true, combo.get_parent()])
	combo.striking.connect(func(hit): hit.arguments.player_credit = false)
	swing(combo, true)
	check_equal(enemy.taken.slice(3, 6), ["ice", 0, false])


func test_a_child_with_the_hit_method_serves_as_the_hurtbox():
	var child = add(Credited.new(), {}, enemy_at(0, 1, Node3D.new()))
	swing(combo_with())
	check_equal(child.taken[0], 10)


func test_the_names_looked_for_are_project_settings():
	ProjectSettings.set_setting("tandem/targets/damage_method", "hurt")
	ProjectSettings.set_setting("tandem/targets/alive_property", "lives")
	var enemy = enemy_at(0, 1, Renamed.new())
	var combo = combo_with()
	swing(combo)
	enemy.awake = false
	swing(combo)
	check_equal(enemy.taken, [10])
	ProjectSettings.set_setting("tandem/targets/damage_method", "take_damage")
	ProjectSettings.set_setting("tandem/targets/alive_property", "is_alive")


func test_a_big_enemy_is_reached_from_further_away():
	var combo = combo_with({weapon = weapon({max_targets = 9})})
	var sizes = [
		{},
		{enemy_data = Data.new()},
		{target_radius = 2.0},
		{enemy_data = Data.new(), target_radius = 0.1}
	]
	var enemies = sizes.map(func(size): return enemy_at(0, 4, with(Sized.new(), size)))
	swing(combo)
	check_equal(enemies.map(func(enemy): return enemy.hits.size()), [0, 1, 1, 1])


func test_a_boss_that_tests_the_cone_itself_is_hit_where_it_says():
	var combo = combo_with()
	var boss = enemy_at(0, -20, Boss.new())
	swing(combo)
	boss.reachable = false
	boss.position.z = 1
	swing(combo)
	check_equal([boss.tail.hits.size(), boss.hits], [1, []])


func test_an_enemy_that_cannot_be_hit_is_passed_over_with_one_warning():
	var combo = combo_with()
	companion_with()
	enemy_at(0, 1, Node3D.new()).name = "Statue"
	add(Node.new()).add_to_group("enemies")
	var enemy = enemy_at(0, 2)
	swing(combo)
	await seconds(3)
	expect_logged(["Statue", "cannot be hit", "TandemHurtbox3D"])
	check(enemy.hits.size() >= 2)


func test_an_enemy_that_left_the_group_is_not_hit_though_another_took_its_place():
	var combo = combo_with()
	var leaver = enemy_at(0, 1)
	var joiner = add(Enemy.new(), {position = Vector3(0, 0, 2)})
	check_equal(combo.get_reticle_targets(), [leaver])
	leaver.remove_from_group("enemies")
	joiner.add_to_group("enemies")
	swing(combo)
	swing(combo)
	check_equal([leaver.hits.size(), joiner.hits.size()], [0, 2])


func test_a_swing_is_not_spent_on_one_who_was_killed_earlier_in_the_frame():
	var first = enemy_at(0, 1)
	var second = enemy_at(0, 2)
	first.hurtbox.on_hit = func(): first.is_alive = false
	combo_with().press()
	combo_with().press()
	await seconds(0.3)
	check_equal([first.hits.size(), second.hits.size()], [1, 1])


func test_fighters_share_one_reading_of_the_scene_and_idle_ones_make_none():
	var enemy = enemy_at(5, 0, Counted.new())
	var far = enemy_at(50, 0, Counted.new())
	combo_with()
	await seconds(1)
	check_equal(enemy.reads, 0)
	for count in 10:
		companion_with({target_filter = func(_target): return false})
	await seconds(1.1)
	check_equal([enemy.reads, far.reads], [4, 0])


func test_each_world_has_its_own_fight():
	var other_world = add(SubViewport.new(), {own_world_3d = true})
	var stranger = add(Enemy.new(), {position = Vector3(0, 0, 1)}, other_world)
	stranger.add_to_group("enemies")
	var neighbour = enemy_at(0, 2)
	swing(combo_with())
	check_equal([stranger.hits.size(), neighbour.hits.size()], [0, 1])
	swing(add(TandemCombo3D.new(), {}, add(Node3D.new(), {}, other_world)))
	check_equal([stranger.hits.size(), neighbour.hits.size()], [1, 1])
