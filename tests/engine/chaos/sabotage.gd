extends Node
## Causes one kind of fault in each frame of the chaos test, to show that its judge notices.

var _fault
var _hoard = []


class Forgetful:
	extends Node

	func save_state():
		return PackedByteArray()

	func load_state(_bytes):
		return false


func _init(fault):
	_fault = fault
	process_mode = PROCESS_MODE_ALWAYS


func _physics_process(_delta):
	call(_fault)


func engine_error():
	get_node("Nobody")


func busy_parent():
	var parent = Node.new()
	var child = Node.new()
	child.ready.connect(parent.remove_child.bind(child))
	parent.add_child(child)
	add_child(parent)


func script_error():
	_hoard[0].free()


func leak():
	_hoard.append(RefCounted.new())


func no_fight():
	get_parent().cast.clear()


func bad_save():
	var node = Forgetful.new()
	get_parent().cast.reload(node, node.save_state())
	node.free()


func early_exit():
	get_tree().quit()


func unseeded():
	get_parent().cast.note(Time.get_ticks_usec())
