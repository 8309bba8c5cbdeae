//! Rays against a level's walls and floors, which pass through characters.

use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use super::NodeRef;

/// A ray gives up, as if clear, after passing through so many characters.
const MOST_PASSED: usize = 16;

/// The solid things on some physics layers, but for the node that asks.
pub struct Scenery {
    space: Gd<PhysicsDirectSpaceState3D>,
    layers: u32,
    asker: NodeRef<Node3D>,
}

/// A point on something solid.
#[derive(Clone, Copy)]
pub struct Surface {
    pub point: Vector3,
    pub normal: Vector3,
}

impl Scenery {
    pub fn around(asker: &Gd<Node3D>, layers: u32) -> Option<Self> {
        let space = asker.get_world_3d()?.get_direct_space_state()?;
        Some(Self { space, layers, asker: NodeRef::to(asker) })
    }

    /// Where the ray first meets something that is no part of `spared`.
    pub fn ray(&self, from: Vector3, to: Vector3, spared: NodeRef<Node3D>) -> Option<Surface> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        let mut query = PhysicsRayQueryParameters3D::create(from, to)?;
        query.set_collision_mask(self.layers);
        let mut passed = Array::<Rid>::new();
        for _ in 0..MOST_PASSED {
            let met = self.space.clone().intersect_ray(&query);
            let collider = met.get("collider")?.try_to::<Gd<Node>>().ok();
            if collider.is_none_or(|collider| self.is_solid(&collider, spared)) {
                let vector = |key: &str| met.get(key)?.try_to().ok();
                return Some(Surface { point: vector("position")?, normal: vector("normal")? });
            }
            passed.push(met.get("rid")?.try_to::<Rid>().ok()?);
            query.set_exclude(&passed);
        }
        None
    }

    /// Games often leave their characters on the same layer as their walls.
    fn is_solid(&self, collider: &Gd<Node>, spared: NodeRef<Node3D>) -> bool {
        let owns = |owner: Gd<Node3D>| {
            owner.instance_id() == collider.instance_id() || owner.is_ancestor_of(collider)
        };
        !collider.is_dynamic_class_of::<CharacterBody3D>()
            && ![self.asker, spared].into_iter().filter_map(NodeRef::get).any(owns)
    }
}
