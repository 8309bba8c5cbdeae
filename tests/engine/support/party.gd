extends "res://support/fight.gd"
## A suite with fighters who can all be hurt.

const CLIPS = {wait = 1.0, walk = 1.0, run = 0.6, atk1 = 0.5, windup = 0.4, hurt = 0.3, die = 0.5}


func floor_under():
	return box(Vector3(0, -0.5, 0), Vector3(60, 1, 60))


func hero_at(place):
	var hero = player()
	hero.position = place
	return _mortal(hero, "party", 0.4)


## With an empty preset, it has no tactics.
func ally_at(place, preset = "", properties = {}):
	var tactics = with(TandemTactics.new(), {preset = preset}) if preset else null
	var own = properties.merged({position = place, tactics = tactics, attack = 30})
	return add(_mortal(with(TandemCompanion3D.new(), own), "party", 0.4))


func goblin_at(place, properties = {}, radius = 0.4):
	var goblin = with(TandemEnemy3D.new(), properties.merged({position = place}))
	return add(_mortal(goblin, "enemies", radius))


func health_of(body):
	return body.get_node("Health")


func is_hurt(body):
	return health_of(body).health < health_of(body).max_health


func _mortal(body, group, radius):
	add(TandemHurtbox3D.new(), {group = group, radius = radius, height = radius * 3.5}, body)
	var health = {name = "Health", max_health = 1000, can_evade = false, takes_criticals = false}
	add(TandemHealth.new(), health, body)
	return body
