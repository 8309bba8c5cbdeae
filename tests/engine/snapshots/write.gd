extends SceneTree
## Renews skirmish.replay.bin, the signals that follow skirmish.1.bin, after a change of the rules.
## skirmish.1.bin itself was written by version 0.1.0, and never changes.

const Skirmish = preload("res://support/skirmish.gd")


func _initialize():
	await physics_frame
	var fight = Skirmish.new()
	root.add_child(fight)
	fight.restore(FileAccess.open("res://snapshots/skirmish.1.bin", FileAccess.READ).get_var())
	fight.play(600)
	FileAccess.open("res://snapshots/skirmish.replay.bin", FileAccess.WRITE).store_var(fight.heard)
	quit()
