extends Node
## Does what games do, at random frames and from inside Tandem's own signals. After --: the seed
## and the number of frames. Whoever runs it reads the log for panics.

const Cast = preload("res://chaos/cast.gd")
const Mischief = preload("res://chaos/mischief.gd")

const ROUNDS = 10
const SCENE_FRAMES = 500
## Over the second half of the run. Allocators keep a little.
const MOST_GROWTH = 4_000_000

var _cast = Cast.new(self)
var _mischief = Mischief.new(_cast)


func _ready():
	var arguments = OS.get_cmdline_user_args()
	seed(arguments[0].to_int())
	_cast.on_signal = _mischief.maybe_act.bind(0.04)
	var tallies = []
	for each_round in ROUNDS:
		await _play(arguments[1].to_int() / ROUNDS)
		await _clear()
		tallies.append([Performance.get_monitor(Performance.OBJECT_COUNT), _memory()])
		print("chaos: %d objects, %d bytes" % tallies[-1])
	var halfway = tallies[ROUNDS / 2 - 1]
	if tallies[-1][0] > halfway[0] or tallies[-1][1] > halfway[1] + MOST_GROWTH:
		print("FAIL: objects or memory grew")
	if _cast.hits < arguments[1].to_int() / 200:
		print("FAIL: there was hardly a fight")
	print("chaos: done, with %d hits and %d acts" % [_cast.hits, _mischief.count])
	_cast.on_signal = Callable()
	get_tree().quit()


func _play(frames):
	var last = Engine.get_physics_frames() + frames
	while Engine.get_physics_frames() < last:
		if Engine.get_physics_frames() % SCENE_FRAMES == 0:
			_cast.change_scene()
			_mischief.calm_down()
		_cast.play()
		_mischief.maybe_act(0.15)
		await get_tree().physics_frame


func _clear():
	_cast.clear()
	_mischief.calm_down()
	TandemHeldWeapon3D.clear_cache()
	for frame in 30:
		await get_tree().process_frame


## Godot's own counter does not see Rust's heap.
func _memory():
	var status = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return (
		status.get_line().split(" ")[1].to_int() * 4096 if status else OS.get_static_memory_usage()
	)
