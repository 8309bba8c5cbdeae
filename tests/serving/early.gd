extends "witness.gd"
## Shoots at the archer, and leaves in mid-fight once the other client has had its turn.


func _initialize() -> void:
	await process_frame
	var client: FieldClient = watch("res://demo/server/client.tscn")
	await until(func() -> bool: return world.has_fighter(client.view.hero_id))
	client.view.ordered.emit("take", "bow")
	client.view.ordered.emit("attack", "goblin_archer")
	await until(func() -> bool: return heroes().size() == 2 and is_hurt("goblin_mage"))
	await until(func() -> bool: return world.get_emote(client.view.hero_id) == "shoot")
	for id: String in heroes():
		expect(world.get_refusals(id).is_empty(), "it was told of another's refusals")
	finish()
