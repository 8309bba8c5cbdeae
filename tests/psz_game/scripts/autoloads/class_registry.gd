extends Node


class ClassData:
	var base_attack

	func get_stats_at_level(level: int) -> Dictionary:
		return {attack = base_attack + 2 * level, accuracy = 150 + level}


const BASE_ATTACKS = {humar = 50, hunewearl = 30}


func get_class_data(class_id: String):
	if class_id not in BASE_ATTACKS:
		return null
	var data = ClassData.new()
	data.base_attack = BASE_ATTACKS[class_id]
	return data
