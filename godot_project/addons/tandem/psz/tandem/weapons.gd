extends RefCounted
## Makes a TandemWeapon from the figures in the game's CombatManager.


## What the game does not state comes from Tandem's weapon of the same type. `renames`
## gives Tandem's names for keys that the game calls something else.
static func of_type(weapon_type: int, renames: Dictionary = {}) -> TandemWeapon:
	var built_in := TandemRules.get_weapon_type_config(weapon_type)
	var config: Dictionary = CombatManager.get_weapon_type_config(weapon_type)
	var steps: int = config.get("combo_steps", built_in.combo_steps)
	var weapon := TandemWeapon.new()
	var figures := {}
	for games_key: String in config:
		var key: String = renames.get(games_key, games_key)
		# The game's rows also hold keys for its other systems, which a weapon would refuse.
		if key in built_in or key in weapon:
			var figure: Variant = config[games_key]
			figures[key] = figure.slice(0, steps) if figure is Array else figure
	var just_start := _just_start(weapon_type, steps)
	if just_start:
		figures["just_start"] = just_start
	weapon.preset = built_in.name
	weapon.overrides = figures
	return weapon


static func _just_start(weapon_type: int, steps: int) -> Array[float]:
	var thresholds: Array[float] = []
	for from_step: int in range(1, steps):
		var timing: Dictionary = CombatManager.get_combo_timing(weapon_type, from_step)
		if timing.is_empty():
			break
		thresholds.append(timing.just_start)
	return thresholds
