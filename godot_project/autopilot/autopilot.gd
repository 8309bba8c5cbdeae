extends Node
## Plays the demo through a player's own inputs, and exits with 0 only if every check holds.
##
## PSZ_AUTOPILOT_COMBO runs the combo probe. PSZ_AUTOPILOT clears every level, under the companion's
## oracles. With neither set, it sets both.

const Bot := preload("res://autopilot/bot.gd")
const ComboProbe := preload("res://autopilot/combo_probe.gd")
const Controls := preload("res://autopilot/controls.gd")
const LogWatch := preload("res://autopilot/log_watch.gd")
const PhysicsReport := preload("res://autopilot/physics_report.gd")
## What follows the arena, in order. Each is a node that ends with `finished(fault)`.
const LEGS: Array[Resource] = [
	preload("res://autopilot/party_leg.gd"),
	preload("res://autopilot/dungeon_leg.gd"),
	preload("res://autopilot/snapshot_leg.tscn"),
	preload("res://autopilot/tick_leg.gd"),
]

const FIGHT := "PSZ_AUTOPILOT"
const PROBE := "PSZ_AUTOPILOT_COMBO"
## In seconds of game time.
const TIME_LIMIT := 720.0

var _controls := Controls.new()
var _log := LogWatch.new()
var _elapsed := 0.0

@onready var _arena: Arena = $Arena


func _init() -> void:
	seed(2)
	if not (_is_on(FIGHT) or _is_on(PROBE)):
		OS.set_environment(FIGHT, "1")
		OS.set_environment(PROBE, "1")


func _enter_tree() -> void:
	OS.add_logger(_log)


func _exit_tree() -> void:
	OS.remove_logger(_log)


func _ready() -> void:
	_arena.player.health.max_health = Bot.HEALTH
	_arena.player.health.died.connect(_fail.bind("the player died"))
	if _is_on(PROBE):
		var probe := ComboProbe.new(_arena.player.combo, _controls)
		add_child(probe)
		var fault: String = await probe.finished
		if fault:
			_fail("combo probe: " + fault)
			return
	if _is_on(FIGHT):
		_arena.add_child(Bot.new(_arena, _controls))
		await _arena.cleared
		print("[sanity] checkpoint: arena cleared in %.1f s" % _elapsed)
		if not _log.saw_first_hit:
			_fail("a checkpoint is missing: [sanity] companion-combat: first hit")
		var leg: Node = _arena
		for source in LEGS:
			leg.queue_free()
			await leg.tree_exited
			leg = source.call("new" if source is GDScript else "instantiate")
			add_child.call_deferred(leg)
			var fault: String = await Signal(leg, "finished")
			if fault:
				_fail(fault)
	if not _log.saw_trouble:
		print("[sanity] DONE ok")
		get_tree().quit()


func _physics_process(delta: float) -> void:
	if _elapsed == 0.0:
		PhysicsReport.print_for(get_viewport())
	_elapsed += delta
	if _log.saw_trouble:
		get_tree().quit(1)
	elif _elapsed > TIME_LIMIT:
		_fail("not done after %d s" % TIME_LIMIT)


func _fail(reason: String) -> void:
	print("[sanity] FAIL: " + reason)


func _is_on(switch: String) -> bool:
	return OS.get_environment(switch) not in ["", "0"]
