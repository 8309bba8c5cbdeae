class_name ConeTargeting
## PSZ's hit cone, answered by Tandem. Copy it over scripts/3d/combat/cone_targeting.gd.


static func distance_in_cone(
	origin: Vector3,
	yaw: float,
	h_dist: float,
	v_dist: float,
	half_angle_deg: float,
	v_angle_deg: float,
	target_pos: Vector3,
	target_radius: float
) -> float:
	return TandemRules.distance_in_cone(
		origin, yaw, h_dist, v_dist, half_angle_deg, v_angle_deg, target_pos, target_radius
	)


static func in_cone(
	origin: Vector3,
	yaw: float,
	h_dist: float,
	v_dist: float,
	half_angle_deg: float,
	v_angle_deg: float,
	target_pos: Vector3,
	target_radius: float
) -> bool:
	return TandemRules.in_cone(
		origin, yaw, h_dist, v_dist, half_angle_deg, v_angle_deg, target_pos, target_radius
	)


static func scan_enemies(enemies: Array, origin: Vector3, yaw: float, config: Dictionary) -> Array:
	return TandemRules.scan_enemies(enemies, origin, yaw, config)
