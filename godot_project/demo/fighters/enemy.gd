class_name ArenaEnemy
extends TandemEnemy3D
## Fighting needs no script. This adds only sparks, and sinks into the ground when it dies. It
## targets the group "player", so Kai is never hit.

const HIT_EFFECT := preload("res://demo/effects/hit_effect.tscn")

@onready var health: TandemHealth = $Health
@onready var hurtbox: TandemHurtbox3D = $Hurtbox


func _ready() -> void:
	health.damaged.connect(_on_damaged)
	died.connect(_sink)
	create_tween().tween_property($Model, "scale", Vector3.ONE, 0.3).from(Vector3.ONE * 0.1)


func _on_damaged(_amount: int, _critical: bool, hit: TandemHit) -> void:
	var effect: CPUParticles3D = HIT_EFFECT.instantiate()
	add_sibling(effect)
	effect.global_position = hit.position
	effect.finished.connect(effect.queue_free)
	effect.emitting = true


func _sink() -> void:
	var sinking := create_tween()
	sinking.tween_property($Model, "position:y", -1.0, 0.6).set_delay(1.4)
	sinking.tween_callback(queue_free)
