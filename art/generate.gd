extends SceneTree
## Writes every model and sound of the demo. See README.md.

const ErrorCounter := preload("res://export/error_counter.gd")
const GlbWriter := preload("res://export/glb_writer.gd")
const Figure := preload("res://figures/figure.gd")
const Hero := preload("res://figures/hero.gd")
const Kai := preload("res://figures/kai.gd")
const Sarisa := preload("res://figures/sarisa.gd")
const Dorn := preload("res://figures/dorn.gd")
const Goblin := preload("res://figures/goblin.gd")
const GoblinArcher := preload("res://figures/goblin_archer.gd")
const GoblinMage := preload("res://figures/goblin_mage.gd")
const Brute := preload("res://figures/brute.gd")
const Weapons := preload("res://props/weapons.gd")
const RangedWeapons := preload("res://props/ranged_weapons.gd")
const Field := preload("res://scenery/field.gd")
const House := preload("res://scenery/house.gd")
const Arena := preload("res://scenery/arena.gd")
const Masonry := preload("res://scenery/masonry.gd")
const Sounds := preload("res://sounds.gd")

const OUTPUT_FOLDER := "../godot_project/demo/models"
## The addon refers to nothing outside itself, so it has copies.
const STARTER_FOLDER := "../godot_project/addons/tandem/starter/parts"
const STARTER_MODELS: Array[String] = [
	"hero", "kai", "dorn", "sarisa", "goblin", "saber", "sword", "bow", "staff", "club"
]


func _initialize() -> void:
	# A script error abandons this function, so the exit code starts out as a failure.
	quit(1)
	var errors := ErrorCounter.new()
	OS.add_logger(errors)
	var models: Dictionary[String, Node3D] = {
		"hero": Figure.assemble(Hero.new()),
		"kai": Figure.assemble(Kai.new()),
		"sarisa": Figure.assemble(Sarisa.new()),
		"dorn": Figure.assemble(Dorn.new()),
		"goblin": Figure.assemble(Goblin.new()),
		"goblin_archer": Figure.assemble(GoblinArcher.new()),
		"goblin_mage": Figure.assemble(GoblinMage.new()),
		"brute": Figure.assemble(Brute.new()),
		"saber": Weapons.saber().to_scene(),
		"sword": Weapons.sword().to_scene(),
		"daggers": Weapons.dagger().to_scene(),
		"spear": Weapons.spear().to_scene(),
		"gun_blade": Weapons.gun_blade().to_scene(),
		"club": Weapons.club().to_scene(),
		"bow": RangedWeapons.bow().to_scene(),
		"arrow": RangedWeapons.arrow().to_scene(),
		"staff": RangedWeapons.staff().to_scene(),
		"field": Field.new().clearing().to_scene(),
		"field_collider": Field.new().collider(),
		"house_top": House.top().to_scene(),
		"door": House.door().to_scene(),
		"rock": Field.new().rock().to_scene(),
		"arena": Arena.build().to_scene(),
		"wall": Masonry.wall().to_scene(),
	}
	var folder := ProjectSettings.globalize_path("res://").path_join(OUTPUT_FOLDER).simplify_path()
	DirAccess.make_dir_recursive_absolute(folder)
	var failures := 0
	for title in models:
		var path := folder.path_join(title + ".glb")
		models[title].name = title.to_pascal_case()
		var error := GlbWriter.write(models[title], path)
		models[title].free()
		if error == OK and title in STARTER_MODELS:
			var starter := ProjectSettings.globalize_path("res://").path_join(STARTER_FOLDER)
			error = DirAccess.copy_absolute(path, starter.path_join(path.get_file()))
		if error != OK:
			printerr("Cannot write %s: %s" % [path, error_string(error)])
			failures += 1
	failures += Sounds.write_all(folder.path_join("../dungeon/sounds").simplify_path())
	OS.remove_logger(errors)
	quit(1 if failures > 0 or errors.count > 0 else 0)
