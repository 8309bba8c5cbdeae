//! A node's handle on its state, wherever that is.

use std::rc::Rc;

use godot::init::is_main_thread;
use godot::prelude::*;
use tandem_core::action::{Fighter, Handle, Vitals};

use super::directory::Kind;
use super::fighter::FighterNodes;
use super::registry;
use super::state::Space;
use crate::engine::{complain_of_thread, in_game};

/// A space, and a node's handle there.
pub type Place = (Rc<Space>, Handle);

pub struct Seat {
    handle: Handle,
    id: InstanceId,
    kind: Kind,
    /// Outside the tree, and in the editor, a node has a space to itself.
    own_space: Option<Rc<Space>>,
}

impl Seat {
    pub fn for_fighter(id: InstanceId, fighter: Fighter) -> Self {
        let kind = match (fighter.brain(), fighter.enemy()) {
            (Some(_), _) => Kind::Companion,
            (_, Some(enemy)) if enemy.acts => Kind::Enemy,
            (_, Some(_)) => Kind::Threat,
            (None, None) => Kind::Combo,
        };
        let (space, nodes) = (Space::default(), FighterNodes::new(id, kind));
        space.world.borrow_mut().add_fighter(nodes.handle, fighter);
        space.fighters.borrow_mut().insert(nodes.handle, Rc::new(nodes));
        Self::new(id, kind, space)
    }

    pub fn for_health(id: InstanceId, vitals: Vitals) -> Self {
        let space = Space::default();
        space.world.borrow_mut().add_health(Handle(id.to_i64()), vitals);
        Self::new(id, Kind::Health, space)
    }

    fn new(id: InstanceId, kind: Kind, space: Space) -> Self {
        Self { handle: Handle(id.to_i64()), id, kind, own_space: Some(Rc::new(space)) }
    }

    /// Hands its state over to the space of the node's world, or takes it back.
    pub fn set_in_tree(&mut self, node: &Gd<Node>, is_in_tree: bool) {
        if !is_in_tree {
            self.own_space.get_or_insert_with(|| registry::leave(self.id));
        } else if in_game() {
            self.own_space.take_if(|own| registry::enter(node, self.kind, own).is_some());
        }
    }

    /// `None`, with an error, on a thread that may not touch it.
    pub fn place(&self) -> Option<Place> {
        if self.own_space.is_none() && !is_main_thread() {
            complain_of_thread(self.id);
            return None;
        }
        Some((self.own_space.clone().or_else(|| registry::home_of(self.handle))?, self.handle))
    }

    /// Looks at its fighter or changes it. `work` must not run game code.
    pub fn fighter<R>(&self, work: impl FnOnce(&mut Fighter) -> R) -> Option<R> {
        self.place()?.0.fighter(self.handle, work)
    }

    /// The same for a health.
    pub fn vitals<R>(&self, work: impl FnOnce(&mut Vitals) -> R) -> Option<R> {
        self.place()?.0.world.borrow_mut().health_mut(self.handle).map(work)
    }

    pub fn nodes(&self) -> Option<Rc<FighterNodes>> {
        self.place()?.0.nodes(self.handle)
    }
}
