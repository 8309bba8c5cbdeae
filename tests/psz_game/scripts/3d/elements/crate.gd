class_name Crate
extends Node3D
## In the group of enemies, with no enemy_data.

var is_alive := true
var hurtbox := Hurtbox.new()
var hit_points := 1


func _ready() -> void:
	add_to_group("enemies")
	add_child(hurtbox)
	hurtbox.hit_received.connect(_on_hit_received)


func _on_hit_received(damage: int) -> void:
	hit_points -= damage
	if is_alive and hit_points <= 0:
		is_alive = false
		create_tween().tween_callback(queue_free).set_delay(1.5)
