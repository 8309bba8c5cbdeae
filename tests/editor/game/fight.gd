extends Node3D
## A fight for the debugger to watch. It says through a file how much the probe is doing.

const REPORT = "res://probe_work.txt"


func _ready():
	$Ogre.name = "[b]Ogre"
	$World.add_player("hero", Vector3(21.5, 0, 0.5))
	while true:
		await get_tree().create_timer(0.3).timeout
		$Player/Combo.interrupt()
		for press in 3:
			$Player/Combo.press()
		$World.set_health("hero", 10)
		$World.request_attack("hero", "imp")
		$World.request_attack("hero", "nobody")
		var drawings = get_tree().get_node_count_in_group("_tandem_drawings")
		var work = [drawings, $Player/Combo.has_connections("_press_judged")]
		FileAccess.open(REPORT, FileAccess.WRITE).store_string(str(work))
