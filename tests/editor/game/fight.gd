extends Node3D
## A fight for the debugger to watch. It tells the tests what it sees through files.


func _ready():
	$Ogre.name = "[b]Ogre"
	$World.add_player("hero", Vector3(21.5, 0, 0.5))
	var health = TandemHealth.new()
	health.invulnerable = true
	$Player.add_child(health)
	_add_goblin()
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


## Far from the rest, it stands and hates.
func _add_goblin():
	var victim = Node3D.new()
	var hurtbox = TandemHurtbox3D.new()
	var goblin = TandemEnemy3D.new()
	hurtbox.group = "party"
	victim.add_child(hurtbox)
	goblin.driven = true
	for pair in [[victim, "Victim"], [goblin, "Goblin"]]:
		pair[0].name = pair[1]
		pair[0].position.x = -50
		add_child(pair[0])
	goblin.add_threat(victim, 1000)


func _tell(path, value):
	FileAccess.open(path, FileAccess.WRITE).store_string(str(value))
