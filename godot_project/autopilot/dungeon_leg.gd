extends Node
## Plays the dungeon through the starter player's own keys, and watches every fighter as it does.

## With the fault, or with "" if there was none.
signal finished(fault: String)

const Bot := preload("res://autopilot/bot.gd")
const Controls := preload("res://autopilot/controls.gd")
const DungeonWatch := preload("res://autopilot/dungeon_watch.gd")
const Paths := preload("res://autopilot/paths.gd")

const DUNGEON := preload("res://demo/dungeon/dungeon.tscn")
## From a target's edge.
const SWING_DISTANCE := 1.6

var dungeon: Dungeon = DUNGEON.instantiate()

var _controls := Controls.new()
var _enemies: Array[Node] = dungeon.find_children("*", "TandemEnemy3D")
var _has_revived := false
var _has_saved := false
var _boss_moves: Dictionary[String, bool] = {}

@onready var _combo: TandemCombo3D = dungeon.get_node("Player/TandemCombo3D")
@onready var _health: TandemHealth = dungeon.get_node("Player/TandemHealth")


func _ready() -> void:
	_health.max_health = Bot.HEALTH
	add_child(dungeon)
	var watch := DungeonWatch.new(dungeon)
	add_child(watch)
	watch.faulted.connect(finished.emit)
	_health.died.connect(finished.emit.bind("the player died in the dungeon"))
	dungeon.saved.connect(func() -> void: _has_saved = true)
	dungeon.boss.move_started.connect(_on_boss_move)
	for companion: TandemCompanion3D in dungeon.get_node("Party").get_children():
		companion.revived.connect(_on_revived)


func _physics_process(_delta: float) -> void:
	var living := _enemies.filter(
		func(it: Node) -> bool: return it.call("get_state") != TandemEnemy3D.DEAD
	)
	_controls.tilt_stick(Vector2.ZERO)
	if living:
		_fight(living.reduce(_nearer) as Object as TandemEnemy3D)
	elif _has_revived:
		print("[sanity] dungeon: boss defeated")
		set_physics_process(false)
		var is_whole := _has_saved and (_boss_moves.has("quake") or _boss_moves.has("fireballs"))
		finished.emit("" if is_whole else "the save point or the boss's second phase was missed")


func _fight(enemy: TandemEnemy3D) -> void:
	var player := dungeon.player
	var path := Paths.between(player, enemy.position)
	var hurtbox: TandemHurtbox3D = enemy.get_node("TandemHurtbox3D")
	if player.position.distance_to(enemy.position) > SWING_DISTANCE + hurtbox.radius:
		_controls.tilt_stick(Paths.tilt_along(path, player.position))
	elif enemy.get_target() == player and enemy.get_move() and randf() < 0.01:
		_controls.tap_key(KEY_SHIFT)
	elif randf() < 0.1:
		_controls.tap_key(KEY_SPACE if randf() < 0.8 else KEY_E)
	if _combo.lock_on == null and randf() < 0.002:
		_controls.tap_key(KEY_R)
	elif _combo.lock_on != enemy:
		_controls.tap_key(KEY_F)


func _nearer(best: Node3D, next: Node3D) -> Node3D:
	var at := dungeon.player.position
	var is_same_room := next.get_parent() == best.get_parent()
	return (
		next
		if is_same_room and at.distance_to(next.position) < at.distance_to(best.position)
		else best
	)


## A fight in which nobody falls would not test getting up, so the second phase then fells the tank.
func _on_boss_move(id: String) -> void:
	_boss_moves[id] = true
	if id in ["quake", "fireballs"] and not _has_revived:
		(dungeon.get_node("Party/Dorn/TandemHealth") as TandemHealth).health = 0


func _on_revived() -> void:
	if not _has_revived:
		print("[sanity] dungeon: companion revived")
	_has_revived = true
