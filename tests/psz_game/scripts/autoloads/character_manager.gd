extends Node

var active = {level = 20, weapon_type = 0}


func get_active_character():
	return active
