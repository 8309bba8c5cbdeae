extends "res://runner.gd"
## Runs tests that are faulty on purpose, to show that the runner fails them.


func _init():
	_folder = "res://sabotage/suites"
