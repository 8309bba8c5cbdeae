class_name FieldSplat
extends Sprite3D
## The damage of one hit, on a disc: red, or blue for none.

const HURT := Color("d42a20")
const HARMLESS := Color("2f62d8")
## In metres on the screen, so that hits that land together can all be read.
const PLACES: Array[Vector2] = [
	Vector2.ZERO, Vector2(-0.45, 0.4), Vector2(0.45, 0.4), Vector2(0, -0.55)
]

var _place := Vector2.ZERO

@onready var _number: Label3D = $Number


func show_damage(amount: int) -> void:
	_number.text = str(amount)
	modulate = HURT if amount > 0 else HARMLESS
	_place = _free_place()
	offset = _place / pixel_size
	_number.offset = _place / _number.pixel_size
	var life := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	life.tween_property(self, "scale", Vector3.ONE, 0.2).from(Vector3.ONE * 0.3)
	life.tween_callback(queue_free).set_delay(0.9)


func _free_place() -> Vector2:
	var free_places: Array[Vector2] = PLACES.duplicate()
	for sibling in get_parent().get_children():
		if sibling is FieldSplat and sibling != self:
			free_places.erase((sibling as FieldSplat)._place)
	return free_places[0] if free_places else Vector2.ZERO
