extends Node
## Clears the ruins under the party's watch.

## With the fault, or with "" if there was none.
signal finished(fault: String)

const Bot := preload("res://autopilot/bot.gd")
const Controls := preload("res://autopilot/controls.gd")
const PartyBot := preload("res://autopilot/party_bot.gd")
const PartyWatch := preload("res://autopilot/party_watch.gd")

const RUINS := preload("res://demo/ruins/ruins.tscn")


func _ready() -> void:
	var ruins: Ruins = RUINS.instantiate()
	add_child(ruins)
	ruins.player.health.max_health = Bot.HEALTH
	var watch := PartyWatch.new(ruins)
	add_child(PartyBot.new(ruins, Controls.new()))
	add_child(watch)
	watch.faulted.connect(finished.emit)
	ruins.player.health.died.connect(finished.emit.bind("the player died in the ruins"))
	ruins.cleared.connect(_on_cleared.bind(watch))


func _on_cleared(watch: PartyWatch) -> void:
	print("[sanity] party: level cleared")
	finished.emit(watch.final_fault())
