//! What projectiles have in the scene: a model, and the part of their hit that only the engine holds.

use std::cell::RefCell;

use godot::classes::base_material_3d::ShadingMode;
use godot::classes::{MeshInstance3D, PackedScene, SphereMesh, StandardMaterial3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tandem_core::action::{Projectile, ProjectileId};

use super::state::Space;
use crate::engine::{LooseDictionary, NodeRef, lineage, to_color, to_godot, warn};
use crate::tuning;
use crate::weapon::scene_named;

const IMPACT_METHOD: &str = "impact";
/// Of the ball that stands in for a model.
const LEAST_RADIUS: f64 = 0.05;

#[derive(Default)]
pub(super) struct Shots {
    flying: RefCell<IndexMap<ProjectileId, Shot, FxBuildHasher>>,
    /// Kept, so that a scene which only a data file names is not read again for each shot.
    scenes: RefCell<FxHashMap<String, Option<Gd<PackedScene>>>>,
}

struct Shot {
    /// The scene that it was fired in. It pauses with that, and goes with it.
    home: NodeRef<Node>,
    model: NodeRef<Node3D>,
    shown: Placement,
    arguments: Option<LooseDictionary>,
}

/// Where a projectile is, and which way it flies.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    position: Vector3,
    heading: Vector3,
}

impl Placement {
    fn of(projectile: &Projectile) -> Self {
        let heading = to_godot(projectile.velocity().normalize_or_zero());
        Self { position: to_godot(projectile.position()), heading }
    }

    fn show(self, model: NodeRef<Node3D>) -> Option<()> {
        let Vector3 { x, y, z } = self.heading;
        model.get()?.set_position(self.position);
        model.get()?.set_rotation(Vector3::new(-y.clamp(-1.0, 1.0).asin(), x.atan2(z), 0.0));
        Some(())
    }
}

/// A model that never reached the scene, as when the game quits, has no parent to free it.
impl Drop for Shot {
    fn drop(&mut self) {
        self.model
            .get()
            .filter(|model| model.get_parent().is_none())
            .into_iter()
            .for_each(Gd::free);
    }
}

impl Space {
    /// Gives a projectile its model, in the scene that `shooter` is in. Runs game code.
    pub(super) fn add_shot(
        &self,
        id: ProjectileId,
        shooter: Gd<Node>,
        arguments: Option<LooseDictionary>,
    ) -> Option<Gd<Node3D>> {
        let projectile = self.world.borrow().projectile(id)?.clone();
        let (home, shooter) = (NodeRef::to(&home_of(&shooter)?), NodeRef::to(&shooter));
        let mut model =
            self.instance_model(&projectile, shooter).unwrap_or_else(|| ball(&projectile));
        model.set_as_top_level(true);
        let (model, shown) = (NodeRef::to(&model), Placement::of(&projectile));
        self.shots.flying.borrow_mut().insert(id, Shot { home, model, shown, arguments });
        shown.show(model);
        // The scene may be busy with its children, if a game advances its fighter as that starts.
        model.defer(move |model| {
            match (home.get(), model.get().filter(|it| it.get_parent().is_none())) {
                (Some(mut home), Some(model)) => home.add_child(&model),
                (None, Some(model)) => model.free(),
                (_, None) => {}
            }
        });
        model.get()
    }

    pub(super) fn shot_arguments(&self, id: ProjectileId) -> Option<LooseDictionary> {
        self.shots.flying.borrow().get(&id)?.arguments.clone()
    }

    /// False while its scene is paused, and once that has gone, which takes the projectile too.
    pub(super) fn may_fly(&self, id: ProjectileId) -> bool {
        let home = self.shots.flying.borrow().get(&id).and_then(|shot| shot.home.in_tree());
        if home.is_none() {
            self.world.borrow_mut().keep_projectiles(|other, _| other != id);
        }
        home.is_some_and(|home| home.can_process())
    }

    /// Gives where it ended. Runs game code.
    pub(super) fn end_shot(&self, id: ProjectileId) -> Option<Vector3> {
        let projectile = self.world.borrow().projectile(id)?.clone();
        let model = self
            .shots
            .flying
            .borrow_mut()
            .swap_remove(&id)
            .map(|mut shot| std::mem::take(&mut shot.model));
        model.and_then(|model| Placement::of(&projectile).show(model));
        match model.and_then(NodeRef::get) {
            // By then it has been added to the scene, however short its flight.
            Some(mut model) if model.has_method(IMPACT_METHOD) => {
                _ = model.call_deferred(IMPACT_METHOD, &[])
            }
            Some(mut model) => model.queue_free(),
            None => {}
        }
        Some(to_godot(projectile.position()))
    }

    /// Puts each model where its projectile is, and frees those whose projectile has gone. Runs game
    /// code, since a model may be notified of its transform.
    pub(super) fn show_shots(&self) {
        let mut moved = Vec::new();
        self.shots.flying.borrow_mut().retain(|&id, shot| {
            let placement = self.world.borrow().projectile(id).map(Placement::of);
            match placement {
                Some(placement) if placement != shot.shown => {
                    shot.shown = placement;
                    moved.push((shot.model, placement));
                }
                Some(_) => {}
                None => _ = std::mem::take(&mut shot.model).get().map(|mut it| it.queue_free()),
            }
            placement.is_some()
        });
        moved.into_iter().for_each(|(model, placement)| _ = placement.show(model));
    }

    fn instance_model(
        &self,
        projectile: &Projectile,
        shooter: NodeRef<Node>,
    ) -> Option<Gd<Node3D>> {
        let name = Some(projectile.scene()).filter(|name| !name.is_empty())?;
        let known = self.shots.scenes.borrow().get(name).cloned();
        let is_new = known.is_none();
        let scene = known.unwrap_or_else(|| scene_named(name).filter(|it| it.can_instantiate()));
        self.shots.scenes.borrow_mut().insert(name.into(), scene.clone());
        let root = scene.and_then(|scene| scene.instantiate());
        let model = root.and_then(|root| root.try_cast().map_err(|other| other.free()).ok());
        let problem = format!(
            "shoots a plain ball, since \"{name}\" is no scene with a Node3D for its root."
        );
        if model.is_none() && is_new {
            warn(shooter, &problem);
        }
        model
    }
}

/// The outermost node above this one in its viewport, or else that viewport.
fn home_of(node: &Gd<Node>) -> Option<Gd<Node>> {
    let viewport = node.get_viewport()?.upcast::<Node>();
    let above = lineage(node.clone()).skip(1).take_while(|node| *node != viewport).last();
    Some(above.unwrap_or(viewport))
}

fn ball(projectile: &Projectile) -> Gd<Node3D> {
    let (mut material, mut mesh) = (StandardMaterial3D::new_gd(), SphereMesh::new_gd());
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_albedo(to_color(tuning().feedback.element_color(&projectile.hit().element)));
    let radius = projectile.radius().max(LEAST_RADIUS) as f32;
    mesh.set_radial_segments(12);
    mesh.set_rings(6);
    mesh.set_radius(radius);
    mesh.set_height(2.0 * radius);
    mesh.set_material(&material);
    let mut ball = MeshInstance3D::new_alloc();
    ball.set_mesh(&mesh);
    ball.upcast()
}
