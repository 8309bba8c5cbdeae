extends "field.gd"
## What must hold with Tandem and, on the web, without it.


func check_combo_probe_fumbles_and_breaks():
	player._start_attack()
	await press_at(0.1)
	expect(_probed(), [1, 0, true])
	await press_at(0.7)
	expect(_probed(), [1, 0, true])
	await until(func(): return player.combo_state != 1)
	expect([_probed(), player.current_state], [[0, 0, false], Player.PlayerState.IDLE])


func check_combo_probe_fires_step_two():
	player._start_attack()
	await press_at(0.7)
	expect(_probed(), [1, 1, false])
	await until(func(): return player.combo_state != 1)
	expect([_probed(), player.current_state], [[2, 0, false], Player.PlayerState.ATTACKING])


func check_the_field_is_cleared():
	var crate = spawn(Crate.new(), 0, 1.5)
	expect(player.reticle(), [crate])
	player._start_attack()
	await until_idle()
	expect([crate.is_alive, player.reticle()], [false, []])
	for spot in [Vector2(6, 3), Vector2(-5, 4)]:
		var enemy = Enemy.new()
		enemy.name = "Wolf"
		enemy.hit_points = 100
		spawn(enemy, spot.x, spot.y)
	companion("kai")
	await until(func(): return get_tree().get_nodes_in_group("enemies").is_empty())


func _probed():
	return [player.combo_state, player._queued_combo, player._combo_fumbled]
