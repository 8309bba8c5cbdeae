extends SceneTree
## Writes the file that is named after --: a skirmish in mid-swing, and what was heard after it.
## A file is written once, for a new format version, and kept for ever.

const Skirmish = preload("res://support/skirmish.gd")


func _initialize():
	await physics_frame
	var fight = Skirmish.new()
	root.add_child(fight)
	fight.play(60)
	while fight.combo.get_fraction() < 0.6 or fight.combo.get_fraction() > 0.8:
		fight.play(1)
	var saved = fight.save()
	fight.heard = []
	fight.play(600)
	saved.heard = fight.heard
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_var(saved)
	quit()
