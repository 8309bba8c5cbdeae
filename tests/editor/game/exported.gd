extends Node
## Says whether what is in tandem_data/ has come with the game. No scene refers to any of it.


func _ready():
	var maul = TandemWeapon.new()
	maul.preset = "maul"
	var found = [maul.hit_h_dist, maul.just_start[0], TandemRules.weapon_type_for("bran")]
	var world = TandemTickWorld.new()
	add_child(world)
	found += ["imp", "rat"].map(world.get_display_name)
	if found == [5.0, 0.2, 40, "Imp", "Rat"] and OS.has_feature("template"):
		print("the game uses its own data")
	else:
		push_error("found %s" % [found])
	get_tree().quit()
