//! Reading what a hit needs to know of a health's character.

use godot::prelude::*;
use tandem_core::action::Handle;
use tandem_core::{Pose, TargetId};

use super::directory::Kind;
use super::state::Space;
use crate::engine::{NodeRef, body_of, complain, find_part, number, spelt, text};
use crate::facing::Facing;

impl Space {
    /// A script changes `resistances` in place, which no setter hears of.
    pub(super) fn read_health(&self, handle: Handle) -> Option<()> {
        let health = NodeRef::<Node>::from_target(TargetId(handle.0));
        let listed = health.get()?.get("resistances").try_to::<AnyDictionary>().ok()?;
        let entry = |(element, mult): (Variant, Variant)| {
            let read = text(&element).zip(number(&mult).filter(|&mult| mult >= 0.0));
            if read.is_none() && self.directory.needs_warning(health.id()?) {
                let (element, mult) = (spelt(&element), spelt(&mult));
                let rule = "Each key must be text, and each value a finite number from 0 up.";
                complain(health, &format!("passes over the resistance {element}: {mult}. {rule}"));
            }
            read
        };
        let resistances = listed.iter_shared().filter_map(entry).collect();
        let is_guarding = self.world.borrow().health(handle)?.is_guarding();
        let pose = is_guarding.then(|| self.pose_of_health(health)).flatten();
        self.world
            .borrow_mut()
            .health_mut(handle)
            .map(|it| (it.resistances, it.pose) = (resistances, pose))
    }

    /// As the health's own settings say or, with none, as its character's combo faces.
    fn pose_of_health(&self, health: NodeRef<Node>) -> Option<Pose> {
        let mut facing = Facing {
            negative_z: health.get()?.get("faces_negative_z").booleanize(),
            ..Facing::default()
        };
        facing.node.assign("facing_node", &health.get()?.get("facing_node"));
        let body = body_of(&*health.in_tree()?)?;
        let character = self.directory.character_of(&body, &StringName::default());
        let body = NodeRef::<Node3D>::from_target(character).in_tree().unwrap_or(body);
        let is_unset = facing.node.id().is_none() && !facing.negative_z;
        let combos = self.directory.parts_of(&body, Kind::Combo).map(|combo| combo.instance_id());
        let mut fighters = [body.instance_id()].into_iter().chain(combos).take_while(|_| is_unset);
        match fighters.find_map(|id| self.nodes(Handle(id.to_i64()))) {
            Some(nodes) => nodes.pose(),
            None => Some(facing.pose(&body, find_part(&body).as_ref().into())),
        }
    }
}
