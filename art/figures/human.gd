@abstract
extends "res://figures/body.gd"
## What the figures with a human face have in common.


func add_face(skin: Color, iris: Color, brow: Color, eye_height: float, frown: float) -> void:
	add_head(skin)
	spike(Vector3(0, 0.3, FACE - 0.02), Vector3(0, 0.28, FACE + 0.06), 0.055, skin.darkened(0.08))
	var lips := FACE + 0.008
	polygon(
		[
			Vector3(-0.1, 0.205, lips),
			Vector3(-0.04, 0.16, lips),
			Vector3(0.05, 0.16, lips),
			Vector3(0.11, 0.215, lips),
		],
		Color("9c4038")
	)
	for side: float in Rig.SIDES.values():
		on_head(side)
		add_eye(Vector2(0.105, eye_height), Color.WHITE, iris, brow, frown)
		tube([Vector4(0.45, 0.36, 0.04, 0.11), Vector4(0.59, 0.42, 0, 0.07)], skin)


## The hair that hugs the skull, for locks to grow from.
func add_scalp(color: Color) -> void:
	on_head()
	loft([Vector4(0.16, 0.42, 0.22, -0.29), Vector4(0.7, 0.56, 0.38, -0.2)], color.darkened(0.1))
	loft(
		[
			Vector4(0.7, 0.56, 0.55, -0.03),
			Vector4(0.92, 0.5, 0.5, -0.03),
			Vector4(1.08, 0.28, 0.3, -0.04)
		],
		color
	)


## A lock of hair that swells a little before it comes to a point.
func add_lock(root: Vector3, tip: Vector3, radius: float, color: Color) -> void:
	var middle := root.lerp(tip, 0.45) + (root - Vector3(0, 0.5, 0)) * 0.14
	tube(
		[
			Vector4(root.x, root.y, root.z, radius * 0.85),
			Vector4(middle.x, middle.y, middle.z, radius),
			Vector4(tip.x, tip.y, tip.z, 0),
		],
		color
	)


func add_chest(color: Color) -> void:
	on_torso()
	loft(
		[
			Vector4(-0.2, 1.15, 1.15, 0),
			Vector4(0.2, 0.85, 0.87, 0),
			Vector4(0.72, 1.04, 1.04, 0),
			Vector4(0.97, 0.8, 0.68, 0),
		],
		color
	)
