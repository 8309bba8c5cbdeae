extends CanvasLayer
## The hero's health, XP, weapons, ammunition and food, and why an attack was refused.

const ATTACK_TYPES: Dictionary[String, String] = {
	"sword": "melee", "bow": "ranged", "spell": "magic"
}
const EXCUSES := {"no_arrows": "You have no arrows left.", "no_runes": "You have no runes left."}

var _fade: Tween

@onready var _view: FieldView = get_parent()
@onready var _world := _view.world
@onready var _health: ProgressBar = %Health
@onready var _points: Label = %Points
@onready var _xp: Label = %Xp
@onready var _notice: Label = %Notice
@onready var _run: Button = %Run
@onready var _eat: Button = %Eat
@onready var _buttons: Dictionary[String, Button] = {"sword": %Sword, "bow": %Bow, "spell": %Spell}


func _ready() -> void:
	_world.attack_failed.connect(_on_attack_failed)
	_world.died.connect(_on_died)
	_run.pressed.connect(_toggle_running)
	_eat.pressed.connect(_take_a_bite)
	for kit in _buttons:
		_buttons[kit].pressed.connect(_view.ordered.emit.bind("take", kit))


func _process(_delta: float) -> void:
	var id := _view.hero_id
	visible = _world.has_fighter(id)
	_health.max_value = _world.get_max_health(id)
	var body := _world.get_body(id)
	_health.value = body.get_shown_health() if body else 0
	_points.text = "%d / %d" % [_health.value, _health.max_value]
	var xp := ["attack", "ranged", "magic"].map(
		func(skill: String) -> float: return _world.get_xp(id, skill)
	)
	_xp.text = "XP   attack %d   ranged %d   magic %d" % xp
	var runes := [_world.get_ammunition(id, "air_rune"), _world.get_ammunition(id, "mind_rune")]
	_buttons["bow"].text = "2  Bow\n%d arrows" % _world.get_ammunition(id, FieldWorld.ARROW)
	_buttons["spell"].text = "3  Fire Strike\n%d air, %d mind runes" % runes
	for kit in _buttons:
		_buttons[kit].set_pressed_no_signal(_world.get_attack_type(id) == ATTACK_TYPES[kit])
	_run.set_pressed_no_signal(_world.is_running(id))
	_eat.text = "5  Eat\n%d bread" % _world.food.get(id, 0)


func _unhandled_input(event: InputEvent) -> void:
	for kit in _buttons:
		if event.is_action_pressed("take_" + kit):
			_view.ordered.emit("take", kit)
	if event.is_action_pressed("toggle_run"):
		_toggle_running()
	elif event.is_action_pressed("eat"):
		_take_a_bite()


func _toggle_running() -> void:
	_view.ordered.emit("run", not _world.is_running(_view.hero_id))


func _take_a_bite() -> void:
	if _world.food.get(_view.hero_id, 0) == 0:
		_announce("There is more bread in the house.")
	_view.ordered.emit("eat", null)


func _on_attack_failed(attacker_id: String, _target_id: String, reason: String) -> void:
	if attacker_id == _view.hero_id and reason in EXCUSES:
		_announce(str(EXCUSES[reason]))


func _on_died(id: String, killer_id: String, _xp_reward: float) -> void:
	if id == _view.hero_id:
		_announce("You fall. You will wake at the camp.")
	elif killer_id == _view.hero_id and _world.is_mob(id):
		_announce("%s drops arrows and runes." % _world.get_display_name(_world.get_npc_id(id)))


func _announce(text: String) -> void:
	if _fade:
		_fade.kill()
	_notice.text = text
	_notice.modulate.a = 1.0
	_fade = create_tween()
	_fade.tween_property(_notice, "modulate:a", 0.0, 0.5).set_delay(2.5)
