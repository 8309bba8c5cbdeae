//! The model, the rig and the held weapon that a fighter's data asks for.

use std::rc::Rc;
use std::task::Poll;

use godot::classes::{AnimationMixer, Skeleton3D};
use godot::prelude::*;
use tandem_core::tick::{Appearance, FighterView};

use super::TandemTickFighter3D;
use super::tint::Tinting;
use crate::engine::{NodeRef, find_part, warn};
use crate::held_weapon::cache::{self, Load};
use crate::held_weapon::{TandemHeldWeapon3D, instantiate, resolve};
use crate::rig::TandemRig;
use crate::tick::placeholders;
use crate::tick::world::TandemTickWorld;

#[derive(Default)]
pub struct Visuals {
    pub model: NodeRef<Node3D>,
    pub rig: NodeRef<TandemRig>,
    /// The model, if it is ours to free.
    made: NodeRef<Node3D>,
    tinting: Option<Tinting>,
    loading: Option<Rc<Load>>,
    /// The world's count of looks, when the look was last read.
    checked: Option<u64>,
    look: Option<Look>,
    held_path: String,
}

/// All that decides the model.
#[derive(Clone, PartialEq)]
struct Look {
    npc_id: String,
    appearance: Appearance,
    named_model: NodeRef<Node3D>,
}

impl Visuals {
    pub fn forget_look(&mut self) {
        self.checked = None;
    }
}

/// The look, and apart from it the held weapon, which can change by itself.
fn wanted(fighter: FighterView, named_model: NodeRef<Node3D>) -> (Look, String) {
    let plain = || Appearance { scale: 1.0, ..Appearance::default() };
    let mut appearance = fighter.npc().map_or_else(plain, |npc| npc.appearance.clone());
    let of_npc = std::mem::take(&mut appearance.held_weapon_model);
    let npc_id = fighter.npc().map(|npc| npc.id.clone()).unwrap_or_default();
    (
        Look { npc_id, appearance, named_model },
        fighter.weapon().map_or(of_npc, |weapon| weapon.model_path.clone()),
    )
}

impl NodeRef<TandemTickFighter3D> {
    /// The model, once there is one.
    pub(super) fn update_model(
        self,
        world: NodeRef<TandemTickWorld>,
        looks: u64,
    ) -> Option<NodeRef<Node3D>> {
        let (model, checked) = self.with(|this| (this.visuals.model, this.visuals.checked))?;
        if checked == Some(looks) && model.get().is_some() {
            return Some(model);
        }
        let (look, held_path) =
            self.with(|this| this.read(|fighter| wanted(fighter, this.model)))??;
        if self.with(|this| this.visuals.look.replace(look.clone()))?.is_none_or(|old| old != look)
        {
            self.remove_model();
        }
        let is_new = self.with(|this| this.visuals.model)?.get().is_none();
        if is_new {
            self.add_model(world, &look)?;
        }
        self.set_held_weapon(held_path);
        let model = self.with(|this| {
            this.visuals.checked = Some(looks);
            this.visuals.model
        })?;
        if is_new {
            self.emit("model_ready", &[model.get()?.to_variant()]);
        }
        Some(model)
    }

    fn remove_model(self) -> Option<()> {
        let (tinting, made) = self.with(|TandemTickFighter3D { visuals, .. }| {
            (visuals.model, visuals.loading) = Default::default();
            (visuals.tinting.take(), std::mem::take(&mut visuals.made))
        })?;
        tinting.into_iter().for_each(Tinting::undo);
        let mut made = made.get()?;
        made.queue_free();
        made.get_parent()?.remove_child(&made);
        Some(())
    }

    fn add_model(self, world: NodeRef<TandemTickWorld>, look: &Look) -> Option<()> {
        let model = match look.named_model.get().or_else(|| self.child_model()) {
            Some(model) => model,
            None => {
                let made = self.adopt(self.make_model(world, look)?)?;
                self.with(|this| this.visuals.made = NodeRef::to(&made));
                made
            }
        };
        let (tinting, model) = (Tinting::apply(&model, &look.appearance), NodeRef::to(&model));
        let body = self.get()?.upcast::<Node>();
        let is_animated = find_part::<AnimationMixer>(&body).is_some();
        let rig =
            find_part(&body).or_else(|| is_animated.then(|| self.adopt(TandemRig::new_alloc()))?);
        self.with(|this| {
            (this.visuals.model, this.visuals.rig) = (model, rig.as_ref().into());
            (this.visuals.tinting, this.visuals.loading) = (Some(tinting), None);
            // A new model must be told what the old one was playing.
            this.shown.emoting.take_if(|_| this.shown.is_held);
        })
    }

    fn child_model(self) -> Option<Gd<Node3D>> {
        let children = self.get()?.get_children();
        let staying = || children.iter_shared().filter(|child| !child.is_queued_for_deletion());
        let named = staying().find(|child| child.get_name() == "Model");
        named
            .or_else(|| staying().find(|child| find_part::<Skeleton3D>(child).is_some()))?
            .try_cast()
            .ok()
    }

    /// `None` while its file is loading.
    fn make_model(self, world: NodeRef<TandemTickWorld>, look: &Look) -> Option<Gd<Node3D>> {
        let path = &look.appearance.model_path;
        let named = world.with(|world| {
            [&look.npc_id, path]
                .iter()
                .find_map(|key| world.model_scenes.0.get(key.as_str())?.try_to().ok())
        })?;
        if let Some(model) = named.and_then(instantiate) {
            return Some(model);
        }
        if path.is_empty() {
            return Some(placeholders::character());
        }
        let load = self.with(|this| {
            this.visuals
                .loading
                .get_or_insert_with(|| cache::request(&resolve(&path.into())))
                .clone()
        })?;
        let Poll::Ready(scene) = load.poll() else {
            return None;
        };
        scene.and_then(instantiate).or_else(|| {
            if world.with(|world| world.warnings.is_new(path))? {
                let npc = &look.npc_id;
                warn(world, &format!("shows a placeholder for \"{npc}\": \"{path}\" cannot be loaded as a 3D scene. Name a scene for it in model_scenes."));
            }
            Some(placeholders::character())
        })
    }

    /// A weapon that the game put in the hand stays there until the data names one.
    fn set_held_weapon(self, path: String) -> Option<()> {
        let body = self.get()?.upcast::<Node>();
        let path = if find_part::<Skeleton3D>(&body).is_some() { path } else { String::new() };
        if self.with(|this| std::mem::replace(&mut this.visuals.held_path, path.clone()))? != path {
            let mut held =
                find_part(&body).or_else(|| self.adopt(TandemHeldWeapon3D::new_alloc()))?;
            held.set("model_path", &path.to_variant());
        }
        Some(())
    }

    /// Either node's script may free either node meanwhile.
    fn adopt<T: Inherits<Node>>(self, child: Gd<T>) -> Option<Gd<T>> {
        let (adopted, child) = (NodeRef::to(&child), child.upcast::<Node>());
        match self.get() {
            Some(mut body) => body.add_child_ex(&child).force_readable_name(true).done(),
            None => child.free(),
        }
        adopted.get()
    }
}
