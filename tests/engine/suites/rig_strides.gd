extends "res://support/fight.gd"

const Figures = preload("res://support/figures.gd")
const Walker = preload("res://support/walker.gd")

var model
var rig


## Moves its parent along +Z in physics frames.
class Mover:
	extends Node
	var speed = 0.0

	func _physics_process(delta):
		get_parent().position.z += speed * delta


func _dress(body, properties = {match_ground_speed = true}):
	model = add(Walker.model(), {}, body)
	rig = add(TandemRig.new(), properties, body)
	return body


## The mean speed over the ground of the feet that are down, judged at each drawn frame.
func _slide():
	await seconds(1.0)
	var clips = model.get_node("AnimationPlayer")
	var seen = []
	var note = func(): seen.append(Walker.planted_feet(model))
	clips.mixer_applied.connect(note)
	await seconds(1.5)
	clips.mixer_applied.disconnect(note)
	var slides = []
	for frame in seen.size() - 1:
		for side in 2:
			if seen[frame][side] != null and seen[frame + 1][side] != null:
				slides.append(seen[frame][side].distance_to(seen[frame + 1][side]))
	check(slides.size() > 20)
	return slides.reduce(func(sum, slide): return sum + slide) / slides.size() * seen.size() / 1.5


func test_a_players_planted_foot_stays_put_at_any_speed():
	for ticks in [60, 240]:
		Engine.physics_ticks_per_second = ticks
		var mover = add(Mover.new(), {}, _dress(player()))
		for pace in [[0.5, "walk"], [1.7, "walk"], [2.5, "run"], [7.0, "run"]]:
			mover.speed = pace[0]
			check_near(await _slide(), 0.0, 0.05 * pace[0])
			check_equal(rig.get_role(), pace[1])
		mover.speed = 0.0
		await seconds(0.1)
		check_equal(rig.get_role(), "wait")
		check_equal(model.get_node("AnimationPlayer").get_playing_speed(), 1.0)


func test_a_companions_planted_foot_stays_put():
	var mover = add(Mover.new(), {}, player())
	_dress(companion_with())
	for speed in [1.2, 3.0, 6.0]:
		mover.speed = speed
		await seconds(2)
		check_near(await _slide(), 0.0, 0.05 * speed)


func test_it_allows_for_the_models_size_and_for_slow_motion():
	var combo = combo_with({time_scale = 0.5})
	add(Mover.new(), {speed = 2.0}, _dress(combo.get_parent()))
	model.scale = Vector3.ONE * 1.5
	model.get_node("AnimationPlayer").speed_scale = 2.0
	check_near(await _slide(), 0.0, 0.1)


func test_clips_keep_their_own_speed_unless_it_is_on():
	add(Mover.new(), {speed = 3.0}, _dress(player(), {}))
	for is_on in [false, true, false]:
		rig.match_ground_speed = is_on
		check_near(await _slide(), 0.0 if is_on else 2.0, 0.15)


func test_matching_neither_cuts_a_cross_fade_short_nor_restarts_the_role():
	var mover = add(
		Mover.new(), {}, _dress(player(), {match_ground_speed = true, cross_fade = 0.4})
	)
	await seconds(0.5)
	var heard = record(rig, ["role_started"])
	mover.speed = 5.0
	await seconds(0.2)
	check(Figures.progress(model) > 0.1)
	await seconds(1)
	check_equal(heard, [["role_started", "run"]])


func test_a_model_with_no_feet_plays_as_usual_and_warns_once():
	var body = player()
	model = add(Figures.model(), {}, body)
	rig = add(TandemRig.new(), {match_ground_speed = true}, body)
	add(Mover.new(), {speed = 6.0}, body)
	await seconds(1)
	check_equal(
		[rig.get_role(), model.get_node("AnimationPlayer").get_playing_speed()], ["run", 1.0]
	)
	expect_logged(['"walk"', "match_ground_speed"])
	expect_logged(['"run"', "match_ground_speed"])
