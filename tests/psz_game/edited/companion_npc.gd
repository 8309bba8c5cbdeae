extends "res://scripts/tandem/companion.gd"
## What is left of the game's companion after the move: its model and its speech bubble.

const MODEL = "res://assets/npcs/npc.glb"

var bubble := Label3D.new()


func _ready() -> void:
	var model = load(MODEL).instantiate() if ResourceLoader.exists(MODEL) else MeshInstance3D.new()
	add_child(model)
	add_child(bubble)
	bubble.hide()
	speech_finished.connect(bubble.hide)


func _physics_process(_delta: float) -> void:
	if speech_time_left > 0.0:
		bubble.modulate.a = minf(speech_time_left / 0.5, 1.0)


func show_speech(text: String, speaker: String = "", duration: float = 4.0) -> void:
	bubble.text = text
	bubble.show()
	super(text, speaker, duration)
