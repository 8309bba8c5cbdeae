class_name ArenaEnemy
extends ArenaFighter
## Walks up to the player and swings. Its combo targets the group "player", so Kai is never hit.

@export var swings_strong := false
@export var rest_time := 1.1

var player: ArenaPlayer
## It stands its ground while the player is further off than this.
var notice_range := INF

var _rest_left := 0.5


func _ready() -> void:
	super()
	combo.ended.connect(func() -> void: _rest_left = rest_time * randf_range(0.7, 1.4))
	health.died.connect(_sink)
	create_tween().tween_property($Model, "scale", Vector3.ONE, 0.3).from(Vector3.ONE * 0.1)


func _physics_process(delta: float) -> void:
	var offset := offset_to(player)
	var has_noticed := (
		player.health.is_alive() and position.distance_to(player.position) < notice_range
	)
	var is_hunting := can_act() and combo.get_step() == 0 and has_noticed
	var in_reach := offset.length() < combo.weapon.hit_h_dist and not _is_walled_off()
	walk(_around_walls(offset) if is_hunting and not in_reach else Vector3.ZERO, delta)
	if is_hunting and in_reach:
		turn_towards(offset, TURN_RATE * delta)
		_rest_left -= delta
		if _rest_left <= 0.0:
			combo.press(swings_strong)


func _is_walled_off() -> bool:
	var ray := PhysicsRayQueryParameters3D.create(
		position + Vector3.UP, player.position + Vector3.UP, 1
	)
	return not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func _around_walls(offset: Vector3) -> Vector3:
	if not is_on_wall() or get_wall_normal().dot(offset) >= 0.0:
		return offset.normalized()
	var along := get_wall_normal().cross(Vector3.UP)
	# It keeps to the way that it is already facing, or it would dither at the wall's middle.
	return (along if along.dot(basis.z) >= 0.0 else -along) - get_wall_normal() * 0.2


func _sink() -> void:
	var sinking := create_tween()
	sinking.tween_property($Model, "position:y", -1.0, 0.6).set_delay(1.4)
	sinking.tween_callback(queue_free)
