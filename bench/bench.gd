extends Node
## Times each scene with each side in turn, for several rounds. After --: the number of rounds, and
## the scenes to run if not all. docs/performance.md has the method.

const Brawl := preload("res://scenes/brawl.gd")
const Duels := preload("res://scenes/duels.gd")
const PszCalls := preload("res://scenes/psz_calls.gd")
const Siege := preload("res://scenes/siege/siege.gd")
const Stage := preload("res://scenes/stage.gd")

var _scenes: Dictionary[String, Callable] = {
	"siege": Siege.new.bind(1000, Siege.Form.USUAL),
	"siege_tuned": Siege.new.bind(1000, Siege.Form.TUNED),
	"siege_animated": Siege.new.bind(1000, Siege.Form.ANIMATED),
	"party": Brawl.new.bind(1, 3, 30, false),
	"crowd": Brawl.new.bind(100, 1, 2000, false),
	"horde": Brawl.new.bind(100, 1, 2000, true),
	"tick": Duels.new.bind(10_000),
	"psz_select_target": PszCalls.new.bind(PszCalls.Call.SELECT_TARGET),
	"psz_compute_attack": PszCalls.new.bind(PszCalls.Call.COMPUTE_ATTACK),
	"psz_scan_enemies": PszCalls.new.bind(PszCalls.Call.SCAN_ENEMIES),
}
## Each is a tenth of the scene that it is named for. All but the siege keep its density.
var _tenths: Dictionary[String, Callable] = {
	"siege_tuned": Siege.new.bind(100, Siege.Form.TUNED),
	"crowd": Brawl.new.bind(10, 1, 200, false),
	"horde": Brawl.new.bind(10, 1, 200, true),
	"tick": Duels.new.bind(1000),
}


## The frames of one side, over all its rounds.
class Sample:
	var times := PackedInt32Array()
	var hits := 0
	var exact_count := 0
	var counts: Dictionary[String, int] = {}

	func add_counts(stage: Stage) -> void:
		hits += stage.hits()
		exact_count += stage.exact_count()
		for key in stage.counts():
			counts[key] = counts.get(key, 0) + stage.counts()[key]

	func mean() -> float:
		var sum := 0
		for time in times:
			sum += time
		return float(sum) / times.size()

	func p99() -> int:
		times.sort()
		return times[int(times.size() * 0.99)]


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	for title in _scenes:
		if arguments.size() == 1 or title in arguments:
			await _compare(title, arguments[0].to_int())
	print("bench done")
	get_tree().quit()


func _compare(title: String, rounds: int) -> void:
	var samples: Dictionary[Stage.Entrant, Sample] = {}
	var tenths: Dictionary[Stage.Entrant, Sample] = {}
	for layout in rounds:
		var stages: Dictionary[Stage, Sample] = {}
		for side: Stage.Entrant in Stage.Entrant.values():
			_stage(_scenes[title].call(), side, layout, samples, stages)
			if title in _tenths and side in [Stage.Entrant.EMPTY, Stage.Entrant.TANDEM]:
				_stage(_tenths[title].call(), side, layout, tenths, stages)
		for turn: int in stages.keys()[0].turns:
			for stage in stages:
				await _take_turn(stage, stages[stage])
		# A copy of the keys, since walking a Dictionary reads the key that was just freed.
		for stage: Stage in stages.keys():
			stages[stage].add_counts(stage)
			stage.free()
	var scene: Stage = _scenes[title].call()
	_report(title, Stage.Entrant.BASELINE, samples, scene.tolerance(rounds))
	_report_limits(samples, tenths)
	if Stage.Entrant.VARIANT in samples:
		var variant := "%s_%s" % [title, scene.variant_name]
		_report(variant, Stage.Entrant.VARIANT, samples, scene.tolerance(rounds))
	scene.free()


func _stage(
	stage: Stage,
	side: Stage.Entrant,
	layout: int,
	samples: Dictionary[Stage.Entrant, Sample],
	stages: Dictionary[Stage, Sample]
) -> void:
	seed(layout)
	if stage.set_up(side):
		stages[stage] = samples.get_or_add(side, Sample.new())
	else:
		stage.free()


## Short turns, so that a machine whose speed drifts treats every side alike.
func _take_turn(stage: Stage, sample: Sample) -> void:
	add_child(stage)
	var tree := get_tree()
	await tree.physics_frame
	for frame in stage.untimed_frames + stage.timed_frames:
		var start := Time.get_ticks_usec()
		await tree.process_frame
		var end := Time.get_ticks_usec()
		await tree.physics_frame
		end = Time.get_ticks_usec() if stage.times_whole_frames else end
		if frame >= stage.untimed_frames:
			sample.times.append(end - start)
		stage.end_frame(frame >= stage.untimed_frames)
	remove_child(stage)


func _report(
	title: String,
	rival: Stage.Entrant,
	samples: Dictionary[Stage.Entrant, Sample],
	tolerance: float
) -> void:
	var empty := samples[Stage.Entrant.EMPTY].mean()
	var baseline := samples[rival]
	var tandem := samples[Stage.Entrant.TANDEM]
	var costs: Array[float] = [baseline.mean() - empty, tandem.mean() - empty]
	var line := "bench %s baseline_us=%.1f tandem_us=%.1f ratio=%.2f"
	print(line % [title, costs[0], costs[1], costs[0] / costs[1]])
	line = "  empty_us=%.1f baseline_p99_us=%.0f tandem_p99_us=%.0f baseline_hits=%d tandem_hits=%d"
	print(line % [empty, baseline.p99() - empty, tandem.p99() - empty, baseline.hits, tandem.hits])
	if tandem.exact_count != baseline.exact_count:
		var counts := [title, baseline.exact_count, tandem.exact_count]
		print("FAIL: in %s the baseline counted %d, and Tandem %d" % counts)
	var is_fair := _agree(baseline.hits, tandem.hits, tolerance)
	for key in tandem.counts:
		var theirs := baseline.counts[key]
		var ours := tandem.counts[key]
		print("  baseline_%s=%d tandem_%s=%d" % [key, theirs, key, ours])
		is_fair = is_fair and ("hits" in key or ours <= theirs)
	if not is_fair:
		print("FAIL: the two sides of %s did not do the same work" % title)


func _report_limits(
	samples: Dictionary[Stage.Entrant, Sample], tenths: Dictionary[Stage.Entrant, Sample]
) -> void:
	var empty := samples[Stage.Entrant.EMPTY].mean()
	var cost := samples[Stage.Entrant.TANDEM].mean() - empty
	var tails: Array[float] = []
	for side: Stage.Entrant in [Stage.Entrant.TANDEM, Stage.Entrant.EMPTY]:
		tails.append(samples[side].p99() / samples[side].mean())
	print("  tandem_p99_over_mean=%.1f empty_p99_over_mean=%.1f" % tails)
	if Stage.Entrant.FLOOR in samples:
		var least := samples[Stage.Entrant.FLOOR].mean() - empty
		print("  floor_us=%.1f tandem_over_floor=%.2f" % [least, cost / least])
	if tenths:
		var tenth := tenths[Stage.Entrant.TANDEM].mean() - tenths[Stage.Entrant.EMPTY].mean()
		print("  tenth_us=%.1f tandem_over_tenth=%.1f" % [tenth, cost / tenth])


static func _agree(theirs: int, ours: int, tolerance: float) -> bool:
	return theirs > 0 and absi(ours - theirs) <= theirs * tolerance
