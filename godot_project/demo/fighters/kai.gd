class_name ArenaKai
extends TandemCompanion3D
## Following and fighting need no script. This adds only speech, during which Kai holds back.

const SMALL_TALK: Array[String] = [
	"I go for whoever you're facing.",
	"Don't mash. Wait for the swing.",
	"Brutes don't flinch. Step away!",
]

var _chats := 0

@onready var _speech: Label3D = $Speech
@onready var _speech_timer: Timer = $SpeechTimer


func _ready() -> void:
	_speech_timer.timeout.connect(_fall_silent)


func say(line: String) -> void:
	speaking = true
	_speech.text = line
	_speech_timer.start()


func chat() -> void:
	say(SMALL_TALK[_chats % SMALL_TALK.size()])
	_chats += 1


func _fall_silent() -> void:
	speaking = false
	_speech.text = ""
