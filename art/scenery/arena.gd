extends RefCounted
## Lays out the arena. The camera starts on the +Z side, so everything there is low.

const Shapes := preload("res://modelling/shapes.gd")
const Paving := preload("res://scenery/paving.gd")
const Masonry := preload("res://scenery/masonry.gd")
const Ornaments := preload("res://scenery/ornaments.gd")
const Meadow := preload("res://scenery/meadow.gd")

const RADIUS := 15.0


static func build() -> Shapes:
	var model := Shapes.new()
	model.undersides = false
	var random := RandomNumberGenerator.new()
	random.seed = 7
	Paving.lay(model, random, RADIUS)
	Masonry.rim(model, random, RADIUS)
	# Bearings are degrees from +Z, and each piece faces the centre.
	for i in 8:
		_stand(model, 96.0 + 24.0 * i, RADIUS + 1.7)
		Ornaments.pillar(model, i in [1, 7])
	for i in range(0, 7, 2):
		_stand(model, 108.0 + 24.0 * i, RADIUS + 1.4)
		Ornaments.banner(model, Color("2560c8") if i % 4 == 0 else Color("c8402c"))
	for bearing: float in [24, 66, 132, 180, 228, 294, 336]:
		_stand(model, bearing, RADIUS + 1.5)
		Ornaments.brazier(model, 1.4 if absf(bearing - 180.0) < 90.0 else 0.85)
	Meadow.new(model, random).grow(RADIUS + 0.4)
	return model


static func _stand(model: Shapes, bearing: float, distance: float) -> void:
	var position := Vector3.BACK.rotated(Vector3.UP, deg_to_rad(bearing)) * distance
	model.place(position, Vector3.ONE, Vector3(0, bearing + 180.0, 0))
