extends "witness.gd"
## Joins a fight under way, tries to command the other hero and to flood the server, then plays on.

const FLOOD := 100

var _view: FieldView


func _initialize() -> void:
	await process_frame
	var client: FieldClient = watch("res://demo/server/client.tscn")
	_view = client.view
	await until(func() -> bool: return world.has_fighter(_view.hero_id))
	var other: String = heroes().filter(func(id: String) -> bool: return id != _view.hero_id)[0]
	expect(is_hurt("goblin_archer"), "it did not catch up")
	expect(world.get_ammunition(_view.hero_id, "iron_arrow") > 0, "it does not know its arrows")
	expect(world.get_ammunition(other, "iron_arrow") == 0, "it knows a rival's arrows")
	expect(world.get_xp(other, "ranged") == 0, "it knows a rival's XP")
	expect(world.food.keys() == [_view.hero_id], "it knows a rival's food")
	expect(world.is_wall(FieldWorld.DOOR), "it was not told of the house")
	expect(world.get_position("goblin_archer").y > 0.3, "the archer is not on the hill")
	for id in world.get_ids():
		expect(world.get_body(id) != null, id + " is not shown")
	expect(Array(root.multiplayer.get_peers()) == [1], "it can reach another client")
	await _forge_orders(other)
	await _flood()
	_view.ordered.emit("take", "spell")
	while not is_hurt("goblin_mage"):
		_view.ordered.emit("attack", "goblin_mage")
		await world.ticked
	await until(func() -> bool: return not world.has_fighter(other))
	var health := world.get_health("goblin_mage")
	await until(func() -> bool: return world.get_health("goblin_mage") < health)
	expect(
		client.find_children("*", "TandemTickFighter3D", false, false).size() == 4, "a body stayed"
	)
	finish()


## The last is sound, and shows that the server has read the others.
func _forge_orders(other: String) -> void:
	_view.ordered.emit("attack", [other, "goblin"])
	_view.ordered.emit("walk", {"id": other, "position": Vector3.ZERO})
	_view.ordered.emit("remove_fighter", other)
	_view.ordered.emit("take", other)
	_view.ordered.emit("walk", Vector3.INF)
	_view.ordered.emit("attack", "x".repeat(50000))
	_view.ordered.emit("walk", Vector3(-7.5, 0, 4.5))
	await until(func() -> bool: return world.get_tile(_view.hero_id) == Vector2i(-8, 4))
	expect(world.get_refusals(_view.hero_id) == {"invalid_id": 1}, "a forged order was read")


func _flood() -> void:
	for request in FLOOD:
		_view.ordered.emit("attack", "goblin_mage")
	await until(func() -> bool: return "locked_out" in world.get_refusals(_view.hero_id))
	var refusals := world.get_refusals(_view.hero_id)
	expect("tick_limit" in refusals or "window_limit" in refusals, "no limit held the flood")
	var read: int = refusals["locked_out"]
	expect(read < FLOOD / 2.0, "the server read the whole flood")
