@tool
extends RefCounted
## Finding Tandem's nodes in the scene that is being edited.


static func tandem_nodes() -> Array[Node]:
	var nodes: Array[Node] = []
	var root := EditorInterface.get_edited_scene_root()
	if root == null:
		return nodes
	for type in ClassDB.get_inheriters_from_class("Node"):
		if type.begins_with("Tandem"):
			if root.is_class(type):
				nodes.append(root)
			nodes.append_array(root.find_children("*", type, true, false))
	return nodes


## A fighter that swings this weapon, the selected one for choice. Null for none.
static func wielder_of(weapon: TandemWeapon) -> Node3D:
	for node: Node in EditorInterface.get_selection().get_selected_nodes() + tandem_nodes():
		if node.has_method("_get_swing") and node.get("weapon") == weapon:
			return node as Node3D
	return null
