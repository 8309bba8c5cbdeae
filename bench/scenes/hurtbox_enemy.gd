extends "res://scenes/enemy.gd"
## The same enemy, hit through a child: a TandemHurtbox3D, or the baseline's.

var hurtbox: Node3D


func _set_alive(alive: bool) -> void:
	super(alive)
	hurtbox.set("enabled", alive)


func on_hit_received(hit: TandemHit) -> void:
	take_hit(hit.damage, hit.knockback, hit.accuracy)
