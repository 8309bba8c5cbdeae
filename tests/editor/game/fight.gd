extends Node3D
## A fight for the debugger to watch. It tells the tests what it sees through files.


func _ready():
	$Ogre.name = "[b]Ogre"
	$World.add_player("hero", Vector3(21.5, 0, 0.5))
	var health = TandemHealth.new()
	health.invulnerable = true
	$Player.add_child(health)
	while true:
		health.take_hit(7)
		await get_tree().create_timer(0.3).timeout
		$Player/Combo.interrupt()
		for press in 3:
			$Player/Combo.press()
		$World.set_health("hero", 10)
		$World.request_attack("hero", "imp")
		$World.request_attack("hero", "nobody")
		var drawings = get_tree().get_node_count_in_group("_tandem_drawings")
		var work = [drawings, $Player/Combo.has_connections("_press_judged")]
		_tell("res://probe_work.txt", work)
		_tell("res://reach.txt", $Player/Combo.weapon.hit_h_dist)


func _tell(path, value):
	FileAccess.open(path, FileAccess.WRITE).store_string(str(value))
