extends SceneTree
## Prints what one process sees of each tick, for `cargo xtask test server` to compare.

var world: FieldWorld

var _heard: Array[Array] = []


func watch(scene: String) -> Node:
	var packed: PackedScene = load(scene)
	var field := packed.instantiate()
	root.add_child(field)
	world = field.get_node("World")
	for each in ClassDB.class_get_signal_list("TandemTickWorld", true):
		var signal_name: String = each["name"]
		world.connect(signal_name, _hear.bind(signal_name))
	world.ticked.connect(_tell)
	return field


## Checked once a tick. The runner bounds the wait.
func until(condition: Callable) -> void:
	while not condition.call():
		await world.ticked


func expect(holds: bool, what: String) -> void:
	if not holds:
		print("FAIL: " + what)


func heroes() -> Array:
	return Array(world.get_ids()).filter(func(id: String) -> bool: return not world.is_mob(id))


func target_of(id: String) -> String:
	return world.get_combat_data(id).get("target_id", "")


func is_hurt(id: String) -> bool:
	return world.get_health(id) < world.get_max_health(id)


func finish() -> void:
	print("serving: done")
	quit()


func _hear(...arguments: Array) -> void:
	_heard.append(arguments)


func _tell(tick: int) -> void:
	var fighters := []
	for id in world.get_ids():
		var stock := [world.get_ammunition(id, "iron_arrow"), world.get_ammunition(id, "mind_rune")]
		fighters.append([id, world.get_position(id), world.get_health(id), world.get_emote(id)])
		fighters.append([stock, world.get_combat_data(id), world.get_refusals(id)])
	print("seen %d %s" % [tick, JSON.stringify([fighters, _heard])])
	_heard.clear()
