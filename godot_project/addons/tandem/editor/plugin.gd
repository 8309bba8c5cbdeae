@tool
extends EditorPlugin
## Tandem's gizmos, inspector panels and debugger tab. The library starts it.

const Debugger := preload("debugger/sessions.gd")
const Gizmos := preload("gizmos.gd")
const Inspector := preload("inspector/panels.gd")
const Scene := preload("scene.gd")

const REFRESH_PAUSE := 0.1

var _gizmos := Gizmos.new()
var _inspector := Inspector.new()
var _debugger := Debugger.new()
var _is_stale := true
var _data_revision := 0


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmos)
	add_inspector_plugin(_inspector)
	add_debugger_plugin(_debugger)
	# Nodes that were there first, as after a rebuild, have to ask for their gizmos again.
	for node in Scene.tandem_nodes():
		if node is Node3D:
			(node as Node3D).clear_gizmos()

	get_undo_redo().history_changed.connect(_mark_stale)
	get_undo_redo().version_changed.connect(_mark_stale)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_mark_stale)
	var timer := Timer.new()
	timer.timeout.connect(_refresh)
	add_child(timer)
	timer.start(REFRESH_PAUSE)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_inspector_plugin(_inspector)
	remove_debugger_plugin(_debugger)


func _mark_stale() -> void:
	_is_stale = true


## A warning or a cone depends on other nodes, on resources and on files, so any edit may change it.
func _refresh() -> void:
	if not _is_stale and _data_revision == TandemData._get_revision():
		return
	_is_stale = false
	_data_revision = TandemData._get_revision()
	for node in Scene.tandem_nodes():
		node.update_configuration_warnings()
		if node is Node3D:
			(node as Node3D).update_gizmos()
	_inspector.refresh()
