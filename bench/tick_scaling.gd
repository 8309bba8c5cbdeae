extends SceneTree
## What ten times the load costs a tick world, and what obstacles cost a walk. Run it with:
## godot --headless --path godot_project --script ../bench/tick_scaling.gd

const NPCS := """(npcs: [
	(id: "guard", combat: (aggressive: true, aggro_range: 4), stats: (health: 1000000)),
	(id: "stroller", movement: (wander_radius: 3)),
])"""
const RUNS := 5
const TICKS := 8
const WALKERS := 200

var _world: TandemTickWorld


func _initialize() -> void:
	await process_frame
	print("| Load | 1,000 fighters | 10,000 | Ratio |\n|---|--:|--:|--:|")
	for scene: Callable in [_idle_beside_players, _on_one_target, _on_one_tile, _spreading_out]:
		_compare(scene.get_method(), func(count: int) -> float: return _tick(scene.bind(count / 2)))
	_compare("_taking_a_view", _taking_a_view)
	print("\n| %d walks | Mean tick | Worst tick |\n|---|--:|--:|" % WALKERS)
	for obstacle: Callable in [_open_ground, _click_in_a_lake, _wood, _long_wall]:
		_walk(obstacle)
	_world.free()
	quit()


func _compare(title: String, measure: Callable) -> void:
	var least := [INF, INF]
	for run in RUNS:
		least = [minf(least[0], measure.call(1000)), minf(least[1], measure.call(10000))]
	var row := [title.capitalize(), least[0], least[1], least[1] / least[0]]
	print("| %s | %.0f µs | %.0f µs | %.1f |" % row)


func _new_world() -> void:
	if _world:
		_world.free()
	_world = TandemTickWorld.new()
	_world.auto_advance = false
	_world.seed = 1
	root.add_child(_world)
	_world.load_data_text("npcs.ron", NPCS)


func _time(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - start


func _tick(populate: Callable) -> float:
	_new_world()
	populate.call()
	_world.step()
	var total := 0.0
	for tick in TICKS:
		total += _time(_world.step)
	return total / TICKS


func _add_pairs(pairs: int, gap: float) -> void:
	for index in pairs:
		_world.add_player("p%d" % index, Vector3.ZERO)
		_world.set_level("p%d" % index, "constitution", 1000000)
		_world.add_mob("m%d" % index, "guard", Vector3(gap, 0, 0))


func _idle_beside_players(pairs: int) -> void:
	_add_pairs(pairs, 7)


func _on_one_target(pairs: int) -> void:
	_add_pairs(pairs, 3)
	for index in pairs:
		_world.engage("p%d" % index, "m0")


func _on_one_tile(pairs: int) -> void:
	_add_pairs(pairs, 0)
	for index in pairs:
		_world.engage("p%d" % index, "m%d" % index)


func _spreading_out(pairs: int) -> void:
	_world.mobs_spread = true
	_add_pairs(pairs, 3)


## The hero has 30 fighters in sight, and the rest wander elsewhere.
func _taking_a_view(count: int) -> float:
	_new_world()
	_add_pairs(15, 3)
	for index in count - 30:
		_world.add_mob("far%d" % index, "stroller", Vector3(40 + index % 400, 0, index / 400 * 9))
	_world.take_view("p0")
	var total := 0.0
	for tick in TICKS:
		_world.step()
		total += _time(_world.take_view.bind("p0"))
	return total / TICKS


func _walk(obstacle: Callable) -> void:
	var mean := INF
	var worst := INF
	for run in RUNS:
		_new_world()
		obstacle.call()
		for index in WALKERS:
			_world.add_player("p%d" % index, Vector3(index % 10, 0, index / 10))
			_world.walk_to("p%d" % index, Vector3(150, 0, 10))
		var times := range(120).map(func(_tick: int) -> float: return _time(_world.step))
		mean = minf(mean, times.reduce(func(a: float, b: float) -> float: return a + b) / 120)
		worst = minf(worst, times.max())
	print("| %s | %.0f µs | %.0f µs |" % [obstacle.get_method().capitalize(), mean, worst])


func _open_ground() -> void:
	pass


func _click_in_a_lake() -> void:
	_world.set_blocked(Rect2i(145, 5, 11, 11))


func _wood() -> void:
	seed(1)
	for tree in 8000:
		_world.set_blocked(Rect2i(randi_range(11, 200), randi_range(-200, 200), 1, 1))


func _long_wall() -> void:
	_world.set_wall(Rect2i(100, -500, 1, 1000))
