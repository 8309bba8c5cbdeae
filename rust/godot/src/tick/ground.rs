//! The height of the level's ground, from rays.

use godot::classes::{
    BoxShape3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, RigidBody3D,
};
use godot::prelude::*;

use crate::engine::{NodeRef, Scenery, lineage, space_of};

/// The most that the ground may rise within one tile. Whatever is higher is a roof.
const CLIMB: f32 = 1.5;
/// How far above and below a fighter the ground is looked for.
const REACH: f32 = 500.0;
/// Heights that differ by less are the same, so that a level floor moves nobody.
const TOLERANCE: f32 = 0.002;
/// A ray gives up after passing through so many fighters and loose objects.
const MOST_PASSED: usize = 8;

/// To be used before any game code runs.
pub struct Ground {
    scenery: Scenery,
    space: Gd<PhysicsDirectSpaceState3D>,
    layers: u32,
}

impl Ground {
    pub fn around(node: &Node, layers: u32) -> Option<Self> {
        let viewport = (layers != 0 && node.is_inside_tree()).then(|| node.get_viewport())??;
        let space = space_of(&viewport.find_world_3d()?)?;
        Some(Self {
            scenery: Scenery::new(space.clone(), NodeRef::default(), layers),
            space,
            layers,
        })
    }

    /// Whether there may be ground under any point of `area`. One query spares a crowd its rays.
    pub fn is_near(&self, area: Aabb) -> bool {
        let (mut shape, mut query) =
            (BoxShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
        shape.set_size(area.size + Vector3::new(1.0, 2.0 * REACH, 1.0));
        query.set_shape(&shape);
        query.set_transform(Transform3D::IDENTITY.translated(area.center()));
        query.set_collision_mask(self.layers);
        !self.space.clone().intersect_shape_ex(&query).max_results(1).done().is_empty()
    }

    /// For a fighter that has come from ground at the height of `point`, a tile away at most.
    pub fn under_walker(&self, point: Vector3) -> Option<f32> {
        self.cast(point, CLIMB, -REACH).or_else(|| self.cast(point, REACH, CLIMB))
    }

    /// For a fighter that has stepped to `point` and still has its old height. It climbs a slope or a
    /// ledge that is too steep to be seen from below, rather than walk into it.
    pub fn after_step(&self, from: Vector3, point: Vector3) -> Option<f32> {
        let top = self.cast(point, REACH, -REACH)?;
        if top - point.y <= CLIMB {
            return Some(top);
        }
        let up = Vector3::UP * CLIMB;
        let side =
            self.scenery.ray(Vector3 { y: point.y, ..from } + up, point + up, NodeRef::default());
        match side.is_some_and(|side| side.owner.is_none_or(is_ground)) {
            true => self.under_newcomer(point),
            false => self.under_walker(point),
        }
    }

    /// For a fighter that was put at `point`. Inside a hill it rises, and under a ceiling it does not.
    pub fn under_newcomer(&self, point: Vector3) -> Option<f32> {
        let top = self.cast(point, REACH, -REACH)?;
        let is_indoors = top - point.y > CLIMB
            && self.cast(point, CLIMB, top - point.y - 5.0 * TOLERANCE).is_some();
        if is_indoors { self.under_walker(point) } else { Some(top) }
    }

    /// The height of the first surface between two heights, which are relative to `point`.
    fn cast(&self, point: Vector3, from: f32, to: f32) -> Option<f32> {
        let (mut start, end) = (point + Vector3::UP * from, point + Vector3::UP * to);
        for _ in 0..MOST_PASSED {
            let surface = self.scenery.ray(start, end, NodeRef::default())?;
            if surface.owner.is_none_or(is_ground) {
                let is_level = (surface.point.y - point.y).abs() < TOLERANCE;
                return Some(if is_level { point.y } else { surface.point.y });
            }
            start = surface.point.move_toward(end, 5.0 * TOLERANCE);
        }
        None
    }
}

/// A fighter may carry a collider, for clicks, on which nobody must climb.
fn is_ground(collider: InstanceId) -> bool {
    let mut owners = NodeRef::from_id(collider).get().into_iter().flat_map(lineage);
    NodeRef::<RigidBody3D>::from_id(collider).get().is_none()
        && !owners.any(|owner| owner.is_class("TandemTickFighter3D"))
}
