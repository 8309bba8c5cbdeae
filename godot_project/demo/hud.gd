class_name ArenaHud
extends CanvasLayer
## The player's health, weapon and combo, and the state of the game.

@export var player: ArenaPlayer

var _fade: Tween

@onready var _health: ProgressBar = $Health
@onready var _status: Label = $Status
@onready var _progress: Label = $Progress
@onready var _chain: Label = $Chain
@onready var _banner: Label = $Banner


func _ready() -> void:
	player.combo.step_started.connect(_on_step_started)
	player.combo.fumbled.connect(_show_chain.bind("Too early!", Color.SALMON))
	player.combo.ended.connect(_show_chain.bind("", Color.WHITE))


func _process(_delta: float) -> void:
	_health.max_value = player.health.max_health
	_health.value = player.health.health
	var weapon := player.combo.weapon
	_status.text = "%s (%s)" % [weapon.resource_name, weapon.element]


func show_progress(text: String) -> void:
	_progress.text = text


func announce(text: String, stays: bool) -> void:
	if _fade:
		_fade.kill()
	_banner.text = text
	_banner.modulate.a = 1.0
	if not stays:
		_fade = create_tween()
		_fade.tween_property(_banner, "modulate:a", 0.0, 0.5).set_delay(1.2)


func _on_step_started(step: int, _strong: bool) -> void:
	_show_chain("Combo %d" % step if step > 1 else "", Color.PALE_GREEN)


func _show_chain(text: String, color: Color) -> void:
	_chain.text = text
	_chain.modulate = color
