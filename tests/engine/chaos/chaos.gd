extends Node
## Does what games do, at random frames and from inside Tandem's own signals. After --: a seed, the
## number of frames and optionally a method of sabotage.gd, or else "sweep". Whoever runs it reads
## the log for errors.

const Cast = preload("res://chaos/cast.gd")
const Mischief = preload("res://chaos/mischief.gd")
const PhysicsReport = preload("res://support/physics_report.gd")
const Sabotage = preload("res://chaos/sabotage.gd")
const Sweep = preload("res://chaos/sweep.gd")

## It is kept loaded, since a load on a thread would end in a different frame in each run.
const STICK = preload("res://support/stick.tscn")

const ROUNDS = 10
const SCENE_FRAMES = 250
## Over the second half of the run. Allocators keep a little.
const MOST_GROWTH = 4_000_000
const MOST_FRAMES_PER_HIT = 200

var cast = Cast.new(self)
var mischief = Mischief.new(cast)


func _ready():
	await get_tree().physics_frame
	PhysicsReport.print_for(get_viewport())
	var arguments = OS.get_cmdline_user_args()
	seed(arguments[0].to_int())
	if arguments[0] == "sweep":
		var count = await Sweep.new(cast).run()
		await _clear()
		print("chaos: done, with %d values" % count)
	else:
		if arguments.size() > 2:
			add_child(Sabotage.new(arguments[2]))
		await _play_rounds(arguments[1].to_int())
		var summary = [cast.hits, mischief.count, cast.checksum]
		print("chaos: done, with %d hits, %d acts and the checksum %x" % summary)
	get_tree().quit()


func _play_rounds(frames):
	cast.on_signal = mischief.maybe_act.bind(0.04)
	var tallies = []
	for each_round in ROUNDS:
		await _play(frames / ROUNDS)
		await _clear()
		tallies.append([Performance.get_monitor(Performance.OBJECT_COUNT), _memory()])
		print("chaos: %d objects, %d bytes" % tallies[-1])
	cast.on_signal = Callable()
	var halfway = tallies[ROUNDS / 2 - 1]
	if tallies[-1][0] > halfway[0] or tallies[-1][1] > halfway[1] + MOST_GROWTH:
		print("FAIL: objects or memory grew")
	if cast.hits < frames / MOST_FRAMES_PER_HIT:
		print("FAIL: there was hardly a fight")


func _play(frames):
	for frame in frames:
		if frame % SCENE_FRAMES == SCENE_FRAMES - 1:
			cast.change_scene()
			mischief.calm_down()
		cast.play()
		mischief.maybe_act(0.15)
		await get_tree().physics_frame


func _clear():
	cast.clear()
	mischief.calm_down()
	TandemHeldWeapon3D.clear_cache()
	# Projectiles outlive their shooters by up to 30 s.
	Engine.time_scale = 60.0
	for frame in 40:
		await get_tree().physics_frame
	mischief.calm_down()


## Godot's own counter does not see Rust's heap.
func _memory():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return (
		status.get_line().split(" ")[1].to_int() * 4096 if status else OS.get_static_memory_usage()
	)
