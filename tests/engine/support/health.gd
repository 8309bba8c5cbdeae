class_name Health
extends RefCounted
## A game's own class, with the name that games give it.

var points = 3
