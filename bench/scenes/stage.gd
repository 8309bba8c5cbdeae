@abstract
extends Node3D
## One scene of the benchmark, which can be played by any side.

## The floor comes after the baseline, whose counts it repeats.
enum Entrant { EMPTY, BASELINE, TANDEM, FLOOR }

## How many to time in a round.
var frames := 600

## False if the scene has no such side.
@abstract func set_up(side: Entrant) -> bool

@abstract func hits() -> int
