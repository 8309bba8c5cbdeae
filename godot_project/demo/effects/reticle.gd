extends MultiMeshInstance3D
## Three arrows circle each enemy that the player's swing would hit.

const ARROWS := 3

@export var player: ArenaPlayer

var _spin := 0.0


func _process(delta: float) -> void:
	_spin += 2.5 * delta
	var facing_camera := get_viewport().get_camera_3d().global_basis
	var shown := 0
	for enemy: ArenaEnemy in player.combo.get_reticle_targets():
		var feet := enemy.get_global_transform_interpolated().origin
		var centre := feet + Vector3.UP * enemy.hurtbox.height / 2.0
		for arrow in mini(ARROWS, multimesh.instance_count - shown):
			var turned := facing_camera * Basis(Vector3.BACK, _spin + arrow * TAU / ARROWS)
			var place := centre - turned.y * (enemy.hurtbox.radius + 0.35)
			multimesh.set_instance_transform(shown, Transform3D(turned, place))
			shown += 1
	multimesh.visible_instance_count = shown
