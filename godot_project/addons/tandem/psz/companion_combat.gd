class_name CompanionCombat
## PSZ's companion rules, answered by Tandem. Copy it over scripts/3d/elements/companion_combat.gd.
##
## The constants repeat Tandem's built-in data for the callers that read them. Editing one here
## changes no rule.

const LEASH_RADIUS: float = 12.0
const ENGAGE_REACH_FRAC: float = 0.8
const ATTACK_COOLDOWN: float = 1.2
const COMBAT_SCAN_INTERVAL: float = 0.25
const COMPANION_DAMAGE_SCALE: float = 0.7
const ENGAGE_NO_PROGRESS_TIME: float = 8.0
const COMBAT_STUCK_TIME: float = 60.0
const FALLBACK_SWING_TIME: float = 0.5
const IDLE_EPS: float = 0.15
const RUN_ENTER: float = 4.0
const RUN_EXIT: float = 3.0
## Everyone else has a saber.
const COMPANION_WEAPON_TYPES: Dictionary = {"kai": 7, "sarisa": 2, "dorn": 1, "elio": 1, "fern": 2}


static func select_target(
	candidates: Array, player_pos: Vector3, companion_pos: Vector3, preferred_idx: int = -1
) -> int:
	return TandemRules.select_target(candidates, player_pos, companion_pos, preferred_idx)


static func within_leash(pos: Vector3, player_pos: Vector3) -> bool:
	return TandemRules.within_leash(pos, player_pos)


static func compute_attack(attack: int, accuracy: int, config: Dictionary) -> Dictionary:
	return TandemRules.compute_attack(attack, accuracy, config)


static func swing_crossed_damaging_frac(
	prev: float, elapsed: float, length: float, frac: float
) -> bool:
	return TandemRules.swing_crossed_damaging_frac(prev, elapsed, length, frac)


static func locomotion_clip(
	intent_moving: bool, planar_speed: float, current_clip: String = ""
) -> String:
	return TandemRules.locomotion_clip(intent_moving, planar_speed, current_clip)


static func weapon_type_for(companion_id: String) -> int:
	return TandemRules.weapon_type_for(companion_id)


static func follow_speed(dist: float, ring: float, ramp: float, cap: float) -> float:
	return TandemRules.follow_speed(dist, ring, ramp, cap)
