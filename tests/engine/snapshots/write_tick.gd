extends SceneTree
## Renews volley.replay.bin, the signals that follow volley.1.bin, after a change of the rules.
## volley.1.bin itself was written by version 0.1.0, and never changes.

const Volley = preload("res://support/volley.gd")


func _initialize():
	var fight = Volley.new()
	fight.load_state(
		FileAccess.open("res://snapshots/volley.1.bin", FileAccess.READ).get_var().state
	)
	fight.play(90)
	FileAccess.open("res://snapshots/volley.replay.bin", FileAccess.WRITE).store_var(fight.heard)
	fight.free()
	quit()
