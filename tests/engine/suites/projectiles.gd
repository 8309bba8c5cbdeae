extends "res://support/fight.gd"

const STICK = "res://support/stick.tscn"


func _shooter(move = {}):
	var shot = move.merged({id = "shot", projectile_speed = 10.0})
	var combo = combo_with({weapon = armed([shot]), attack = 10})
	combo.press()
	return combo


func _look_of(combo):
	var look = await combo.projectile_fired
	await frames(2)
	return look


func test_a_games_scene_flies_and_goes_when_the_shot_hits():
	var enemy = enemy_at(0, 8)
	var look = await _look_of(_shooter({projectile_scene = load(STICK)}))
	check_equal(look.scene_file_path, STICK)
	var from = look.global_position
	await seconds(0.5)
	check_near(look.global_position - from, Vector3(0, 0, 5), 0.01)
	await seconds(0.5)
	check(enemy.hits.size() == 1 and not is_instance_valid(look))


func test_a_thin_wall_stops_the_fastest_shot_and_a_targets_own_collider_does_not():
	var crate = box(Vector3(0, 1, 10), Vector3(1.4, 2, 1.4))
	var heard = record(
		add(TandemHurtbox3D.new(), {position = Vector3.DOWN}, crate), ["hit_received"]
	)
	var wall = box(Vector3(0, 1, 5), Vector3(4, 4, 0.02))
	await frames(2)
	var combo = _shooter({projectile_speed = 1e5})
	check_near((await combo.projectile_ended).z, 5.0, 0.05)
	wall.free()
	await seconds(0.5)
	combo.press()
	await seconds(0.5)
	check_equal(heard.size(), 1)


func test_a_shot_outlives_its_shooter_and_waits_while_the_game_is_paused():
	var enemy = enemy_at(0, 8)
	var combo = _shooter()
	await _look_of(combo)
	combo.get_parent().free()
	get_tree().paused = true
	await seconds(2)
	get_tree().paused = false
	check_equal(enemy.hits, [])
	await seconds(1)
	check_equal(enemy.hits.size(), 1)


func test_a_shot_in_flight_is_saved_with_its_shooter():
	var enemy = enemy_at(0, 8)
	var combo = _shooter({projectile_scene = load(STICK)})
	await _look_of(combo)
	var saved = combo.save_state()
	var times = []
	for each in 3:
		times.append(await until(func(): return enemy.hits.size() > each))
		combo.load_state(saved)
		combo.load_state(saved)
	check_equal(times, [times[0], times[0], times[0]])
	await frames(2)
	check_equal(get_tree().root.find_children("*", "", true, false).filter(_is_stick).size(), 1)
	await seconds(1)


func test_a_scene_that_is_no_node_3d_gives_one_warning_and_a_ball():
	var flat = Control.new()
	var scene = PackedScene.new()
	scene.pack(flat)
	flat.free()
	var combo = _shooter({projectile_scene = scene, reach = 2.0, hit_times = [0.1, 0.9]})
	check(await _look_of(combo) is MeshInstance3D)
	await seconds(1)
	expect_logged(["plain ball", "Node3D"])


func _is_stick(node):
	return node.scene_file_path == STICK


func test_a_look_may_call_back_as_it_is_moved():
	var script = GDScript.new()
	script.source_code = """extends Node3D
signal moved
func _init(): set_notify_local_transform(true)
func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED: moved.emit()
"""
	script.reload()
	var root = script.new()
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	var combo = _shooter({projectile_scene = scene, reach = 4.0})
	var moves = []
	(await _look_of(combo)).moved.connect(func(): moves.append(combo.get_move()))
	await combo.projectile_ended
	check(moves.size() > 10)
	await frames(2)
