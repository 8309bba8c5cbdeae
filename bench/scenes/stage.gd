@abstract
extends Node3D
## One scene of the benchmark, which can be played by any side.

## The floor comes after the baseline, whose counts it repeats.
enum Entrant { EMPTY, BASELINE, TANDEM, FLOOR }

## In a round.
var turns := 10
## At the start of each turn, while the scene is read anew.
var untimed_frames := 16
var timed_frames := 60

## False if the scene has no such side.
@abstract func set_up(side: Entrant) -> bool

@abstract func hits() -> int


## A count that neither a roll nor the engine can change, so the sides must agree on it exactly.
func exact_count() -> int:
	return 0
