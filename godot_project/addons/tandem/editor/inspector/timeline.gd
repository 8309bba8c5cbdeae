@tool
extends VBoxContainer
## A weapon's steps, each as long as the clip that its wielder plays for it. A weapon with moves
## shows their graph, and the track of the one that is selected there.

const MoveGraph := preload("move_graph.gd")
const StepTrack := preload("step_track.gd")

const GRAPH_HEIGHT := 220.0

var _weapon: TandemWeapon
var _graph: MoveGraph
var _tracks := VBoxContainer.new()


func _init(weapon: TandemWeapon) -> void:
	_weapon = weapon
	_graph = MoveGraph.new(weapon)
	_graph.custom_minimum_size.y = GRAPH_HEIGHT * EditorInterface.get_editor_scale()
	_graph.step_selected.connect(refresh)
	var enlarge := Button.new()
	enlarge.text = "Enlarge"
	enlarge.pressed.connect(_enlarge_graph)
	_graph.get_menu_hbox().add_child(enlarge)
	add_child(_graph)
	add_child(_tracks)
	weapon.changed.connect(refresh, CONNECT_DEFERRED)


func refresh() -> void:
	_graph.visible = _weapon._has_moves()
	if _graph.visible:
		_graph.refresh()
	var steps := (
		[_graph.get_step()] if _graph.visible else range(1, _weapon._get_steps().size() + 1)
	)
	while _tracks.get_child_count() > steps.size():
		_tracks.get_child(-1).free()
	for index in steps.size():
		if index == _tracks.get_child_count():
			_tracks.add_child(StepTrack.new(_weapon, index + 1))
		var track := _tracks.get_child(index) as StepTrack
		track.step = steps[index]
		track.refresh()


## The same graph moves into a window, and back when that closes.
func _enlarge_graph() -> void:
	if _graph.get_parent() != self:
		return
	var window := AcceptDialog.new()
	window.title = "Moves"
	add_child(window)
	_graph.reparent(window, false)
	window.popup_centered_ratio(0.7)
	await window.visibility_changed
	_graph.reparent(self, false)
	move_child(_graph, 0)
	window.queue_free()
