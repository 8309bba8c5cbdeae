extends Node
## Collects what the fighters do, and reports it to the debugger's tab a few times a second.

const REPORT_PAUSE_MSEC := 100
## Of each kind, in one report.
const MOST_EVENTS := 100

var _companions: Array[TandemCompanion3D] = []
var _presses: Array[Dictionary] = []
var _attacks: Array[Dictionary] = []
var _skipped := 0
var _reported_at := 0


func listen_to(node: Node) -> void:
	if node is TandemCompanion3D:
		_companions.append(node)
		node.tree_exiting.connect(_forget.bind(node), CONNECT_ONE_SHOT)
	elif node is TandemCombo3D:
		_hear(node, "_press_judged", _on_press)
	elif node is TandemTickWorld:
		_hear(node, "attacked", _on_attack)
		_hear(node, "attack_failed", _on_refusal)


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() - _reported_at < REPORT_PAUSE_MSEC:
		return
	_reported_at = Time.get_ticks_msec()
	var report := {
		"companions": _companions.map(_describe),
		"presses": _presses,
		"attacks": _attacks,
		"skipped": _skipped,
	}
	EngineDebugger.send_message("tandem:report", [report])
	_presses = []
	_attacks = []
	_skipped = 0


## A node that leaves the tree and comes back is met twice.
func _hear(node: Node, signal_name: StringName, handler: Callable) -> void:
	if not node.is_connected(signal_name, handler.bind(node)):
		node.connect(signal_name, handler.bind(node))


func _forget(companion: TandemCompanion3D) -> void:
	_companions.erase(companion)


func _describe(companion: TandemCompanion3D) -> Dictionary:
	var target := companion.get_target()
	return {
		"name": companion.name,
		"state": companion.get_state(),
		"target": target.name if target else &"",
		"reason": companion._get_reason(),
	}


func _on_press(press: Dictionary, combo: Node) -> void:
	var time := float(Engine.get_physics_frames()) / Engine.physics_ticks_per_second
	var attacker := combo.get_parent() if combo.get_parent() else combo
	_note(_presses, press.merged({"name": attacker.name, "time": time}))


func _on_attack(attack: Dictionary, world: TandemTickWorld) -> void:
	_note(_attacks, attack.merged({"tick": world.get_tick()}))


func _on_refusal(
	attacker_id: String, target_id: String, reason: String, world: TandemTickWorld
) -> void:
	_on_attack({"attacker_id": attacker_id, "target_id": target_id, "reason": reason}, world)


func _note(events: Array[Dictionary], event: Dictionary) -> void:
	if events.size() < MOST_EVENTS:
		events.append(event)
	else:
		_skipped += 1
