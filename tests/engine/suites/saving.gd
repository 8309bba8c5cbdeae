extends "res://support/fight.gd"

const Figures = preload("res://support/figures.gd")
const Skirmish = preload("res://support/skirmish.gd")


func test_a_fight_that_is_rewound_and_replayed_every_frame_matches_one_that_is_not():
	var fight = add(Skirmish.new())
	var states = [fight.save()]
	for frame in 600:
		await frames(1)
		fight.play(1)
		states.append(fight.save())
	var story = fight.heard
	check(story.filter(func(event): return "damaged" in event).size() > 10)
	var wrong = []
	for frame in 592:
		fight.restore(states[frame])
		fight.play(8)
		var due = story.filter(func(event): return event[0] > frame and event[0] <= frame + 8)
		if fight.save() != states[frame + 8] or fight.heard != due:
			wrong.append(frame)
	check_equal(wrong, [])


func _saved_in_format_1():
	return FileAccess.open("res://snapshots/skirmish.1.bin", FileAccess.READ).get_var()


## The file and these values never change.
func test_a_fight_in_format_1_decodes_to_the_state_that_was_saved():
	var fight = add(Skirmish.new())
	check(fight.restore(_saved_in_format_1()))
	check_equal(
		fight.describe(),
		[
			"step 1 at 0.600",
			"kai in state 2 at (1.71, 0.00, 1.37), on Near",
			"fern in state 2 at (0.90, 0.00, 3.12), on Near",
			"216 of 300, true",
			"300 of 300, false"
		]
	)


## A change of the rules may change this. snapshots/write.gd then renews the replay.
func test_a_fight_that_was_saved_in_format_1_goes_on_as_it_last_did():
	var fight = add(Skirmish.new())
	fight.restore(_saved_in_format_1())
	fight.play(600)
	var replay = FileAccess.open("res://snapshots/skirmish.replay.bin", FileAccess.READ).get_var()
	check(replay.size() > 30)
	check_equal(fight.heard, replay)


func test_a_target_that_is_missing_counts_as_lost():
	var fight = add(Skirmish.new())
	fight.play(60)
	var saved = fight.party[0].save_state()
	check_equal(fight.party[0].get_target(), fight.enemies[0])
	fight.enemies[0].free()
	check(fight.party[0].load_state(saved))
	check_equal(fight.party[0].get_target(), null)
	fight.play(150)
	check_equal(fight.party[0].get_target(), fight.enemies[1])


func test_bad_data_is_refused_with_its_cause_and_changes_nothing():
	var fight = add(Skirmish.new())
	fight.play(50)
	for part in [fight.combo, fight.party[0], fight.healths[0]]:
		var old = part.save_state()
		fight.play(20)
		var before = fight.save()
		var bad = {corrupt = old.duplicate(), newer = old.duplicate(), oversized = old.duplicate()}
		bad.corrupt[-1] ^= 1
		bad.newer[4] = 99
		bad.oversized.resize(5_000_000)
		bad.truncated = old.slice(0, -1)
		bad["not a Tandem"] = var_to_bytes(before)
		bad["not of a " + part.get_class()] = before.states[1 if part == fight.combo else 0]
		for cause in bad:
			check_equal(part.load_state(bad[cause]), false)
			expect_logged([part.name, cause])
		check_equal(fight.save(), before)


func test_the_clip_resumes_where_the_swing_is_and_catches_up_with_several_advances():
	var combo = combo_with()
	var model = add(Figures.model(), {}, combo.get_parent())
	add(TandemRig.new(), {cross_fade = 0.0}, combo.get_parent())
	combo.press()
	await seconds(0.3)
	var saved = combo.save_state()
	await seconds(2)
	combo.load_state(saved)
	await frames(1)
	check_near(Figures.progress(model), 0.3, 0.04)
	for frame in 24:
		combo.advance(1.0 / 60)
	await frames(1)
	check_near(Figures.progress(model), 0.72, 0.07)
	check_near(await until(func(): return combo.get_step() == 0), 0.27, 0.05)


func test_a_restored_hit_window_keeps_the_games_hit_and_spares_whom_it_struck():
	var combo = combo_with({weapon = weapon({damaging_end = [1, 1, 1], max_targets = 3})})
	var early = enemy_at(0, 1)
	combo.striking.connect(func(hit): hit.damage = 77)
	combo.press()
	combo.advance(0.25)
	var saved = combo.save_state()
	combo.interrupt()
	var late = enemy_at(0, 2)
	combo.load_state(saved)
	combo.advance(0.1)
	check_equal([early.hits.size(), late.hits.size(), late.hits[0][0]], [1, 1, 77])


func test_loading_revives_and_tells_only_health_changed():
	var health = add(TandemHealth.new(), {can_evade = false})
	var saved = health.save_state()
	health.take_hit(500)
	var heard = record(health, ["health_changed", "died", "damaged"])
	check(health.load_state(saved) and health.is_alive())
	check_equal(heard, [["health_changed", 100, 100]])


func test_orders_and_dismissal_come_back_with_a_companion():
	player()
	var companion = companion_with({order = TandemCompanion3D.ORDER_HOLD, speaking = true})
	companion.dismiss()
	var other = companion_with({position = Vector3(9, 0, 9)})
	check(other.load_state(companion.save_state()))
	check_equal([other.order, other.speaking, other.is_dismissed()], [2, true, true])
	check_equal(other.position, companion.position)
