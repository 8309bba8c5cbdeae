class_name Hurtbox
extends Area3D

signal hit_received(damage: int)

## The arguments of every hit so far.
var hits = []


func take_hit(
	damage: int,
	knockback: Vector3,
	accuracy := 100,
	element := "",
	element_level := 0,
	player_credit := true,
	attack_kind := "unknown",
	source: Node3D = null
) -> void:
	hits.append(
		{
			damage = damage,
			knockback = knockback,
			accuracy = accuracy,
			element = [element, element_level],
			credit = [player_credit, attack_kind, source]
		}
	)
	hit_received.emit(damage)
