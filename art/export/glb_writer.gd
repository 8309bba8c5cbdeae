extends RefCounted
## Saves a scene as binary glTF.

const GlbPacker := preload("res://export/glb_packer.gd")


static func write(scene: Node3D, path: String) -> Error:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	var error := document.append_from_scene(scene, state)
	if error != OK:
		return error
	var glb := document.generate_buffer(state)
	if glb.is_empty():
		return ERR_CANT_CREATE
	var packed := GlbPacker.new().pack(glb)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(packed) else ERR_FILE_CANT_WRITE
