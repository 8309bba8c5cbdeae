extends SceneTree
## Runs the demo with the one fault that is named after --, to show that the autopilot notices.

var _arena: Arena


func _initialize() -> void:
	var sabotage := OS.get_cmdline_user_args()[0]
	var path := (
		"res://demo/arena.tscn" if sabotage == "normal_play" else "res://autopilot/autopilot.tscn"
	)
	var scene: PackedScene = load(path)
	root.add_child(scene.instantiate())
	_arena = root.find_child("Arena", true, false)
	await process_frame
	call("_" + sabotage)


func _normal_play() -> void:
	await _arena.kai.hit_landed
	print("Kai landed a hit")
	_run_in_place()
	await create_timer(3.0).timeout
	quit()


func _run_in_place() -> void:
	var clips: AnimationPlayer = _arena.kai.get_node("Model/AnimationPlayer")
	process_frame.connect(clips.play.bind("run"))


## Kai gains on his target all the time, and too slowly ever to reach it.
func _endless_chase() -> void:
	var leader := Node3D.new()
	var quarry := Node3D.new()
	var hurtbox := TandemHurtbox3D.new()
	hurtbox.group = &"quarry"
	quarry.add_child(hurtbox)
	leader.add_child(quarry)
	root.add_child(leader)
	quarry.position.z = 10.0
	leader.position = Vector3(0, 0, 100)
	_arena.kai.position = leader.position
	_arena.kai.leader = leader
	_arena.kai.target_group = &"quarry"
	var waves: Timer = _arena.get_node("WaveTimer")
	waves.stop()
	await _arena.kai.state_changed
	physics_frame.connect(leader.translate.bind(Vector3.BACK * 6.95 / 60.0))


func _no_fumble() -> void:
	_arena.player.combo.early_press = TandemCombo3D.EARLY_PRESS_IGNORE


func _no_chain() -> void:
	_arena.player.combo.step_queued.connect(_arena.player.combo.interrupt.unbind(2))


func _idle_companion() -> void:
	_arena.kai.dismiss()
	_arena.player.combo.attack = 5000


func _engine_error() -> void:
	root.get_node("Nobody")


func _early_exit() -> void:
	await _arena.kai.hit_landed
	quit()


func _bad_exit_code() -> void:
	await _arena.kai.hit_landed
	quit(3)


func _crash() -> void:
	OS.kill(OS.get_process_id())


func _hang() -> void:
	OS.delay_msec(600000)
