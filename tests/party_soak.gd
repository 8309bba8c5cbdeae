extends SceneTree
## Clears the ruins with seeded layouts of guards. After --: physics rate, first seed, last seed,
## and optionally a fault to cause, which shows that the watch notices it.

const Controls := preload("res://autopilot/controls.gd")
const PartyBot := preload("res://autopilot/party_bot.gd")
const PartyWatch := preload("res://autopilot/party_watch.gd")
const PhysicsReport := preload("res://autopilot/physics_report.gd")

const RUINS := preload("res://demo/ruins/ruins.tscn")
## In seconds of game time.
const TIME_LIMIT := 120.0

var _fault := ""


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	Engine.physics_ticks_per_second = arguments[0].to_int()
	await physics_frame
	PhysicsReport.print_for(root)
	var failures := 0
	for layout in range(arguments[1].to_int(), arguments[2].to_int() + 1):
		failures += int(not await _clear(layout))
	quit(mini(failures, 1))


func _clear(layout: int) -> bool:
	var ruins: Ruins = RUINS.instantiate()
	ruins.process_mode = Node.PROCESS_MODE_DISABLED
	root.add_child(ruins)
	await _map_of(ruins)
	seed(layout)
	for guard in ruins.guards:
		guard.position = _reachable_spot(ruins)
	ruins.process_mode = Node.PROCESS_MODE_INHERIT
	ruins.player.health.max_health = 1000000
	var bot := PartyBot.new(ruins, Controls.new())
	var watch := PartyWatch.new(ruins)
	bot.hangs_back = layout % 2 == 1
	_fault = ""
	watch.faulted.connect(func(fault: String) -> void: _fault = fault)
	ruins.add_child(bot)
	ruins.add_child(watch)
	var sabotage := OS.get_cmdline_user_args().slice(3)
	if sabotage:
		# The watch then sees each frame after the companions have moved.
		watch.process_physics_priority = 1_000_000
		physics_frame.connect(Callable(self, "_" + sabotage[0]).bind(ruins.party))
	var elapsed := 0.0
	while ruins.guards and not _fault:
		await physics_frame
		elapsed += 1.0 / Engine.physics_ticks_per_second
		if elapsed > TIME_LIMIT:
			var places := [ruins.guards[0].position, ruins.player.position]
			_fault = "the guard at %v lives, with the player at %v" % places
	_fault = _fault if _fault else watch.final_fault()
	var title := "layout %d at %d Hz" % [layout, Engine.physics_ticks_per_second]
	if _fault:
		print("FAIL: %s, %.2f s in: %s" % [title, elapsed, _fault])
	else:
		var counts := [title, elapsed, watch.hits.values(), watch.teleports.values()]
		print("ok  %s: cleared in %.0f s, with hits %s and teleports %s" % counts)
	ruins.queue_free()
	await ruins.tree_exited
	return not _fault


## Waits until the map has this level on it, and no longer the last one.
func _map_of(ruins: Ruins) -> void:
	var grounds: NavigationRegion3D = ruins.get_node("Grounds")
	var map := ruins.get_world_3d().navigation_map
	while true:
		await physics_frame
		if NavigationServer3D.map_get_iteration_id(map) > 0:
			if (
				NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO)
				== grounds.get_rid()
			):
				return


func _reachable_spot(ruins: Ruins) -> Vector3:
	var map := ruins.get_world_3d().navigation_map
	while true:
		var above := Vector3(randf_range(-16, 16), 9, randf_range(-24, 18))
		var spot := NavigationServer3D.map_get_closest_point_to_segment(
			map, above, above + Vector3.DOWN * 20
		)
		var path := NavigationServer3D.map_get_path(map, ruins.player.position, spot, true)
		if path[-1].distance_to(spot) < 0.1 and spot.distance_to(ruins.player.position) > 5:
			return spot
	return Vector3.ZERO


func _bury(party: Array[TandemCompanion3D]) -> void:
	party[0].auto_advance = false
	party[0].position.y -= 0.02


func _hoist(party: Array[TandemCompanion3D]) -> void:
	party[0].auto_advance = false
	party[0].position.y += 0.02


func _drop_through(party: Array[TandemCompanion3D]) -> void:
	party[0].auto_advance = false
	if Engine.get_physics_frames() % 30 == 0:
		party[0].position.y -= 50


func _stack(party: Array[TandemCompanion3D]) -> void:
	party[0].auto_advance = false
	party[1].auto_advance = false
	party[0].position = party[1].position


func _strand(party: Array[TandemCompanion3D]) -> void:
	party[0].order = TandemCompanion3D.ORDER_FOLLOW
	if Engine.get_physics_frames() % 30 == 0:
		party[0].teleported.emit()


func _disarm(party: Array[TandemCompanion3D]) -> void:
	party[0].order = TandemCompanion3D.ORDER_FOLLOW
