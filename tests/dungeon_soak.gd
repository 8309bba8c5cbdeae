extends SceneTree
## Plays the dungeon with seeded inputs and posts. After --: first seed, last seed, and optionally
## a fault to cause, which shows that the watch notices it.

const DungeonLeg := preload("res://autopilot/dungeon_leg.gd")
const PhysicsReport := preload("res://autopilot/physics_report.gd")

## In seconds of game time.
const TIME_LIMIT := 300.0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await physics_frame
	PhysicsReport.print_for(root)
	var failures := 0
	for number in range(arguments[0].to_int(), arguments[1].to_int() + 1):
		failures += int(not await _play(number, arguments.slice(2)))
	quit(mini(failures, 1))


func _play(number: int, sabotage: PackedStringArray) -> bool:
	seed(number)
	var leg := DungeonLeg.new()
	for enemy: Node3D in leg.dungeon.find_children("*", "TandemEnemy3D"):
		enemy.position += Vector3(randf_range(-0.6, 0.6), 0.0, randf_range(-0.6, 0.6))
	var faults: Array[String] = []
	leg.finished.connect(func(fault: String) -> void: faults.append(fault))
	root.add_child(leg)
	var elapsed := 0.0
	while faults.is_empty() and elapsed < TIME_LIMIT:
		await physics_frame
		elapsed += 1.0 / Engine.physics_ticks_per_second
		if sabotage:
			call("_" + sabotage[0], leg.dungeon.find_children("*", "TandemEnemy3D"), leg.dungeon)
	var fault: String = faults[0] if faults else "not done, at %v" % leg.dungeon.player.position
	if fault:
		print("FAIL: dungeon %d, %.2f s in: %s" % [number, elapsed, fault])
	else:
		print("ok  dungeon %d: cleared in %.0f s" % [number, elapsed])
	leg.queue_free()
	await leg.tree_exited
	return not fault


func _wall_in(enemies: Array[Node], _dungeon: Node) -> void:
	enemies[0].set("auto_advance", false)
	(enemies[0] as Node3D).position.x = 9.0


func _stack(enemies: Array[Node], _dungeon: Node) -> void:
	enemies[0].set("auto_advance", false)
	enemies[1].set("auto_advance", false)
	(enemies[0] as Node3D).position = (enemies[1] as Node3D).position


func _root(_enemies: Array[Node], dungeon: Node) -> void:
	dungeon.get_node("Party/Kai").set("auto_advance", false)
