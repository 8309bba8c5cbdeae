extends SceneTree
## As write.gd, for a tick world with projectiles in flight.

const Volley = preload("res://support/volley.gd")


func _initialize():
	var fight = Volley.new()
	fight.populate()
	fight.play(30)
	fight.heard = []
	while not fight.heard.any(func(event): return event[-1] == "projectile_launched"):
		fight.play(1)
	fight.play(1)
	var saved = {state = fight.save_state()}
	fight.heard = []
	fight.play(90)
	saved.heard = fight.heard
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_var(saved)
	fight.free()
	quit()
