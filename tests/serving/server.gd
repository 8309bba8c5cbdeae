extends "witness.gd"
## The example's server, at four times the speed and with fighters too healthy to die.
## It leaves cues in the folder --cues: `port`, and `fighting` once the first hero has drawn blood.

const PLENTY := 100000

var _endings: Array[String] = []


func _initialize() -> void:
	await process_frame
	Engine.time_scale = 4.0
	watch("res://demo/server/server.tscn")
	Array(world.get_ids()).map(_harden)
	world.combat_ended.connect(_note_ending)
	root.multiplayer.peer_connected.connect(
		func(peer: int) -> void: _harden(FieldLink.hero_of(peer))
	)
	_cue(
		"port",
		str((root.multiplayer.multiplayer_peer as ENetMultiplayerPeer).host.get_local_port())
	)
	await until(is_hurt.bind("goblin_archer"))
	var early: String = heroes()[0]
	_cue("fighting", early)
	while world.has_fighter(early):
		var orders := [world.get_attack_type(early), target_of(early)]
		expect(
			orders == ["ranged", "goblin_archer"], "the first hero's orders became %s" % [orders]
		)
		await world.ticked
	expect(early + " removed" in _endings, "the first hero did not leave in mid-fight")
	expect(target_of("goblin_archer") != early, "a mob fights a hero who has left")
	await until(func() -> bool: return heroes().is_empty())
	await until(func() -> bool: return world.get_mob_state("goblin_mage") == "idle")
	finish()


func _harden(id: String) -> void:
	world.set_level(id, "constitution", PLENTY)
	if not world.is_mob(id):
		for item: String in FieldWorld.RATION:
			world.set_ammunition(id, item, PLENTY)


func _note_ending(id: String, _target_id: String, reason: String) -> void:
	_endings.append(id + " " + reason)


func _cue(cue: String, text: String) -> void:
	var path := FieldLink.option("cues", "").path_join(cue)
	FileAccess.open(path, FileAccess.WRITE).store_line(text)
