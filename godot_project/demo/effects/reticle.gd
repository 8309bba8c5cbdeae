extends MultiMeshInstance3D
## Three arrows circle each enemy that the player's swing would hit.

const ARROWS := 3

@export var player: ArenaPlayer

var _spin := 0.0


func _process(delta: float) -> void:
	_spin += 2.5 * delta
	var shown := 0
	for enemy: ArenaEnemy in player.combo.get_reticle_targets():
		for arrow in mini(ARROWS, multimesh.instance_count - shown):
			var outwards := Vector3.BACK.rotated(Vector3.UP, _spin + arrow * TAU / ARROWS)
			var feet := enemy.get_global_transform_interpolated().origin
			var place := feet + outwards * (enemy.hurtbox.radius + 0.45) + Vector3.UP * 0.06
			var pointing_in := Basis(Vector3.UP.cross(outwards), -outwards, Vector3.UP)
			multimesh.set_instance_transform(shown, Transform3D(pointing_in, place))
			shown += 1
	multimesh.visible_instance_count = shown
