extends "res://figures/goblin.gd"
## A goblin in a feathered cap, with a quiver.

const FELT := Color("a8382c")


func _init() -> void:
	super()
	fights_at_range = true
	cloth = FELT


func build() -> void:
	super()
	on_torso()
	tube([Vector4(-0.6, 0.2, -1.7, 0.3), Vector4(0.6, 1.05, -1.7, 0.38)], LEATHER, 6)
	for i in 3:
		var mouth := Vector3(0.4 + 0.2 * i, 1.05, -1.7)
		spike(mouth + Vector3(0.45, 0.42, 0), mouth, 0.16, IVORY if i % 2 else CREST)


func _add_headgear() -> void:
	loft([Vector4(0.7, 0.62, 0.72, 0.08), Vector4(0.82, 0.56, 0.56, 0)], FELT.darkened(0.2), 6)
	loft(
		[Vector4(0.8, 0.52, 0.5, 0), Vector4(1.1, 0.3, 0.36, -0.08), Vector4(1.3, 0, 0, -0.4)], FELT
	)
	tube(
		[
			Vector4(0.42, 0.85, 0.1, 0.03),
			Vector4(0.56, 1.25, -0.1, 0.11),
			Vector4(0.6, 1.6, -0.5, 0)
		],
		IVORY
	)
