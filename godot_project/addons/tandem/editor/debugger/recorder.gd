extends Node
## Collects what the fighters do, and reports it to the debugger's tab a few times a second.

const REPORT_PAUSE_MSEC := 100
## Of each kind, in one report.
const MOST_EVENTS := 100
const COMPANION_STATES: PackedStringArray = ["Follow", "Engage", "Attack", "Regroup", "Downed"]
const ENEMY_STATES: PackedStringArray = ["Idle", "Chase", "Attack", "Return", "Dead"]

## Companions, enemies and threats.
var _deciders: Array[Node] = []
var _presses: Array[Dictionary] = []
var _hits: Array[Dictionary] = []
var _attacks: Array[Dictionary] = []
var _skipped := 0
var _reported_at := 0


func listen_to(node: Node) -> void:
	if node is TandemCompanion3D or node is TandemEnemy3D or node is TandemThreat3D:
		_deciders.append(node)
		node.tree_exiting.connect(_forget.bind(node), CONNECT_ONE_SHOT)
		if not node is TandemThreat3D:
			_hear(node, "hit_resolved", _on_hit_dealt)
	elif node is TandemCombo3D:
		_hear(node, "_press_judged", _on_press)
		_hear(node, "hit_resolved", _on_hit_dealt)
	elif node is TandemHealth:
		_hear(node, "damaged", _on_damaged)
		for signal_name: StringName in [&"evaded", &"dodged", &"parried", &"blocked"]:
			_hear(node, signal_name, _on_hit_taken)
	elif node is TandemTickWorld:
		_hear(node, "attacked", _on_attack)
		_hear(node, "attack_failed", _on_refusal)


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() - _reported_at < REPORT_PAUSE_MSEC:
		return
	_reported_at = Time.get_ticks_msec()
	var report := {
		"fighters": _deciders.slice(0, MOST_EVENTS).map(_describe),
		"presses": _presses,
		"hits": _hits,
		"attacks": _attacks,
		"skipped": _skipped,
	}
	EngineDebugger.send_message("tandem:report", [report])
	_presses = []
	_hits = []
	_attacks = []
	_skipped = 0


## A node that leaves the tree and comes back is met twice.
func _hear(node: Node, signal_name: StringName, handler: Callable) -> void:
	if not node.is_connected(signal_name, handler.bind(node)):
		node.connect(signal_name, handler.bind(node))


func _forget(fighter: Node) -> void:
	_deciders.erase(fighter)


func _describe(fighter: Node) -> Dictionary:
	var target: Node = fighter.call("get_target")
	var is_own_enemy := fighter is TandemThreat3D
	var states := COMPANION_STATES if fighter is TandemCompanion3D else ENEMY_STATES
	var threats: Dictionary = {} if fighter is TandemCompanion3D else fighter.call("get_threats")
	var sources := threats.keys()
	sources.sort_custom(func(a: Node, b: Node) -> bool: return threats[a] > threats[b])
	var entries := sources.map(func(it: Node) -> String: return "%s %.0f" % [it.name, threats[it]])
	return {
		"name": (_parent_of(fighter) if is_own_enemy else fighter).name,
		"state": "" if is_own_enemy else states[fighter.call("get_state")],
		"target": target.name if target else &"",
		"move": "" if is_own_enemy else fighter.call("get_move"),
		"reasons": fighter.call("_get_reasons"),
		"threats": ", ".join(entries),
	}


func _on_press(press: Dictionary, combo: Node) -> void:
	_note(_presses, press.merged({"name": _parent_of(combo).name, "time": _now()}))


func _on_hit_dealt(target: Node, hit: TandemHit, _fighter: Node) -> void:
	var event := {
		"time": _now(),
		"attacker": hit.attacker.name if hit.attacker else &"",
		"target": target.name if target else &"(freed)",
		"move": hit.move_id if hit.move_id or hit.status == null else hit.status.id,
		"element": hit.element,
		"damage": hit.healing if hit.heals else hit.damage,
		"outcome": hit.outcome,
		"amount": hit.amount,
	}
	_note(_hits, event)


## For the game's own hits and for statuses. A fighter tells of the hits of its moves.
func _on_hit_taken(hit: TandemHit, health: Node) -> void:
	if hit.move_id == "":
		_on_hit_dealt(_parent_of(health), hit, null)


func _on_damaged(_amount: int, _critical: bool, hit: TandemHit, health: Node) -> void:
	if hit.outcome != TandemHit.OUTCOME_BLOCKED:
		_on_hit_taken(hit, health)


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


static func _now() -> float:
	return float(Engine.get_physics_frames()) / Engine.physics_ticks_per_second


static func _parent_of(part: Node) -> Node:
	return part.get_parent() if part.get_parent() else part
