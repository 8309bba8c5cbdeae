extends "res://support/party.gd"

const Figures = preload("res://support/figures.gd")


func test_a_bare_enemy_hunts_a_games_own_player():
	var hero = add(Enemy.new(), {position = Vector3(0, 0, 8)})
	hero.add_to_group("party")
	var goblin = add(TandemEnemy3D.new())
	var heard = record(goblin, ["target_changed", "state_changed", "move_started", "hit_landed"])
	await until(func(): return hero.hits)
	var due = [
		["target_changed", hero],
		["state_changed", TandemEnemy3D.CHASE, TandemEnemy3D.IDLE],
		["state_changed", TandemEnemy3D.ATTACK, TandemEnemy3D.CHASE],
		["move_started", "atk1"],
		["hit_landed", hero, 15],
	]
	check_equal([heard, goblin.get_target()], [due, hero])


func test_it_climbs_stairs_by_the_navigation_map_and_sees_through_no_wall():
	var region = add(NavigationRegion3D.new(), {navigation_mesh = NavigationMesh.new()})
	var solids = [floor_under(), box(Vector3(0, 1.5, 4), Vector3(12, 3, 0.4))]
	for step in 3:
		solids.append(box(Vector3(0, 0.1 + step * 0.2, -4 - step), Vector3(30, 0.2, 10)))
	for solid in solids:
		solid.reparent(region)
	region.navigation_mesh.geometry_parsed_geometry_type = 1
	region.bake_navigation_mesh(false)
	var hero = hero_at(Vector3(0, 0.6, -2))
	var goblin = goblin_at(Vector3(0, 0, 6))
	await seconds(1)
	check_equal(goblin.get_target(), null)
	goblin.add_threat(hero, 1.0)
	await until(func(): return is_hurt(hero), 8.0)
	check(goblin.position.y > 0.15 and goblin.position.z < 1.0)


func test_it_telegraphs_flinches_dies_and_blocks_nobody_once_dead():
	floor_under()
	hero_at(Vector3(0, 0, 2))
	var goblin = goblin_at(Vector3.ZERO)
	var mesh = add(MeshInstance3D.new(), {}, add(Figures.model(CLIPS), {}, goblin))
	var rig = add(TandemRig.new(), {}, goblin)
	var heard = record(goblin, ["died"])
	await goblin.move_started
	check(rig.get_role() == "windup" and mesh.material_overlay != null)
	health_of(goblin).take_hit(1)
	await frames(2)
	check_equal(
		[rig.get_role(), goblin.get_move(), mesh.material_overlay == null], ["hurt", "", true]
	)
	for points in [0, 50]:
		health_of(goblin).health = points
		await seconds(1.5)
		check_equal(
			[rig.get_role() == "die", _is_solid(goblin), heard.size()], [not points, points > 0, 1]
		)


func test_an_idle_one_rides_a_lift_and_walks_to_a_new_post():
	var lift = add(AnimatableBody3D.new())
	add(CollisionShape3D.new(), {shape = with(BoxShape3D.new(), {size = Vector3(20, 1, 20)})}, lift)
	var goblin = goblin_at(Vector3(0, 0.5, 0))
	await seconds(0.3)
	for frame in 120:
		lift.position += Vector3(0.02, 0.03, 0)
		await frames(1)
	await seconds(0.3)
	check_near(goblin.position, lift.position + Vector3.UP * 0.5, 0.1)
	check_near(goblin.post, goblin.position, 0.1)
	goblin.post += Vector3(3, 0, 0)
	await seconds(3)
	check_near(goblin.position, lift.position + Vector3(3, 0.5, 0), 0.3)


func test_a_big_one_keeps_outside_its_target_and_the_party_outside_it():
	floor_under()
	var hero = hero_at(Vector3.ZERO)
	var boss = goblin_at(Vector3(0, 0, 8), {weapon = armed([{id = "a", reach = 4.0}])}, 2.0)
	var kai = ally_at(Vector3(1, 0, 0), "fighter")
	for frame in 400:
		await frames(1)
		check(boss.position.distance_to(kai.position) > 1.9 and boss.position.length() > 1.9)
	check(is_hurt(boss) and (is_hurt(hero) or is_hurt(kai)))


func test_a_freed_target_sends_it_home():
	floor_under()
	var hero = hero_at(Vector3(0, 0, 8))
	var goblin = goblin_at(Vector3.ZERO)
	await goblin.move_started
	hero.free()
	await until(func(): return goblin.get_state() == TandemEnemy3D.IDLE, 6.0)
	check(goblin.position.length() < 0.3 and goblin.get_threats().is_empty())


func test_a_games_own_enemy_asks_whom_to_attack_and_reports_threat():
	var own = enemy_at(0, 2)
	var threat = add(TandemThreat3D.new(), {}, own)
	var near = hero_at(Vector3(0, 0, 3))
	var combo = combo_with({attack = 10})
	combo.get_parent().add_to_group("party")
	add(TandemHurtbox3D.new(), {group = "party"}, combo.get_parent())
	await seconds(0.3)
	check_equal(threat.get_target(), near)
	swing(combo)
	await seconds(0.3)
	check_equal(threat.get_target(), combo.get_parent())
	check_near(threat.get_threats()[combo.get_parent()], 10.0, 0.3)
	var saved = threat.save_state()
	threat.add_threat(near, 100.0)
	await seconds(0.3)
	check_equal(threat.get_target(), near)
	threat.load_state(saved)
	check_equal([threat.get_target(), own.position], [combo.get_parent(), Vector3(0, 0, 2)])
	threat.taunt(near, 5.0)
	await frames(2)
	check_equal(threat.get_target(), near)


func _is_solid(body):
	var ray = PhysicsRayQueryParameters3D.create(body.position + Vector3.UP * 5, body.position)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider") == body


func test_a_corpse_stays_dead_when_the_game_frees_its_hurtbox_or_its_health():
	floor_under()
	var hero = hero_at(Vector3(0, 0, 2))
	for part in ["TandemHurtbox3D", "TandemHealth"]:
		var goblin = goblin_at(Vector3.ZERO)
		await frames(2)
		goblin.died.connect(goblin.find_children("*", part, false, false)[0].queue_free)
		health_of(goblin).take_hit(1000000)
		await seconds(2)
		check_equal([goblin.get_state(), is_hurt(hero)], [TandemEnemy3D.DEAD, false])


func test_a_hit_that_the_game_delivers_makes_threat_and_is_dodged_with_no_health():
	var orc = enemy_at(0, 20)
	var threat = add(TandemThreat3D.new(), {}, orc)
	var combo = combo_with({weapon = armed([{id = "roll", hits = false, invulnerable_to = 1.0}])})
	var hero = combo.get_parent()
	var hurtbox = add(TandemHurtbox3D.new(), {group = "party"}, hero)
	var heard = record(hurtbox, ["hit_received"])
	await frames(2)
	var hit = with(TandemHit.new(), {damage = 7, attacker = hero})
	hit.deliver(orc)
	check_equal(threat.get_threats(), {hero: 7.0})
	combo.press()
	await frames(5)
	hurtbox.take_hit(5)
	check_equal(heard, [])
	await seconds(1)
	hurtbox.take_hit(5)
	check_equal(heard.size(), 1)


func test_one_that_grows_keeps_its_distance_and_still_hits():
	floor_under()
	var hero = hero_at(Vector3.ZERO)
	var goblin = goblin_at(Vector3(0, 0, 9), {scale = Vector3.ONE * 0.01})
	await frames(2)
	goblin.scale = Vector3.ONE * 8
	await until(func(): return is_hurt(hero), 6.0)
	check(goblin.position.length() > 2.9 and absf(goblin.position.y) < 0.05)
