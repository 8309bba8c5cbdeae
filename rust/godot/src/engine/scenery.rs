//! Rays against a level's walls and floors, which pass through characters.

use std::cell::RefCell;

use godot::classes::{CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use super::NodeRef;

/// A ray gives up, as if clear, after passing through so many characters.
const MOST_PASSED: usize = 16;

/// The solid things on some physics layers, but for the node that asks.
pub struct Scenery {
    space: Gd<PhysicsDirectSpaceState3D>,
    layers: u32,
    asker: Gd<Node3D>,
}

/// A point on something solid.
#[derive(Clone, Copy)]
pub struct Surface {
    pub point: Vector3,
    pub normal: Vector3,
}

/// Making these costs as much as casting the ray.
struct Probe {
    query: Gd<PhysicsRayQueryParameters3D>,
    /// `collider_id`, `position` and `normal`.
    keys: [Variant; 3],
}

thread_local! {
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

pub fn forget() {
    PROBE.take();
}

impl Scenery {
    /// To be used before any game code runs.
    pub fn around(asker: Gd<Node3D>, layers: u32) -> Option<Self> {
        let space = asker.get_world_3d()?.get_direct_space_state()?;
        Some(Self { space, layers, asker })
    }

    /// Where the ray first meets something that is no part of `spared`.
    pub fn ray(&self, from: Vector3, to: Vector3, spared: NodeRef<Node3D>) -> Option<Surface> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        PROBE.with_borrow_mut(|probe| {
            let probe = probe.get_or_insert_with(|| Probe {
                query: PhysicsRayQueryParameters3D::new_gd(),
                keys: ["collider_id", "position", "normal"].map(|key| key.to_variant()),
            });
            probe.query.set_from(from);
            probe.query.set_to(to);
            probe.query.set_collision_mask(self.layers);
            let mut passed = Vec::new();
            let surface = self.cast(probe, spared, &mut passed);
            if !passed.is_empty() {
                probe.query.set_exclude(&Array::new());
            }
            surface
        })
    }

    fn cast(
        &self,
        probe: &mut Probe,
        spared: NodeRef<Node3D>,
        passed: &mut Vec<Rid>,
    ) -> Option<Surface> {
        let [collider, position, normal] = &probe.keys;
        for _ in 0..MOST_PASSED {
            let met = self.space.clone().intersect_ray(&probe.query);
            let collider = InstanceId::try_from_i64(met.get(collider)?.try_to().ok()?);
            if collider.is_none_or(|collider| self.is_solid(collider, spared)) {
                let vector = |key| met.get_or_nil(key).try_to().ok();
                return Some(Surface { point: vector(position)?, normal: vector(normal)? });
            }
            passed.push(met.get("rid")?.try_to().ok()?);
            probe.query.set_exclude(&Array::from(passed.as_slice()));
        }
        None
    }

    /// Games often leave their characters on the same layer as their walls.
    fn is_solid(&self, id: InstanceId, spared: NodeRef<Node3D>) -> bool {
        let Some(collider) = NodeRef::<Node>::from_id(id).get() else {
            return true;
        };
        let owns = |owner: &Gd<Node3D>| {
            owner.instance_id_unchecked() == id || owner.is_ancestor_of(&collider)
        };
        NodeRef::<CharacterBody3D>::from_id(id).get().is_none()
            && !owns(&self.asker)
            && !spared.get().is_some_and(|spared| owns(&spared))
    }
}
