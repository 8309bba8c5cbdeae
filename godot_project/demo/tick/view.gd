class_name FieldView
extends Node3D
## Shows a world to one hero's player, and turns their clicks into orders. It changes nothing.

signal ordered(verb: String, argument: Variant)

const ROCK := preload("res://demo/models/rock.glb")
## How near a fighter's middle line a click must pass, in metres.
const PICK_RADIUS := 0.45
const DOOR_BOX := AABB(Vector3(0, 0, -0.1), Vector3(1, 1.9, 0.2))
const DOOR_OPEN := -1.9

@export var world: FieldWorld
@export var hero_id: String

var _mouse := Vector2.ZERO
var _has_clicked := false

@onready var _camera: Camera3D = $Camera
@onready var _cursor: Node3D = $Cursor
@onready var _mark: Node3D = $TargetMark
@onready var _house_top: Node3D = $HouseTop
@onready var _door: Node3D = $Door


func _ready() -> void:
	for area in FieldWorld.ROCKS:
		for x in range(area.position.x, area.end.x):
			for z in range(area.position.y, area.end.y):
				var rock: Node3D = ROCK.instantiate()
				rock.position = Vector3(x + 0.5, 0, z + 0.5)
				rock.rotation.y = x + 2.0 * z
				add_child(rock)


func _process(delta: float) -> void:
	var angle := 0.0 if world.is_wall(FieldWorld.DOOR) else DOOR_OPEN
	_door.rotation.y = move_toward(_door.rotation.y, angle, 6.0 * delta)
	_house_top.visible = not world.is_indoors(hero_id)
	var target := world.get_body(str(world.get_combat_data(hero_id).get("target_id", "")))
	_mark.visible = target != null
	if target:
		_mark.position = target.get_global_transform_interpolated().origin + Vector3.UP * 0.05


## Rays may be cast only here if physics has a thread of its own.
func _physics_process(_delta: float) -> void:
	var eye := _camera.project_ray_origin(_mouse)
	var ray := _camera.project_ray_normal(_mouse)
	var level := eye + ray * eye.y / maxf(-ray.y, 0.01)
	var spot: Vector3 = _ground(eye, level + ray).get("position", level)
	var mob := _mob_between(eye, spot)
	_show_cursor(world.get_position(mob) if mob else spot)
	if not _has_clicked:
		return
	_has_clicked = false
	if mob:
		ordered.emit("attack", mob)
	elif DOOR_BOX.intersects_segment(_door.to_local(eye), _door.to_local(spot)) != null:
		ordered.emit("door", null)
	else:
		ordered.emit("walk", spot)


func _unhandled_input(event: InputEvent) -> void:
	var pointing := event as InputEventMouse
	if pointing:
		_mouse = pointing.position
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_has_clicked = true


func _ground(from: Vector3, to: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, world.ground_mask)
	return get_world_3d().direct_space_state.intersect_ray(query)


func _show_cursor(spot: Vector3) -> void:
	var middle := Vector3(floorf(spot.x) + 0.5, spot.y, floorf(spot.z) + 0.5)
	var ground := _ground(middle + Vector3.UP, middle + Vector3.DOWN)
	var normal: Vector3 = ground.get("normal", Vector3.UP)
	_cursor.position = ground.get("position", middle) + normal * 0.04
	_cursor.quaternion = Quaternion(Vector3.UP, normal)
	_cursor.visible = world.is_walkable(Vector2i(floori(spot.x), floori(spot.z)))


func _mob_between(eye: Vector3, spot: Vector3) -> String:
	var nearest := ""
	var least_gap := PICK_RADIUS
	for id in world.get_ids():
		var body := world.get_body(id)
		if body and world.is_mob(id) and world.is_alive(id):
			var ends := Geometry3D.get_closest_points_between_segments(
				eye, spot, body.global_position, body.global_position + Vector3.UP * 1.2
			)
			if ends[0].distance_to(ends[1]) < least_gap:
				least_gap = ends[0].distance_to(ends[1])
				nearest = id
	return nearest
