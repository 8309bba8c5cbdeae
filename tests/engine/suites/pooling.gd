extends "res://support/fight.gd"
## Games that duplicate, pool, revive and re-dress their characters.

const Figures = preload("res://support/figures.gd")


class Talker:
	extends RefCounted
	var companion

	func _to_string():
		return str(companion.level)


func _hero():
	var hero = player()
	add(Figures.model(), {}, hero)
	add(TandemRig.new(), {name = "Rig"}, hero)
	add(TandemCombo3D.new(), {name = "Combo"}, hero)
	return hero


func _swap_pack(hero):
	hero.get_node("Rig").weapon_pack = Figures.pack({wait = 1.0, atk1 = 0.5, atk2 = 0.5})
	hero.get_node("Rig").get_clip_name("atk1")


func test_a_duplicates_player_gets_none_of_the_originals_new_clips():
	var hero = _hero()
	await frames(10)
	var clips = add(hero.duplicate()).get_node("Model/AnimationPlayer")
	await frames(10)
	var before = clips.get_animation_list()
	for swap in 20:
		_swap_pack(hero)
		await frames(2)
	check(clips.is_playing() and clips.get_animation_list() == before)


func test_a_duplicate_that_is_made_during_a_hit_stop_animates():
	var hero = _hero()
	hero.get_node("Combo").freeze(1.0)
	await frames(5)
	var twin = add(hero.duplicate())
	await seconds(0.5)
	check(Figures.progress(twin.get_node("Model")) > 0.3)


func test_a_duplicated_enemy_can_change_sides():
	var twin = add(hurtbox_at(0, 1).get_parent().duplicate())
	twin.get_child(0).group = &"allies"
	check_equal(twin.get_groups(), [&"allies"] as Array[StringName])


func test_a_pool_can_change_a_hurtboxs_side_as_it_leaves_the_tree():
	var hurtbox = hurtbox_at(0, 1)
	var body = hurtbox.get_parent()
	body.child_exiting_tree.connect(func(_child): hurtbox.group = &"allies", CONNECT_ONE_SHOT)
	remove_child(body)
	check(body.get_groups().is_empty())
	add_child(body)
	check(body.is_in_group("allies") and not body.is_in_group("enemies"))


func test_one_who_is_revived_or_restored_at_once_does_not_die():
	var health = add(TandemHealth.new(), {can_evade = false})
	var heard = record(health, ["died"])
	var saved = health.save_state()
	health.health = 0
	health.load_state(saved)
	health.damaged.connect(func(..._arguments): health.health = 50)
	health.take_hit(500)
	await frames(2)
	check_equal([heard, health.health], [[], 50])


func test_the_rig_lets_go_of_a_model_that_is_left_in_the_level():
	var hero = _hero()
	await frames(2)
	var old = hero.get_node("Model")
	old.reparent(self)
	var fresh = add(Figures.model(), {}, hero)
	hero.get_node("Combo").press()
	check("atk1" in fresh.get_node("AnimationPlayer").current_animation)
	check("atk1" not in old.get_node("AnimationPlayer").current_animation)


func test_a_paused_player_keeps_its_place_when_it_is_given_clips():
	var hero = _hero()
	hero.get_node("Rig").plays = TandemRig.PLAYS_ATTACKS
	var clips = hero.get_node("Model/AnimationPlayer")
	clips.play("atk1")
	await seconds(0.5)
	clips.pause()
	_swap_pack(hero)
	check(not clips.is_playing())
	check_near(clips.current_animation_position, 0.5, 0.04)


func test_enemies_are_found_once_their_viewport_shares_the_world():
	var combo = combo_with()
	var elsewhere = World3D.new()
	var viewport = add(SubViewport.new(), {world_3d = elsewhere})
	var enemy = add(Enemy.new(), {position = Vector3(0, 0, 1)}, viewport)
	enemy.add_to_group("enemies")
	check(combo.get_reticle_targets().is_empty())
	viewport.world_3d = get_world_3d()
	await until(combo.get_reticle_targets, 0.5)


func test_a_refusal_does_not_run_the_games_own_to_string():
	var companion = companion_with({leader = player()})
	var talker = Talker.new()
	talker.companion = companion
	companion.set("leader", talker)
	expect_logged(["leader must be a Node3D, not a RefCounted"])
