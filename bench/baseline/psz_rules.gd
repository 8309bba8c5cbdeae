extends RefCounted
## The functions that PSZ calls with Dictionaries and Arrays of nodes.


static func select_target(
	candidates: Array, leader: Vector3, own: Vector3, preferred: int = -1
) -> int:
	var nearest := -1
	var least := INF
	for index in candidates.size():
		var candidate: Dictionary = candidates[index]
		if not candidate.get("alive", false):
			continue
		var place: Vector3 = candidate.get("pos", Vector3.ZERO)
		if Vector2(place.x - leader.x, place.z - leader.z).length() > 12.0:
			continue
		if index == preferred:
			return index
		var distance := Vector2(place.x - own.x, place.z - own.z).length()
		if distance < least:
			least = distance
			nearest = index
	return nearest


static func compute_attack(attack: int, accuracy: int, config: Dictionary) -> Dictionary:
	var multiplier: float = config.get("damage_mult", [1.0])[0]
	return {
		"damage": maxi(1, int(attack * multiplier * 0.7)),
		"knockback": config.get("knockback", [3.0])[0],
		"hits": config.get("hits_per_step", [1])[0],
		"accuracy": accuracy,
		"max_targets": config.get("max_targets", 1),
	}


static func scan_enemies(enemies: Array, origin: Vector3, yaw: float, config: Dictionary) -> Array:
	var behind: float = config.get("hit_v_dist", 0.5)
	var reach: float = config.get("hit_h_dist", 2.4) + behind
	var half_angle := deg_to_rad(config.get("hit_h_angle_deg", 30.0))
	var slope := deg_to_rad(config.get("hit_v_angle_deg", 40.0))
	var forward := Vector2(sin(yaw), cos(yaw))
	var passers: Array[Array] = []
	for enemy: Node3D in enemies:
		if not enemy.get("is_alive"):
			continue
		var size := _size_of(enemy)
		var offset := enemy.global_position - origin
		var flat := Vector2(offset.x, offset.z) + forward * behind
		var distance := flat.length()
		if distance <= reach + size.x and absf(forward.angle_to(flat)) <= half_angle:
			if atan2(absf(offset.y + size.y / 2.0), distance) <= slope:
				passers.append([distance, enemy])
	passers.sort_custom(func(a: Array, b: Array) -> bool: return a[0] < b[0])
	return passers.map(func(passer: Array) -> Node3D: return passer[1])


static func _size_of(enemy: Node3D) -> Vector2:
	var data: Object = enemy.get("enemy_data")
	var size := Vector2(0.5, 1.5)
	if data:
		size = Vector2(data.get("collision_radius"), data.get("collision_height"))
	if "target_radius" in enemy:
		size.x = maxf(size.x, enemy.get("target_radius"))
	if "target_height" in enemy:
		size.y = maxf(size.y, enemy.get("target_height"))
	return size
