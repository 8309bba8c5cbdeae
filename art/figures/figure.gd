extends RefCounted
## Puts a body, its skeleton and its clips together as a scene.

const Body := preload("res://figures/body.gd")
const Clips := preload("res://motion/clips.gd")


static func assemble(body: Body) -> Node3D:
	body.build()
	var scene := Node3D.new()
	var skeleton := body.rig.to_skeleton()
	scene.add_child(skeleton)
	var mesh := body.to_instance()
	skeleton.add_child(mesh)
	mesh.skeleton = ^".."
	mesh.skin = skeleton.create_skin_from_rest_transforms()
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	var clips := Clips.library(body.rig, body.telegraphed_attack_seconds)
	if body.fights_at_range:
		Clips.add_volleys(clips, body.rig)
	player.add_animation_library(&"", clips)
	scene.add_child(player)
	return scene
