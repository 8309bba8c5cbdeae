extends StaticBody3D
## Sways when it is hit and shows the damage. It falls when its health is spent, and gets up again.

@export var down_time := 3.0

var _sway: Tween

@onready var _health: TandemHealth = $TandemHealth
@onready var _hurtbox: TandemHurtbox3D = $TandemHurtbox3D
@onready var _model: Node3D = $Model
@onready var _number: Label3D = $Number


func _ready() -> void:
	_health.damaged.connect(_on_damaged)


func _on_damaged(amount: int, critical: bool, hit: TandemHit) -> void:
	_show_number(amount, critical)
	var push := global_basis.inverse() * hit.knockback
	var axis := Vector3.UP.cross(push).normalized() if push.x or push.z else Vector3.RIGHT
	if _sway:
		_sway.kill()
	_sway = create_tween().set_ease(Tween.EASE_OUT)
	if _health.is_alive():
		_sway.tween_property(_model, "quaternion", Quaternion(axis, 0.35), 0.06)
	else:
		_sway.tween_property(_model, "quaternion", Quaternion(axis, 1.45), 0.25)
		_sway.tween_callback(_get_up.bind(_hurtbox.group)).set_delay(down_time)
		# Out of the group, it draws no aim assist.
		_hurtbox.group = &""
	_sway.set_trans(Tween.TRANS_ELASTIC)
	_sway.tween_property(_model, "quaternion", Quaternion.IDENTITY, 0.8)


func _get_up(group: StringName) -> void:
	_health.health = _health.max_health
	_hurtbox.group = group


func _show_number(amount: int, critical: bool) -> void:
	var number := _number.duplicate() as Label3D
	number.text = str(amount)
	number.modulate = Color.GOLD if critical else Color.WHITE
	number.show()
	add_child(number)
	var flight := number.create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	flight.tween_property(number, "position", Vector3(randf_range(-0.7, 0.7), 2.6, 0.0), 0.7)
	flight.tween_callback(number.queue_free)
