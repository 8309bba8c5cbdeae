extends SceneTree
## Prints what one process sees of each tick, for `cargo xtask test server` to compare.

## Their arguments are the same for everyone who sees them.
const PUBLIC_SIGNALS: Array[String] = [
	"projectile_launched", "damaged", "died", "respawned", "combat_started", "combat_ended"
]

var world: FieldWorld

var _heard: Array[Array] = []
## A client's first view has no events.
var _is_first_tick := true


func watch(scene: String) -> Node:
	var packed: PackedScene = load(scene)
	var field := packed.instantiate()
	root.add_child(field)
	world = field.get_node("World")
	for signal_name in PUBLIC_SIGNALS:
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
	var ids := world.get_ids()
	ids.sort()
	for id in ids:
		fighters.append([id, world.get_position(id), world.get_health(id), world.get_emote(id)])
		fighters.append([target_of(id), world.get_weapon(id), world.get_mob_state(id)])
	if not _is_first_tick:
		print("seen %d %s" % [tick, JSON.stringify([fighters, _heard])])
	_is_first_tick = false
	_heard.clear()
