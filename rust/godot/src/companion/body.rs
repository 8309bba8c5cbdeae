//! Moving a companion's CharacterBody3D as the core planned.

use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{CapsuleShape3D, CharacterBody3D};
use godot::prelude::*;
use tandem_core::companion::{Motion, Plan, teleport_spots};
use tandem_core::{Vec3, planar_distance};

use super::footing::Footing;
use crate::engine::{NodeRef, to_core, to_godot};
use crate::tuning;

/// A walk that ends this near its mark got there.
const ARRIVED: f64 = 0.05;
/// Of the speed of a fall.
const SLIP: f32 = 0.2;
/// A resting body this close to the leader's height has no need to look for a floor.
const LEVEL_WITH_LEADER: f32 = 0.01;

/// What is known of a body between steps.
#[derive(Clone, Copy, Default)]
pub struct Legs {
    /// The height of its lowest point above its origin.
    sole: f32,
    /// Where it was last left, if it had settled there.
    resting_at: Option<Vector3>,
    has_velocity: bool,
}

/// One step's circumstances.
pub struct Going {
    pub delta: f64,
    pub leader: NodeRef<Node3D>,
    pub leader_position: Vec3,
    pub step_height: f32,
    pub from: Vec3,
}

pub fn set_defaults(body: &mut CharacterBody3D) {
    body.set_collision_layer(0);
    // A game that disables processing to call `advance` itself still needs the body in its space.
    body.set_disable_mode(DisableMode::KEEP_ACTIVE);
}

impl Legs {
    /// Gives the default capsule to a body that has no shape.
    pub fn of(body: &mut Gd<CharacterBody3D>) -> Self {
        if body.get_shape_owners().is_empty() {
            add_capsule(body);
            return Self::default();
        }
        let owners = body.get_shape_owners();
        let lowest_points = owners.as_slice().iter().filter_map(|&owner| {
            let owner = owner as u32;
            let is_used =
                !body.is_shape_owner_disabled(owner) && body.shape_owner_get_shape_count(owner) > 0;
            let outline =
                is_used.then(|| body.shape_owner_get_shape(owner, 0)?.get_debug_mesh())??;
            let placed = Transform3D::new(body.get_basis(), Vector3::ZERO)
                * body.shape_owner_get_transform(owner);
            Some((placed * outline.get_aabb()).position.y)
        });
        Self { sole: lowest_points.reduce(f32::min).unwrap_or(0.0), ..Self::default() }
    }

    /// Its next step looks for the floor, wherever it stands.
    pub fn forget_rest(&mut self) {
        self.resting_at = None;
    }

    /// Returns where the body came to, and leaves `velocity` at what it did, for games that read it.
    pub fn carry_out(
        mut self,
        body: &mut Gd<CharacterBody3D>,
        plan: Plan,
        going: &Going,
    ) -> (Self, Vec3) {
        let from = to_godot(going.from);
        let is_level = (from.y - plan.height_without_floor).abs() < LEVEL_WITH_LEADER;
        if plan.motion == Motion::Stay && is_level && self.resting_at == Some(from) {
            if std::mem::take(&mut self.has_velocity) {
                body.set_velocity(Vector3::ZERO);
            }
            return (self, to_core(from));
        }
        let to = match Footing::of(body, self.sole, going.step_height, going.leader) {
            Some(footing) => on_foot(&footing, from, plan, going),
            None => in_the_void(from, plan),
        };
        self.resting_at = (to == from).then_some(to);
        self.has_velocity = true;
        let velocity = (to - from) / going.delta as f32;
        body.set_velocity(if plan.motion.is_travel() { velocity } else { Vector3::ZERO });
        if to == from || !to.is_finite() {
            return (self, to_core(from));
        }
        body.set_global_position(to);
        if matches!(plan.motion, Motion::Teleport(_)) && body.is_instance_valid() {
            body.reset_physics_interpolation();
        }
        (self, to_core(to))
    }
}

fn add_capsule(body: &mut Gd<CharacterBody3D>) {
    let rules = &tuning().companion.body;
    let mut capsule = CapsuleShape3D::new_gd();
    capsule.set_radius(rules.radius as f32);
    capsule.set_height(rules.height as f32);
    let itself = body.clone();
    let owner = body.create_shape_owner(&itself);
    body.shape_owner_add_shape(owner, &capsule);
    body.shape_owner_set_transform(
        owner,
        Transform3D::IDENTITY.translated(Vector3::UP * rules.height as f32 / 2.0),
    );
}

fn on_foot(footing: &Footing, from: Vector3, plan: Plan, going: &Going) -> Vector3 {
    let goal = to_godot(plan.goal);
    let fall = (tuning().companion.body.fall_speed * going.delta) as f32;
    let (to, is_settled) = match plan.motion {
        Motion::Stay => (from, false),
        Motion::Place(to) => (to_godot(to), false),
        Motion::Blend(to) => footing.walk(from, to_godot(to) - from, goal, false),
        Motion::Slide(offset) => Some(footing.walk(from, to_godot(offset), goal, true))
            .filter(|&(to, _)| plan.may_end_at(going.from, to_core(to)))
            .unwrap_or((from, false)),
        Motion::Teleport(wanted) => return landing(footing, going.leader_position, wanted),
    };
    if is_settled {
        return to;
    }
    let is_on_trail = matches!(plan.motion, Motion::Place(_));
    let to = (!is_on_trail).then(|| footing.slip(to, fall * SLIP)).flatten().unwrap_or(to);
    match footing.rest(to, from.y.min(goal.y)) {
        // Down a slope or a step it keeps its feet; off a ledge it falls.
        Some(rest) if rest < from.y.min(to.y) - going.step_height => {
            Vector3 { y: rest.max(from.y.min(to.y) - fall), ..to }
        }
        rest => Vector3 { y: rest.unwrap_or(plan.height_without_floor), ..to },
    }
}

/// The first spot that it could walk to from the leader, else the furthest that it gets.
fn landing(footing: &Footing, leader: Vec3, wanted: Vec3) -> Vector3 {
    let settled = |at: Vector3| Vector3 { y: footing.rest(at, at.y).unwrap_or(at.y), ..at };
    let start = settled(footing.standing_on(to_godot(leader)));
    let mut best = start;
    for spot in teleport_spots(leader, wanted) {
        let (reached, _) = footing.walk(start, to_godot(spot) - start, start, false);
        if planar_distance(to_core(reached), spot) < ARRIVED {
            return settled(reached);
        }
        if start.distance_to(reached) > start.distance_to(best) {
            best = reached;
        }
    }
    settled(best)
}

/// For a body that is in no physics space.
fn in_the_void(from: Vector3, plan: Plan) -> Vector3 {
    let to = match plan.motion {
        Motion::Stay => from,
        Motion::Place(to) | Motion::Blend(to) | Motion::Teleport(to) => to_godot(to),
        Motion::Slide(offset) => from + to_godot(offset),
    };
    Vector3 { y: plan.height_without_floor, ..to }
}
