extends Node3D
## The saber's three-step combo.

signal step_started(step: int)
signal fumbled
signal hit_landed(target: Node3D, damage: int)
signal ended

enum Chain { OPEN, FUMBLED, QUEUED }

const Targets := preload("res://baseline/targets.gd")

const SWING_TIME := 0.5
const JUST_START := 0.45
const DAMAGE: Array[float] = [10.0, 10.0, 13.0]
const KNOCKBACK: Array[float] = [3.0, 3.0, 6.0]
const DAMAGING_FRAC: Array[float] = [0.4, 0.4, 0.45]

var _step := 0
var _fraction := 0.0
var _chain := Chain.OPEN


func press() -> void:
	if _step == 0:
		_start(1)
	elif _step < DAMAGE.size() and _chain == Chain.OPEN:
		_chain = Chain.QUEUED if _fraction >= JUST_START else Chain.FUMBLED
		if _chain == Chain.FUMBLED:
			fumbled.emit()


func _physics_process(delta: float) -> void:
	if _step == 0:
		return
	var before := _fraction
	_fraction += delta / SWING_TIME + 1e-9
	if before < DAMAGING_FRAC[_step - 1] and _fraction >= DAMAGING_FRAC[_step - 1]:
		var damage := maxi(1, int(DAMAGE[_step - 1] * randf_range(0.9, 1.1)))
		var enemy := Targets.strike(self, damage, KNOCKBACK[_step - 1], 100)
		if enemy:
			hit_landed.emit(enemy, damage)
	if _fraction >= 1.0 and _chain == Chain.QUEUED:
		_start(_step + 1)
	elif _fraction >= 1.0:
		_step = 0
		ended.emit()


func _start(step: int) -> void:
	_step = step
	_fraction = 0.0
	_chain = Chain.OPEN
	step_started.emit(step)
