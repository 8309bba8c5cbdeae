class_name FieldView
extends Node3D
## Shows a world to one hero's player, and turns their clicks into orders. It changes nothing.

signal ordered(verb: String, argument: Variant)

const ROCK := preload("res://demo/models/rock.glb")
const SPLAT := preload("res://demo/tick/splat.tscn")
## How near a fighter's middle line a click must pass, in metres.
const PICK_RADIUS := 0.45

@export var world: FieldWorld
@export var hero_id: String

var _mouse := Vector2.ZERO

@onready var _camera: Camera3D = $Camera
@onready var _cursor: Node3D = $Cursor
@onready var _mark: Node3D = $TargetMark


func _ready() -> void:
	world.damaged.connect(_show_splat)
	for x in range(world.bounds.position.x, world.bounds.end.x):
		for z in range(world.bounds.position.y, world.bounds.end.y):
			if not world.is_walkable(Vector2i(x, z)):
				var rock: Node3D = ROCK.instantiate()
				rock.position = Vector3(x + 0.5, 0, z + 0.5)
				rock.rotation.y = x + 2.0 * z
				add_child(rock)


func _process(_delta: float) -> void:
	var mob := _mob_at(_mouse)
	var spot := world.get_position(mob) if mob else _ground_at(_mouse)
	_cursor.position = Vector3(floorf(spot.x) + 0.5, 0.01, floorf(spot.z) + 0.5)
	_cursor.visible = world.is_walkable(Vector2i(floori(spot.x), floori(spot.z)))
	var target := world.get_body(str(world.get_combat_data(hero_id).get("target_id", "")))
	_mark.visible = target != null
	if target:
		_mark.position = target.get_global_transform_interpolated().origin


func _unhandled_input(event: InputEvent) -> void:
	var pointing := event as InputEventMouse
	if pointing:
		_mouse = pointing.position
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var mob := _mob_at(_mouse)
		if mob:
			ordered.emit("attack", mob)
		else:
			ordered.emit("walk", _ground_at(_mouse))


func _ground_at(point: Vector2) -> Vector3:
	var eye := _camera.project_ray_origin(point)
	var ray := _camera.project_ray_normal(point)
	return eye + ray * eye.y / maxf(-ray.y, 0.01)


func _mob_at(point: Vector2) -> String:
	var nearest := ""
	var least_gap := PICK_RADIUS
	for id in world.get_ids():
		var body := world.get_body(id)
		if body and world.is_mob(id) and world.is_alive(id):
			var ends := Geometry3D.get_closest_points_between_segments(
				_camera.global_position,
				_ground_at(point),
				body.global_position,
				body.global_position + Vector3.UP * 1.2
			)
			if ends[0].distance_to(ends[1]) < least_gap:
				least_gap = ends[0].distance_to(ends[1])
				nearest = id
	return nearest


func _show_splat(id: String, _attacker_id: String, amount: int, _cause: String) -> void:
	var body := world.get_body(id)
	if body:
		var splat: FieldSplat = SPLAT.instantiate()
		splat.position.y = 0.8
		body.add_child(splat)
		splat.show_damage(amount)
