//! What all spaces know about the scene: our nodes in it, and the game's conventions.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tandem_core::TargetId;

use super::hurtbox::Hurtbox;
use crate::engine::{Arrivals, NodeRef, descendants, lineage, target_id};
use crate::foreign::Foreign;

/// Which of our nodes, other than a hurtbox, a node in the tree is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Combo,
    Companion,
    Enemy,
    Threat,
    Health,
}

/// By kind.
static ARRIVALS: [Arrivals; 5] = [const { Arrivals::new() }; 5];

impl Kind {
    pub fn arrivals(self) -> &'static Arrivals {
        &ARRIVALS[self as usize]
    }

    /// Whether the node is itself the body, which Tandem moves.
    pub fn is_moved(self) -> bool {
        matches!(self, Self::Companion | Self::Enemy)
    }
}

#[derive(Default)]
struct BodysHurtboxes {
    all: Vec<Rc<Hurtbox>>,
    /// The id of `all[0]`. Most bodies have no other, so listing a large group need not load `all`.
    first: Option<InstanceId>,
    /// The last revision of the directory that changed one of them.
    revision: u64,
}

#[derive(Default)]
pub struct Directory {
    pub foreign: Foreign,
    pub(super) kinds: RefCell<FxHashMap<InstanceId, Kind>>,
    hurtboxes: RefCell<FxHashMap<InstanceId, Rc<Hurtbox>>>,
    hurtboxes_by_body: RefCell<FxHashMap<InstanceId, BodysHurtboxes>>,
    /// Counts the changes to hurtboxes, after which a group has to be listed again.
    revision: Cell<u64>,
    /// The bodies and healths whose faults the user has been told of.
    warned_of: RefCell<FxHashSet<InstanceId>>,
}

impl Directory {
    pub fn add_hurtbox(&self, hurtbox: Rc<Hurtbox>) {
        if let Some((id, body)) = hurtbox.node.id().zip(hurtbox.body.id()) {
            hurtbox.add_body_to_group();
            self.hurtboxes_by_body.borrow_mut().entry(body).or_default().all.push(hurtbox.clone());
            self.note_change(&hurtbox);
            self.hurtboxes.borrow_mut().insert(id, hurtbox);
        }
    }

    pub fn remove_hurtbox(&self, id: InstanceId) -> Option<()> {
        let hurtbox = self.hurtboxes.borrow_mut().remove(&id)?;
        hurtbox.is_listed.set(false);
        let (mut by_body, body) = (self.hurtboxes_by_body.borrow_mut(), hurtbox.body.id()?);
        let others = &mut by_body.get_mut(&body)?.all;
        others.retain(|other| !Rc::ptr_eq(other, &hurtbox));
        let is_last_in_group = others.iter().all(|other| other.group != hurtbox.group);
        if others.is_empty() {
            by_body.remove(&body);
        }
        drop(by_body);
        self.note_change(&hurtbox);
        is_last_in_group.then(|| hurtbox.remove_body_from_group())
    }

    /// Records that a hurtbox has come, gone or changed its size.
    pub fn note_change(&self, hurtbox: &Hurtbox) {
        self.revision.set(self.revision.get() + 1);
        let mut by_body = self.hurtboxes_by_body.borrow_mut();
        if let Some(own) = hurtbox.body.id().and_then(|body| by_body.get_mut(&body)) {
            own.first = own.all.first().and_then(|it| it.node.id());
            own.revision = self.revision.get();
        }
    }

    pub fn hurtbox(&self, id: InstanceId) -> Option<Rc<Hurtbox>> {
        self.hurtboxes.borrow().get(&id).cloned()
    }

    pub fn hurtboxes_of(&self, body: InstanceId) -> Vec<Rc<Hurtbox>> {
        self.hurtboxes_by_body.borrow().get(&body).map(|own| own.all.clone()).unwrap_or_default()
    }

    /// A body is one target for each of its hurtboxes or, if it has none, a target itself.
    pub fn for_each_target(&self, body: InstanceId, visit: impl FnMut(InstanceId)) {
        match self.hurtboxes_by_body.borrow().get(&body) {
            Some(own) => {
                let others = own.all.iter().skip(1).filter_map(|it| it.node.id());
                own.first.into_iter().chain(others).for_each(visit)
            }
            None => [body].into_iter().for_each(visit),
        }
    }

    /// The target that stands for a body, or for one of its hurtboxes, in a lock-on.
    pub fn main_target(&self, node: InstanceId) -> TargetId {
        let hurtboxes = self.hurtboxes_of(node);
        let enabled = hurtboxes.iter().find(|hurtbox| hurtbox.settings.get().is_enabled);
        target_id(enabled.or(hurtboxes.first()).and_then(|it| it.node.id()).unwrap_or(node))
    }

    /// The body of a target.
    pub fn body_of(&self, target: TargetId) -> NodeRef<Node3D> {
        let node = NodeRef::from_target(target);
        node.id().and_then(|id| self.hurtbox(id)).map_or(node, |hurtbox| hurtbox.body)
    }

    /// The nodes of that kind under a character, nearest first.
    pub(super) fn parts_of(&self, body: &Gd<Node3D>, kind: Kind) -> impl Iterator<Item = Gd<Node>> {
        descendants(body)
            .filter(move |node| self.kind_of(node.instance_id_unchecked()) == Some(kind))
    }

    /// A health under another body with a hurtbox, such as a goblin's under its nest, is that body's.
    pub(super) fn health_of(&self, body: &Gd<Node3D>) -> Option<Gd<Node>> {
        self.parts_of(body, Kind::Health).find(|health| {
            let ancestors = lineage(health.clone()).skip(1);
            let owner = ancestors.map(|it| it.instance_id()).find(|&id| self.has_hurtbox(id));
            owner == Some(body.instance_id())
        })
    }

    /// The character that an attacker is part of, such as the body above a weapon's pivot.
    pub(super) fn character_of(&self, attacker: &Gd<Node3D>, targets: &StringName) -> TargetId {
        let is_character = |node: &Gd<Node>| {
            is_character_body(node)
                || self.has_hurtbox(node.instance_id())
                || node.is_in_group(targets)
        };
        let character = lineage(attacker.clone().upcast()).find(is_character);
        target_id(character.map_or(attacker.instance_id(), |character| character.instance_id()))
    }

    pub(super) fn kind_of(&self, id: InstanceId) -> Option<Kind> {
        self.kinds.borrow().get(&id).copied()
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision.get()
    }

    /// The last revision that changed a body's hurtboxes, if it has any.
    pub(super) fn revision_of(&self, body: InstanceId) -> Option<u64> {
        self.hurtboxes_by_body.borrow().get(&body).map(|own| own.revision)
    }

    /// True the first time that it is asked about a body.
    pub(super) fn needs_warning(&self, body: InstanceId) -> bool {
        let mut warned_of = self.warned_of.borrow_mut();
        let is_new = warned_of.insert(body);
        if is_new {
            warned_of.retain(|id| id.lookup_validity());
        }
        is_new
    }

    fn has_hurtbox(&self, body: InstanceId) -> bool {
        self.hurtboxes_by_body.borrow().contains_key(&body)
    }
}

pub(super) fn is_character_body(node: &Gd<Node>) -> bool {
    NodeRef::<CharacterBody3D>::from_id(node.instance_id_unchecked()).get().is_some()
}
