@abstract
extends "res://modelling/shapes.gd"
## The anatomy that all figures share. Each `on_*` method picks the bones and the units for the
## shapes that follow, so that one set of numbers fits any proportions.

const Rig := preload("res://figures/rig.gd")

const INK := Color("2a1c28")
const IVORY := Color("f6eed8")
const GOLD := Color("f2b93c")
const LEATHER := Color("74462a")
const STEEL := Color("b4c0d0")
## The plane of the face, in head units.
const FACE := 0.46

var rig := Rig.new()
## Enemies set this to get slow attacks that can be read and dodged.
var telegraphed_attack_seconds := 0.0
## If true, it also gets the clips for a bow and for a spell.
var fights_at_range := false

@abstract func build() -> void


## The torso spans -1 to 1 across and 0 (hips) to 1 (neck) upwards.
func on_torso(side := 1.0) -> void:
	bind_across(Rig.index("spine"), Rig.index("hips"), rig.joint("spine").y, 0.25 * rig.torso.y)
	place(rig.joint("hips"), rig.torso * Vector3(side, 1, 1))


## Torso units, on the two bones that flutter.
func on_cape(side := 1.0) -> void:
	on_torso(side)
	bind_across(Rig.index("cape"), Rig.index("cape_tip"), rig.joint("cape_tip").y, 0.1)


## The head spans -0.5 to 0.5 across and 0 (chin) to 1 (crown) upwards.
func on_head(side := 1.0) -> void:
	bind(Rig.index("head"))
	place(rig.joint("head"), rig.head * Vector3(side, 1, 1))


## An arm has radius 1 and runs from 0 (shoulder) down to -1 (middle of the fist).
func on_arm(suffix: String) -> void:
	_on_limb("upper_arm" + suffix, "forearm" + suffix, rig.arm, rig.arm_radius)


## A leg has radius 1 and runs from 0 (hip) down to -1 (ankle).
func on_leg(suffix: String) -> void:
	_on_limb("thigh" + suffix, "shin" + suffix, rig.leg, rig.leg_radius)


func add_head(skin: Color, jaw := 0.34) -> void:
	on_head()
	loft(
		[
			Vector4(0, jaw, 0.3, 0.07),
			Vector4(0.14, maxf(0.47, jaw + 0.08), FACE, 0),
			Vector4(0.72, 0.5, FACE, 0),
			Vector4(0.96, 0.33, 0.3, 0),
		],
		skin
	)


## One eye and its brow, on the side last given to `on_head`. A positive `frown` looks fierce.
func add_eye(radii: Vector2, white: Color, iris: Color, brow: Color, frown: float) -> void:
	var centre := Vector3(0.185, 0.43, FACE + 0.008)
	disc(centre, radii, white)
	disc(centre + Vector3(-0.015, 0, 0.008), radii * Vector2(0.68, 0.82), iris)
	disc(centre + Vector3(-0.015, 0, 0.016), radii * Vector2(0.38, 0.55), INK, 6)
	disc(centre + Vector3(0.01, radii.y * 0.35, 0.024), Vector2.ONE * radii.x * 0.25, IVORY, 4)
	var top := centre.y + radii.y
	tube([Vector4(0.06, top - frown, FACE, 0.04), Vector4(0.32, top + frown, FACE, 0.03)], brow)


func add_arm(suffix: String, sleeve: Color, forearm: Color, fist: Color) -> void:
	on_arm(suffix)
	lathe(
		[Vector2(-0.9, 0.8), Vector2(-0.62, 1), Vector2(-0.5, 0.9), Vector2(-0.3, 0.85)], forearm, 6
	)
	lathe([Vector2(-0.4, 1.15), Vector2(0, 1.25), Vector2(0.13, 0.6)], sleeve, 6)
	bind(Rig.index("hand" + suffix))
	place(rig.joint("hand" + suffix), Vector3(Rig.SIDES[suffix], 1, 1) * rig.arm_radius)
	ball(Vector3.ZERO, Vector3(1.15, 1.15, 1.25), fist)
	tube([Vector4(-0.5, 0.5, 0.6, 0.55), Vector4(-0.75, -0.35, 1.25, 0.4)], fist)


func add_cuff(suffix: String, color: Color) -> void:
	on_arm(suffix)
	lathe([Vector2(-0.87, 1.0), Vector2(-0.66, 1.4)], color, 6)


## A dome over the shoulder. The arm's radius stays the unit, on all axes, for any trimmings.
func add_pauldron(suffix: String, color: Color) -> void:
	bind(Rig.index("upper_arm" + suffix))
	var size := Vector3(Rig.SIDES[suffix], 1, 1) * rig.arm_radius
	place(rig.joint("upper_arm" + suffix), size, Vector3(0, 0, -22 * Rig.SIDES[suffix]))
	lathe([Vector2(-0.4, 1.75), Vector2(0.6, 1.55), Vector2(1.25, 0.7)], color, 6)


func add_leg(suffix: String, thigh: Color, shin: Color, foot: Color) -> void:
	on_leg(suffix)
	lathe(
		[Vector2(-0.68, 0.8), Vector2(-0.5, 0.95), Vector2(-0.3, 1.12), Vector2(0.08, 1)], thigh, 6
	)
	lathe([Vector2(-1.03, 0.8), Vector2(-0.74, 0.95), Vector2(-0.62, 1.22)], shin, 6)
	bind(Rig.index("foot" + suffix))
	place(rig.joint("foot" + suffix), Vector3(rig.leg_radius, rig.ankle, rig.leg_radius))
	loft([Vector4(-1, 1, 1.65, 0.6), Vector4(-0.3, 1, 1.6, 0.6), Vector4(0.35, 0.7, 0.8, 0)], foot)


func add_belt(girth: float, color: Color, buckle: Color) -> void:
	on_torso()
	loft([Vector4(0.14, girth, girth, 0), Vector4(0.29, girth, girth, 0)], color)
	block(Vector3(0, 0.11, girth), Vector3(0.5, 0.21, 0.2), 0.03, buckle)


func _on_limb(upper: String, lower: String, length: float, radius: float) -> void:
	bind_across(Rig.index(upper), Rig.index(lower), rig.joint(lower).y, 0.12 * length)
	place(rig.joint(upper), Vector3(radius * Rig.SIDES[upper.right(2)], length, radius))
