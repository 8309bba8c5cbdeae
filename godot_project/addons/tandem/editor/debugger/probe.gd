extends Node
## The debugger's end in the running game. Until the tab asks for something, it does nothing at all.

const Drawing := preload("drawing.gd")
const Recorder := preload("recorder.gd")

var _recorder: Recorder
var _is_drawing := false


func _enter_tree() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	EngineDebugger.register_message_capture("tandem", _on_message)
	EngineDebugger.send_message("tandem:ready", [])


func _exit_tree() -> void:
	EngineDebugger.unregister_message_capture("tandem")


func _on_message(message: String, wishes: Array) -> bool:
	if message != "wishes":
		return false
	# A message can come in the middle of any script, with a fighter in the middle of its step.
	_serve.bindv(wishes).call_deferred()
	return true


func _serve(records: bool, draws: bool) -> void:
	if _recorder:
		_recorder.free()
	_recorder = Recorder.new() if records else null
	if _recorder:
		add_child(_recorder)
	_is_drawing = draws
	get_tree().call_group(Drawing.GROUP, "free")

	if get_tree().node_added.is_connected(_meet):
		get_tree().node_added.disconnect(_meet)
	if records or draws:
		get_tree().node_added.connect(_meet)
		for node in get_tree().root.find_children("*", "", true, false):
			_meet(node)


func _meet(node: Node) -> void:
	if _recorder:
		_recorder.listen_to(node)
	if _is_drawing and node.has_method("_get_outlines"):
		add_child(Drawing.new(node as Node3D))
