class_name CompanionCombat
## The game's own, which the web build keeps. It is only as exact as the autopilot needs.

const LEASH_RADIUS: float = 12.0


static func within_leash(pos: Vector3, player_pos: Vector3) -> bool:
	return pos.distance_to(player_pos) <= LEASH_RADIUS
