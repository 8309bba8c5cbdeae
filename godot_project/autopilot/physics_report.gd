extends RefCounted
## Prints which physics engine runs, for `cargo xtask` to check.


## Call it in a physics frame. The class of the space's state shows the real engine, whatever the
## settings ask for.
static func print_for(viewport: Viewport) -> void:
	var engine := viewport.find_world_3d().direct_space_state.get_class()
	var setting := "physics/3d/run_on_separate_thread"
	var has_thread: bool = ProjectSettings.get_setting_with_override(setting)
	print("physics: %s, own thread: %s" % [engine, has_thread])
