@tool
extends EditorDebuggerPlugin
## Gives each running game a Tandem tab, and carries messages between the tab and the game's probe.

const Tab := preload("tab.gd")

var _tabs: Dictionary[int, Tab] = {}


func _setup_session(id: int) -> void:
	var tab := Tab.new()
	_tabs[id] = tab
	tab.wishes_changed.connect(_send_wishes.bind(id))
	get_session(id).started.connect(tab.clear)
	get_session(id).add_session_tab(tab)


func _has_capture(prefix: String) -> bool:
	return prefix == "tandem"


func _capture(message: String, data: Array, id: int) -> bool:
	match message:
		"tandem:ready":
			_send_wishes(id)
		"tandem:report":
			var report: Dictionary = data[0]
			_tabs[id].show_report(report)
		_:
			return false
	return true


func _send_wishes(id: int) -> void:
	if get_session(id).is_active():
		get_session(id).send_message("tandem:wishes", _tabs[id].get_wishes())
