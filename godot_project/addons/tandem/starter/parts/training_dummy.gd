extends StaticBody3D
## Sways when it is hit. It falls when its health is spent, and gets up again.

@export var down_time := 3.0

var _sway: Tween

@onready var _health: TandemHealth = $TandemHealth
@onready var _hurtbox: TandemHurtbox3D = $TandemHurtbox3D
@onready var _model: Node3D = $Model


func _ready() -> void:
	_health.damaged.connect(_on_damaged)


func _on_damaged(_amount: int, _critical: bool, hit: TandemHit) -> void:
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
