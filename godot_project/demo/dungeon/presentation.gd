extends CanvasLayer
## The dungeon's banners, boss bar and sounds. It only listens.

var _fade: Tween
var _is_enraged := false

@onready var _dungeon: Dungeon = get_parent()
@onready var _banner: Label = $Banner
@onready var _bar: ProgressBar = $BossHealth
@onready var _boss_health: TandemHealth = $"../Rooms/Lair/Enemies/Boss/TandemHealth"


func _ready() -> void:
	for node in _dungeon.find_children("*", "", true, false):
		if node is TandemHealth:
			node.connect("damaged", _play.bind("Hit").unbind(3))
			node.connect("healed", _play.bind("Heal").unbind(1))
			node.connect("blocked", _play.bind("Block").unbind(1))
			node.connect("parried", _play.bind("Block").unbind(1))
		elif node.has_signal("swing_started"):
			node.connect("swing_started", func(..._step: Array) -> void: _play("Swing"))
	_dungeon.door_opened.connect(_announce.bind("The way is open", "Door"))
	_dungeon.saved.connect(_announce.bind("Rested and saved", "Heal"))
	($"../Player/TandemHealth" as TandemHealth).died.connect(_announce.bind("You fell", "Roar"))
	_boss_health.health_changed.connect(_on_boss_health_changed)
	_announce("Clear three rooms", "")


func _process(_delta: float) -> void:
	_bar.visible = _dungeon.boss.get_target() != null
	_bar.value = 100.0 * _boss_health.health / _boss_health.max_health


func _on_boss_health_changed(points: int, max_points: int) -> void:
	var was_enraged := _is_enraged
	_is_enraged = points * 2 <= max_points
	if points == 0:
		_announce("Victory!", "Fanfare")
		_fade.kill()
	elif _is_enraged and not was_enraged:
		_announce("The ogre calls on fire", "Roar")


func _announce(text: String, sound: String) -> void:
	if _fade:
		_fade.kill()
	_banner.text = text
	_banner.modulate.a = 1.0
	_fade = create_tween()
	_fade.tween_property(_banner, "modulate:a", 0.0, 0.5).set_delay(1.8)
	if sound:
		_play(sound)


func _play(sound: String) -> void:
	# With no audio device, sounds never end, and Godot reports them as leaked.
	if AudioServer.get_driver_name() != "Dummy":
		(_dungeon.get_node("Sounds/" + sound) as AudioStreamPlayer).play()
