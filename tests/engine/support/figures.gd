extends RefCounted
## Small rigged models and clips, as an importer would leave them.

const BONES = ["Hips", "Spine", "RightHand", "LeftHand"]
const USUAL = {wait = 1.0, walk = 1.0, run = 0.6, atk1 = 1.0, atk2 = 0.8, atk3 = 0.6, hurt = 0.3}


## Over its length, the spine rises from 0 to 1.
static func clip(length, skeleton_path = "Armature/Skeleton3D", spine = "Spine"):
	var animation = Animation.new()
	animation.length = length
	var track = animation.add_track(Animation.TYPE_POSITION_3D)
	animation.track_set_path(track, "%s:%s" % [skeleton_path, spine])
	animation.position_track_insert_key(track, 0.0, Vector3.ZERO)
	animation.position_track_insert_key(track, length, Vector3.UP)
	return animation


static func library(lengths, skeleton_path = "Armature/Skeleton3D"):
	var clips = AnimationLibrary.new()
	for name in lengths:
		clips.add_animation(name, clip(lengths[name], skeleton_path))
	return clips


## Model/Armature/Skeleton3D and, unless `lengths` is null, Model/AnimationPlayer.
static func model(lengths = USUAL, bones = BONES, armature_name = "Armature"):
	var root = Node3D.new()
	root.name = "Model"
	var armature = _child(root, root, Node3D.new(), armature_name)
	var skeleton = _child(root, armature, Skeleton3D.new(), "Skeleton3D")
	for bone in bones:
		skeleton.set_bone_parent(skeleton.add_bone(bone), -1 if bone == bones[0] else 0)
	if lengths != null:
		var player = _child(root, root, AnimationPlayer.new(), "AnimationPlayer")
		player.add_animation_library("", library(lengths, armature_name + "/Skeleton3D"))
	return root


## A model file whose tracks name a skeleton of its own.
static func pack(lengths, title = ""):
	var scene = PackedScene.new()
	var root = model(lengths, BONES, "PackRig")
	scene.pack(root)
	scene.resource_name = title
	root.free()
	return scene


## How far through its clip a model is posed, from 0 to 1.
static func progress(posed):
	return posed.get_node("Armature/Skeleton3D").get_bone_pose_position(1).y


static func _child(root, parent, node, name):
	node.name = name
	parent.add_child(node)
	node.owner = root
	return node
