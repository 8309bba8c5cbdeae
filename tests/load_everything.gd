extends SceneTree
## Loads every script, scene and resource of the project that it is run in. Faults show in the log.


func _initialize() -> void:
	print(
		(
			"ok  %d files load in %s"
			% [_load_under("res://"), ProjectSettings.globalize_path("res://")]
		)
	)
	quit()


func _load_under(folder: String) -> int:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return 0
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn", "tres", "gdshader"]:
			count += int(load(folder.path_join(file)) != null)
	for inner in DirAccess.get_directories_at(folder):
		count += _load_under(folder.path_join(inner))
	return count
