@tool
extends "res://runner.gd"
## Runs the suites inside the editor, once that has opened the project.


func _start():
	await create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	await create_timer(1.0).timeout


## The editor keeps nodes out of the tree, for undo and for other tabs.
func _count_orphans():
	return 0
