class_name ArenaHitEffect
extends Node3D
## Sparks, and a number that floats away.

@onready var _number: Label3D = $Number
@onready var _sparks: CPUParticles3D = $Sparks


func show_damage(amount: int, critical: bool, color: Color) -> void:
	_sparks.emitting = true
	_number.scale *= 1.5 if critical else 1.0
	show_text("%d!" % amount if critical else str(amount), Color.GOLD if critical else color)


func show_text(text: String, color: Color) -> void:
	_number.text = text
	_number.modulate = color
	var peak := Vector3(randf_range(-1.2, 1.2), randf_range(1.0, 2.2), 0.0)
	var flight := create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	flight.tween_property(_number, "position", peak, 0.6)
	flight.tween_property(_number, "scale", Vector3.ONE * 0.01, 0.2)
	flight.tween_callback(queue_free)
