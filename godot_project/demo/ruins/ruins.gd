class_name Ruins
extends Node3D
## A level for a party of three. Finding the way and keeping in file need no script: this gives
## orders, posts the guards and counts them down.

signal cleared

const ORDER_NAMES: Array[String] = ["fight", "follow me", "hold here"]
## Whoever is lower than this has fallen into the pit.
const PIT_LEVEL := -2.5
const BESIDE_THE_PIT := Vector3(0, 0, -4.5)

var party: Array[TandemCompanion3D] = []
## The living enemies, but for the lookout whom nobody can get at.
var guards: Array[ArenaEnemy] = []

@onready var player: ArenaPlayer = $Player
@onready var lookout: ArenaEnemy = $Lookout
@onready var _hud: ArenaHud = $Hud
@onready var _orders: Label = $Hud/Orders


func _ready() -> void:
	party.assign($Party.get_children())
	guards.assign($Enemies.get_children())
	for enemy: ArenaEnemy in guards + [lookout]:
		enemy.health.died.connect(_on_enemy_died.bind(enemy))
	player.health.died.connect(_hud.announce.bind("Defeated", true))
	_give_order(TandemCompanion3D.ORDER_FIGHT)
	_show_guards()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("next_order"):
		_give_order((party[0].order + 1) % ORDER_NAMES.size())
	elif event.is_action_pressed("talk"):
		for companion in party:
			companion.order_attack(player.nearest_enemy())


func _physics_process(_delta: float) -> void:
	if player.position.y < PIT_LEVEL:
		player.position = BESIDE_THE_PIT
		player.reset_physics_interpolation()
	for guard: ArenaEnemy in guards.duplicate():
		if guard.position.y < PIT_LEVEL:
			guard.health.health = 0


func _give_order(order: int) -> void:
	for companion in party:
		companion.order = order
	_orders.text = "Party: %s (F / LB)\nTalk sends them at the nearest enemy" % ORDER_NAMES[order]


func _show_guards() -> void:
	_hud.show_progress("Guards left: %d" % guards.size())


func _on_enemy_died(enemy: ArenaEnemy) -> void:
	if enemy not in guards:
		return
	guards.erase(enemy)
	player.health.health += 15 if player.health.is_alive() else 0
	_show_guards()
	if guards.is_empty():
		_hud.announce("The ruins are clear!", true)
		cleared.emit()
