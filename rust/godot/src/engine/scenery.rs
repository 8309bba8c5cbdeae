//! Rays against a level's walls and floors, which pass through characters.

use std::cell::RefCell;

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    CharacterBody3D, Engine, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D,
    PhysicsServer3D, ProjectSettings, World3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{InTree, NodeRef, lineage};

/// A ray gives up, as if clear, after passing through so many characters.
const MOST_PASSED: usize = 64;
const MOST_REMEMBERED: usize = 4096;
/// In metres.
const NARROWEST_DECK: f32 = 2.0;

/// The solid things on some physics layers, but for the node that asks.
pub struct Scenery {
    space: Gd<PhysicsDirectSpaceState3D>,
    layers: u32,
    asker: NodeRef<Node3D>,
    has_decks: bool,
}

/// A point on something solid.
#[derive(Clone, Copy)]
pub struct Surface {
    pub point: Vector3,
    pub normal: Vector3,
    pub owner: Option<InstanceId>,
}

/// What is kept between rays. Making the query anew would cost as much as casting it.
struct Probe {
    query: Gd<PhysicsRayQueryParameters3D>,
    /// `collider_id`, `position` and `normal`.
    keys: [Variant; 3],
    met: FxHashMap<InstanceId, Met>,
    /// With physics on its own thread, the space of each world as a physics frame gave it.
    threaded_spaces: Option<FxHashMap<InstanceId, Gd<PhysicsDirectSpaceState3D>>>,
}

/// A collider that a ray has met. Asking the engine about it takes half as long as the ray.
struct Met {
    node: InTree<Node>,
    is_character: bool,
    /// It and its ancestors.
    line: Vec<InstanceId>,
}

thread_local! {
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

pub fn forget() {
    PROBE.take();
}

fn with_probe<R>(work: impl FnOnce(&mut Probe) -> R) -> R {
    let new = || Probe {
        query: PhysicsRayQueryParameters3D::new_gd(),
        keys: ["collider_id", "position", "normal"].map(|key| key.to_variant()),
        met: FxHashMap::default(),
        threaded_spaces: (ProjectSettings::singleton())
            .get_setting_with_override("physics/3d/run_on_separate_thread")
            .booleanize()
            .then(FxHashMap::default),
    };
    PROBE.with_borrow_mut(|probe| work(probe.get_or_insert_with(new)))
}

/// A world's space, ready to be queried until game code next runs.
///
/// With physics on its own thread, Godot hands the space out only in a physics frame. At any other
/// time this waits for that thread and uses the space from then, so it is `None` before the first.
pub fn space_of(world: &Gd<World3D>) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    with_probe(|probe| {
        let Some(spaces) = &mut probe.threaded_spaces else {
            return world.get_direct_space_state();
        };
        if Engine::singleton().is_in_physics_frame() && !spaces.contains_key(&world.instance_id()) {
            spaces.retain(|world, _| world.lookup_validity());
            spaces.insert(world.instance_id(), world.get_direct_space_state()?);
        }
        // Any question to the server returns only once its step is over.
        PhysicsServer3D::singleton().space_is_active(world.get_space());
        spaces.get(&world.instance_id()).filter(|space| space.is_instance_valid()).cloned()
    })
}

impl Scenery {
    /// To be used before any game code runs.
    pub fn new(space: Gd<PhysicsDirectSpaceState3D>, asker: NodeRef<Node3D>, layers: u32) -> Self {
        Self { space, layers, asker, has_decks: false }
    }

    /// Games drive boats with `move_and_slide`, so a character's wide box can be stood on.
    pub fn with_decks(self, has_decks: bool) -> Self {
        Self { has_decks, ..self }
    }

    /// Where the ray first meets something that is no part of `spared`.
    pub fn ray(&self, from: Vector3, to: Vector3, spared: NodeRef<Node3D>) -> Option<Surface> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        with_probe(|probe| {
            let query = &mut *probe.query;
            query.set_from(from);
            query.set_to(to);
            query.set_collision_mask(self.layers);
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
            let owner = InstanceId::try_from_i64(met.get(collider)?.try_to().ok()?);
            if owner.and_then(|id| Met::find(&mut probe.met, id)).is_none_or(|owner| {
                self.is_solid(owner, spared, || self.has_decks && has_met_deck(&met))
            }) {
                let vector = |key| met.get_or_nil(key).try_to().ok();
                return Some(Surface { point: vector(position)?, normal: vector(normal)?, owner });
            }
            passed.push(met.get("rid")?.try_to().ok()?);
            probe.query.set_exclude(&Array::from(passed.as_slice()));
        }
        None
    }

    /// Games often leave their characters on the same layer as their walls.
    fn is_solid(&self, met: &Met, spared: NodeRef<Node3D>, is_deck: impl Fn() -> bool) -> bool {
        let owns = |owner: NodeRef<Node3D>| owner.id().is_some_and(|id| met.line.contains(&id));
        (!met.is_character || is_deck()) && !owns(self.asker) && !owns(spared)
    }
}

impl Met {
    /// `None` if the collider is no node in the tree.
    fn find(known: &mut FxHashMap<InstanceId, Self>, id: InstanceId) -> Option<&Self> {
        if known.get(&id).is_none_or(|met| met.node.unmoved().is_none()) {
            let node = NodeRef::<Node>::from_id(id).get()?;
            let is_character = node.is_dynamic_class_of::<CharacterBody3D>();
            let line = lineage(node.clone()).map(|it| it.instance_id_unchecked()).collect();
            (known.len() >= MOST_REMEMBERED).then(|| known.clear());
            known.insert(id, Self { node: InTree::of(node)?, is_character, line });
        }
        known.get(&id)
    }
}

fn has_met_deck(met: &VarDictionary) -> bool {
    let found = met.get_or_nil("rid").try_to().ok().zip(met.get_or_nil("shape").try_to().ok());
    found.is_some_and(|(body, index)| is_deck(body, index))
}

/// Whether a body's shape is a box that is too wide for a character to be walked over by chance.
pub(super) fn is_deck(body: Rid, index: i32) -> bool {
    let server = PhysicsServer3D::singleton();
    let shape = Some(server.body_get_shape(body, index));
    let shape = shape.filter(|&shape| server.shape_get_type(shape) == ShapeType::BOX);
    let half = shape.and_then(|shape| server.shape_get_data(shape).try_to::<Vector3>().ok());
    half.is_some_and(|half| 2.0 * half.x.min(half.z) >= NARROWEST_DECK)
}
