class_name WeaponComboConfig
extends Resource

@export var just_start := PackedFloat32Array([0.55, 0.55])
