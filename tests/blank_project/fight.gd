extends Node
## Mashes Space on the training ground, as a newcomer would, until the dummy has got up again.

var _heard: Dictionary[String, bool] = {}

@onready var _combo: TandemCombo3D = $Ground/Player/TandemCombo3D
@onready var _weapon: TandemHeldWeapon3D = $Ground/Player/TandemHeldWeapon3D
@onready var _companion: TandemCompanion3D = $Ground/Companion
@onready var _health: TandemHealth = $Ground/TrainingDummy/TandemHealth


func _physics_process(_delta: float) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = KEY_SPACE
	key.pressed = Engine.get_physics_frames() % 10 == 0
	Input.parse_input_event(key)
	if _heard.size() == 5 and _health.is_alive() and _weapon.get_model():
		print("the fight is won: ", _heard.keys())
		get_tree().quit()


func _ready() -> void:
	_combo.hit_landed.connect(_on_player_hit.unbind(2))
	_companion.hit_landed.connect(_hear.bind("companion").unbind(2))
	_health.died.connect(_hear.bind("dummy fell"))


func _on_player_hit() -> void:
	_hear("step %d" % _combo.get_step())


func _hear(event: String) -> void:
	_heard[event] = true
