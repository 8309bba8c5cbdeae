@tool
extends RefCounted
## The colour of each outline, in gizmos and in the game.

const OUTLINES: Dictionary[String, Color] = {
	"cone": Color(1.0, 0.65, 0.15),
	"swing": Color(1.0, 0.2, 0.2),
	"reach": Color(1.0, 0.95, 0.4),
	"notice": Color(1.0, 0.45, 0.35),
	"leash": Color(0.35, 0.7, 1.0),
	"trail": Color(0.4, 1.0, 0.6),
	"route": Color(1.0, 1.0, 1.0),
	"hurtbox": Color(1.0, 0.4, 0.8),
}
