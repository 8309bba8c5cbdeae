extends CharacterBody3D
## The game's own state machine, which the web build keeps: it jumps to an enemy and hits it.

var companion_id := ""
var _has_hit := false


func _physics_process(_delta: float) -> void:
	var player = get_tree().get_first_node_in_group("player")
	for enemy in get_tree().get_nodes_in_group("enemies"):
		if enemy.is_alive and CompanionCombat.within_leash(enemy.position, player.position):
			position = enemy.position + Vector3.FORWARD
			enemy.hurtbox.take_hit(1, Vector3.ZERO)
			if not _has_hit:
				print("[sanity] companion-combat: first hit %s dmg=1" % enemy.name)
			_has_hit = true
			return
