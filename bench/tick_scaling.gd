extends SceneTree
## What ten times the load costs a tick world, what obstacles cost a walk, and a view's bytes:
## godot --headless --path godot_project --script ../bench/tick_scaling.gd

const NPCS := """(
defaults: (npc: (combat: (aggressive: false), movement: (wander_radius: 0))),
npcs: [
	(id: "guard", combat: (aggressive: true, aggro_range: 4), stats: (health: 1000000)),
	(id: "archer", combat: (attack_type: ranged, arrow_id: "iron_arrow"), stats: (health: 1000000)),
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
	for measure: Callable in [_joining_with_one_name, _taking_a_view]:
		_compare(measure.get_method(), measure)
	print("\n| %d walks | Mean tick | Worst tick |\n|---|--:|--:|" % WALKERS)
	for obstacle: Callable in [_open_ground, _click_in_a_lake, _wood, _long_wall]:
		_walk(obstacle)
	print(
		"\n| 30 in sight | First view | Mean after it | Largest | Whole state |\n|---|--:|--:|--:|--:|"
	)
	for activity: Callable in [_standing, _fighting, _running]:
		_weigh_views(activity)
	_world.free()
	quit()


func _compare(title: String, measure: Callable) -> void:
	var few: Array[float] = []
	var many: Array[float] = []
	for run in RUNS:
		few.append(measure.call(1000))
		many.append(measure.call(10000))
	var row := [title.capitalize(), few.min(), many.min(), many.min() / few.min()]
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


func _joining_with_one_name(count: int) -> float:
	_new_world()
	var level := Node.new()
	for index in count:
		var fighter := TandemTickFighter3D.new()
		fighter.name = "Guard"
		fighter.npc_id = "guard"
		level.add_child(Node.new())
		level.get_child(-1).add_child(fighter)
	return _time(_world.add_child.bind(level))


## A map of 512 by 512 with rocks. The hero, p0, has 30 fighters in sight, and the rest
## wander elsewhere.
func _fill_map(count: int) -> void:
	_new_world()
	seed(1)
	_world.bounds = Rect2i(-32, -32, 512, 512)
	for rock in 20000:
		_world.set_blocked(Rect2i(randi_range(-32, 479), randi_range(-32, 479), 1, 1))
	for index in 15:
		var tile := Vector2i(index % 4 * 2, index / 4 * 2)
		_world.set_blocked(Rect2i(tile, Vector2i.ONE), false)
		_world.add_player("p%d" % index, Vector3(tile.x + 0.5, 1.5, tile.y + 0.5))
		_world.set_level("p%d" % index, "constitution", 1000000)
		_world.add_mob("m%d" % index, "archer", Vector3(tile.x + 1.5, 1.5, tile.y + 1.5))
	for index in count - 30:
		var spot := Vector3(randi_range(40, 470), 0, randi_range(-20, 470))
		_world.add_mob("far%d" % index, "stroller", spot)


func _taking_a_view(count: int) -> float:
	_fill_map(count)
	_world.take_view("p0")
	var total := 0.0
	for tick in TICKS:
		_fighting(tick)
		_world.step()
		total += _time(_world.take_view.bind("p0"))
	return total / TICKS


func _weigh_views(activity: Callable) -> void:
	_fill_map(10030)
	var first := _world.take_view("p0").size()
	var sizes := []
	for tick in 60:
		activity.call(tick)
		_world.step()
		sizes.append(_world.take_view("p0").size())
	var title := activity.get_method().capitalize()
	var row := [title, first, _mean(sizes), sizes.max(), _world.save_state().size()]
	print("| %s | %d B | %d B | %d B | %d B |" % row)


func _standing(_tick: int) -> void:
	pass


func _fighting(_tick: int) -> void:
	for index in 15:
		_world.engage("p%d" % index, "m%d" % index)


## The players run to and fro under fire.
func _running(tick: int) -> void:
	for index in 15:
		_world.engage("m%d" % index, "p%d" % index)
		_world.set_running("p%d" % index, true)
		_world.walk_to("p%d" % index, Vector3(-2 if tick % 8 < 4 else 9, 0, index % 8))


func _mean(values: Array) -> float:
	return values.reduce(func(a: float, b: float) -> float: return a + b) / values.size()


func _walk(obstacle: Callable) -> void:
	var means: Array[float] = []
	var worsts: Array[float] = []
	for run in RUNS:
		_new_world()
		obstacle.call()
		for index in WALKERS:
			_world.add_player("p%d" % index, Vector3(index % 10, 0, index / 10))
			_world.walk_to("p%d" % index, Vector3(150, 0, 10))
		var times := range(120).map(func(_tick: int) -> float: return _time(_world.step))
		means.append(_mean(times))
		worsts.append(times.max())
	print(
		(
			"| %s | %.0f µs | %.0f µs |"
			% [obstacle.get_method().capitalize(), means.min(), worsts.min()]
		)
	)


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
