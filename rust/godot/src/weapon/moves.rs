//! A move in the inspector.

use godot::classes::{PackedScene, ResourceLoader};
use godot::prelude::*;
use tandem_core::Node;
use tandem_core::melee::Move;

use super::TandemStatus;
use super::plain::{Field, plain_resource};
use crate::engine::{file_path, resource_exists};

/// Begins the name of a scene that was made in code, and so has no path.
const UNSAVED: &str = "instance://";

plain_resource! {
    /// One thing that a fighter does: a swing, a shot, a heal or a dodge. Put it in a `TandemWeapon`.
    ///
    /// Times within it are fractions of it, from 0 to 1. The weapon's `get_error` tells of any fault.
    TandemMove, Move::default_of;
    /// What links and `perform` call it. No two moves of a weapon share one.
    #[export]
    #[var(set)]
    id: GString,
    /// The clip, or the rig's role, that it plays. Empty, it plays a clip that is named like its
    /// `id`, or else the rig's `dodge`, or the attack for its place in the list.
    #[export]
    #[var(set)]
    clip: GString,
    /// How long it lasts where there is no clip.
    #[export(range = (0.05, 3.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    duration: f64,
    /// How fast it plays.
    #[export(range = (0.1, 4.0, 0.01, or_greater))]
    #[var(set)]
    speed: f64,
    /// A pause before its clip, which warns of it.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    wind_up: f64,
    /// How long after its start it cannot be used again.
    #[export(range = (0.0, 30.0, 0.05, or_greater, suffix = "s"))]
    #[var(set)]
    cooldown: f64,
    /// How far it turns towards the direction of its press. With 0 it does not face a lock-on
    /// either.
    #[export(range = (0.0, 180.0, 1.0, degrees))]
    #[var(set)]
    turn_degrees: f64,
    /// False for a move that hits nobody, such as a dodge.
    #[export_group(name = "Hit")]
    #[export]
    #[var(set)]
    hits: bool,
    /// It hits once at each of these times. Empty, it hits when the blade lands in its clip, or at
    /// 0.4 with no clip.
    #[export]
    #[var(set)]
    hit_times: PackedFloat64Array,
    /// For each hit, the time until which it goes on catching targets, or 0.
    #[export]
    #[var(set)]
    hit_ends: PackedFloat64Array,
    /// An `arc` in front, a `circle` round the attacker, or a `circle_at_target`.
    #[export]
    #[var(set, hint = ENUM, hint_string = "arc,circle,circle_at_target")]
    shape: GString,
    /// How far it reaches, to the edge of a target. With 0, as far as the weapon's `hit_h_dist`, or
    /// 30 m for a projectile.
    #[export(range = (0.0, 30.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    reach: f64,
    /// The whole width of the arc. A projectile or a circle at a target is aimed within it.
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[var(set)]
    arc_degrees: f64,
    /// The size of a circle.
    #[export(range = (0.1, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    radius: f64,
    /// How tall its shape is. The middle is 1 m above the feet.
    #[export(range = (0.1, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    height: f64,
    /// The most targets that one hit reaches, nearest first. With 0, all.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    max_targets: i64,
    /// How many times each target takes each hit.
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    hits_per_target: i64,
    /// Multiplies the attacker's attack, to give the damage or the healing.
    #[export_group(name = "Effect")]
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set)]
    damage_mult: f64,
    /// If true, it heals the attacker's own side, which is the group of the attacker's hurtbox.
    #[export]
    #[var(set)]
    heals: bool,
    /// What resistances are looked up by. Empty, a strong press carries the weapon's.
    #[export]
    #[var(set)]
    element: GString,
    /// Passed to the receiver with `element`.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    element_level: i64,
    /// The length of the push. Below 0 it pulls.
    #[export(range = (-10.0, 20.0, 0.1, or_greater, or_less))]
    #[var(set)]
    knockback: f64,
    /// The poise that it drains for each point of damage.
    #[export(range = (0.0, 10.0, 0.05, or_greater))]
    #[var(set)]
    poise_damage_mult: f64,
    /// What it leaves on each target that does not avoid or block it.
    #[export]
    #[var(set)]
    status: Option<Gd<TandemStatus>>,
    /// The id of the move that a light press queues.
    #[export_group(name = "Chain")]
    #[export]
    #[var(set)]
    next_light: GString,
    /// The id of the move that a strong press queues.
    #[export]
    #[var(set)]
    next_strong: GString,
    /// When a press begins to queue. An earlier one fumbles, unless the combo's `early_press` says
    /// otherwise.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    chain_start: f64,
    /// When a press no longer queues.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    chain_end: f64,
    /// When a queued move takes over, and `perform` may. With nothing queued, it plays to its end.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    cancel_at: f64,
    /// If true, `perform` starts it at any moment of another move, as a dodge should.
    #[export]
    #[var(set)]
    interrupts: bool,
    /// How far it carries its fighter forwards; below 0, backwards. One that hits stops at a
    /// target's edge.
    #[export_group(name = "Motion")]
    #[export(range = (-5.0, 10.0, 0.05, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    lunge: f64,
    /// When the lunge starts.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    lunge_from: f64,
    /// When the lunge ends.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    lunge_to: f64,
    /// When its fighter starts to dodge every hit.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    invulnerable_from: f64,
    /// When its fighter stops dodging. If this equals `invulnerable_from`, it never does.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    invulnerable_to: f64,
    /// Above 0, each hit fires a projectile at this speed, in place of its shape.
    #[export_group(name = "Projectile", prefix = "projectile_")]
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(set)]
    projectile_speed: f64,
    /// Its look, which flies with +Z forward. If the root has an `impact` method, that is called at
    /// the end, and must free it. Unset, it is a small ball.
    #[export]
    #[var(set)]
    projectile_scene: Option<Gd<PackedScene>>,
    /// The size of the ball that it hits with.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    projectile_radius: f64,
    /// How many bodies it goes through before the one that stops it.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    projectile_pierces: i64,
    /// How fast it turns towards its target.
    #[export(range = (0.0, 720.0, 1.0, or_greater, suffix = "°/s"))]
    #[var(set)]
    projectile_homing: f64,
    /// Above 0, it also hits everyone within this distance of where it ends.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    projectile_burst: f64,
    /// How often a companion or an enemy chooses it, against its other moves. With 0, never.
    #[export_group(name = "Choice")]
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[var(set)]
    weight: f64,
    /// It is not chosen against a target that is nearer than this.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    min_range: f64,
    /// It is chosen only while its fighter has at least this share of health.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    min_health: f64,
    /// It is chosen only while its fighter has at most this share of health, as in a boss's last phase.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    max_health: f64,
}

/// The core knows a scene by a name, which it can save.
impl Field for Option<Gd<PackedScene>> {
    fn to_node(&self) -> Node {
        let name = |scene: &Gd<PackedScene>| match scene.get_path().to_string() {
            path if path.is_empty() => format!("{UNSAVED}{}", scene.instance_id()),
            path => path,
        };
        self.as_ref().map(name).unwrap_or_default().into()
    }

    fn from_node(node: Option<Node>) -> Self {
        scene_named(&GString::from_node(node).to_string())
    }
}

/// The scene that a move names, if there is one.
pub fn scene_named(name: &str) -> Option<Gd<PackedScene>> {
    if let Some(id) = name.strip_prefix(UNSAVED) {
        return Gd::try_from_instance_id(InstanceId::try_from_i64(id.parse().ok()?)?).ok();
    }
    let (mut loader, path) =
        (ResourceLoader::singleton(), file_path(Some(name).filter(|it| !it.is_empty())?));
    // Only the cache knows a scene that is built into another.
    let found = loader
        .get_cached_ref(&path)
        .or_else(|| resource_exists(&path).then(|| loader.load(&path))?);
    found?.try_cast().ok()
}
