extends "res://figures/goblin.gd"
## A goblin in a robe and a crooked hat.

const ROBE := Color("6c40b4")


func _init() -> void:
	super()
	fights_at_range = true
	cloth = ROBE


func build() -> void:
	super()
	on_torso()
	loft([Vector4(-0.62, 1.65, 1.75, 0), Vector4(0.14, 1.16, 1.2, 0.05)], ROBE)
	loft([Vector4(-0.72, 1.72, 1.82, 0), Vector4(-0.6, 1.67, 1.77, 0)], GOLD)
	loft([Vector4(0.28, 1.16, 1.24, 0.1), Vector4(0.66, 1.16, 1.2, 0.06)], ROBE)


func _add_headgear() -> void:
	lathe([Vector2(0.76, 0.8), Vector2(0.86, 0.5)], ROBE.darkened(0.2))
	lathe([Vector2(0.84, 0.5), Vector2(0.98, 0.45)], GOLD)
	tube(
		[
			Vector4(0, 0.96, 0, 0.43),
			Vector4(0, 1.4, -0.04, 0.25),
			Vector4(0.08, 1.72, -0.2, 0.12),
			Vector4(0.26, 1.76, -0.5, 0),
		],
		ROBE,
		8
	)
