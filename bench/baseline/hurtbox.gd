extends Node3D

signal hit_received(damage: int, knockback: Vector3, accuracy: int)

var enabled := true


func take_hit(damage: int, knockback: Vector3, accuracy: int) -> void:
	hit_received.emit(damage, knockback, accuracy)
