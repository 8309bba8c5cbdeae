class_name Arena
extends Node3D
## Sends in the waves, and ends the game.

signal cleared

const GOBLIN := preload("res://demo/fighters/goblin.tscn")
const BRUTE := preload("res://demo/fighters/brute.tscn")
## Goblins in x, brutes in y.
const WAVES: Array[Vector2i] = [Vector2i(3, 0), Vector2i(5, 0), Vector2i(3, 1), Vector2i(4, 2)]
const SPAWN_RADIUS := 13.0

var _wave := 0
var _enemies_left := 0

@onready var player: ArenaPlayer = $Player
@onready var kai: ArenaKai = $Kai
@onready var _hud: ArenaHud = $Hud
@onready var _wave_timer: Timer = $WaveTimer


func _ready() -> void:
	($Navigation as NavigationRegion3D).bake_navigation_mesh(false)
	_wave_timer.timeout.connect(_start_wave)
	player.health.died.connect(_on_player_died)
	kai.say("Press again late in a swing to chain it.")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("talk"):
		kai.chat()


func _start_wave() -> void:
	var counts := WAVES[_wave]
	_wave += 1
	_enemies_left = counts.x + counts.y
	_hud.show_progress("Wave %d of %d" % [_wave, WAVES.size()])
	_hud.announce("Wave %d" % _wave, false)
	for index in _enemies_left:
		var enemy: ArenaEnemy = (GOBLIN if index < counts.x else BRUTE).instantiate()
		var bearing := lerpf(-1.3, 1.3, (index + randf()) / _enemies_left)
		enemy.position = Vector3.FORWARD.rotated(Vector3.UP, bearing) * SPAWN_RADIUS
		$Enemies.add_child(enemy, true)
		enemy.add_threat(player, 1.0)
		enemy.health.died.connect(_on_enemy_died)


func _on_enemy_died() -> void:
	_enemies_left -= 1
	if _enemies_left > 0 or not player.health.is_alive():
		return
	if _wave < WAVES.size():
		player.health.health += 60
		kai.say("Catch your breath. More are coming.")
		_wave_timer.start()
	else:
		_hud.announce("Victory!", true)
		kai.say("We make a good team!")
		cleared.emit()


func _on_player_died() -> void:
	_wave_timer.stop()
	_hud.announce("Defeated", true)
	kai.say("No! Get up!")
	kai.dismiss()
