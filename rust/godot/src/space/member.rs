//! One target in the scene: a hurtbox on a body, or a game's own node.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use tandem_core::action::{Presence, TargetState};
use tandem_core::{Target, TargetId, Vec3};

use super::directory::Directory;
use super::hurtbox::{Hurtbox, character_above};
use super::state::Group;
use crate::engine::{InTree, NodeRef, target_id, to_core, warn};

pub struct Member {
    id: TargetId,
    body_ref: NodeRef<Node3D>,
    body: InTree<Node3D>,
    hurtbox: Option<(Rc<Hurtbox>, InTree<Node3D>)>,
    character: TargetId,
    /// The one whose scale a hurtbox follows. A limb's may be that of an import, such as 0.01.
    character_node: InTree<Node3D>,
    traits: Cell<Traits>,
    /// The listing of its group in which `traits` were read.
    pub(super) examined_in: Cell<Option<u64>>,
}

/// A member as its group holds it. What is asked of a whole group is here, side by side in memory.
pub(super) struct Entry {
    pub(super) member: Rc<Member>,
    node: InTree<Node3D>,
    body: InstanceId,
    /// The revision of its body's hurtboxes when the entry was made.
    revision: Option<u64>,
}

/// What seldom changes about a game's own node, and is costly to ask.
#[derive(Clone, Copy, Default)]
struct Traits {
    size: (f64, f64),
    tests_cones: bool,
    can_take_hits: bool,
}

impl Member {
    /// A target's id is that of its hurtbox, else of its body. `None` outside the tree.
    pub fn of(id: InstanceId, directory: &Directory) -> Option<Self> {
        let node = InTree::of(NodeRef::from_id(id).get()?)?;
        let (body, hurtbox) = match directory.hurtbox(id) {
            Some(hurtbox) => (InTree::of(hurtbox.body.get()?)?, Some((hurtbox, node))),
            None => (node, None),
        };
        let body_ref = NodeRef::to(body.get()?);
        let character =
            if hurtbox.is_some() { character_above(body.get()?) } else { body.get()?.clone() };
        let (character, character_node) =
            (target_id(character.instance_id()), InTree::of(character)?);
        let (traits, examined_in) = Default::default();
        Some(Self {
            id: target_id(id),
            body_ref,
            body,
            hurtbox,
            character,
            character_node,
            traits,
            examined_in,
        })
    }

    /// Every target of a body.
    pub fn all_of(body: InstanceId, directory: &Directory) -> Vec<Self> {
        let mut members = Vec::new();
        directory.for_each_target(body, |id| members.extend(Self::of(id, directory)));
        members
    }

    pub fn body(&self) -> Option<&Gd<Node3D>> {
        self.body.get()
    }

    /// The radius and height of its hurtbox, if it has one.
    pub fn hurtbox_size(&self) -> Option<(f64, f64)> {
        Some(self.hurtbox.as_ref()?.0.settings.get().size_on(self.character_node.get()))
    }

    /// NaN once it has left the tree.
    pub fn position(&self) -> Vec3 {
        position_of(self.node()).unwrap_or(Vec3::NAN)
    }

    /// The node whose position is the target's.
    fn node(&self) -> &InTree<Node3D> {
        self.hurtbox.as_ref().map_or(&self.body, |(_, node)| node)
    }

    /// Reads the size and the methods of a game's own node. Runs game code.
    pub fn examine(&self, directory: &Directory) {
        if self.hurtbox.is_none() {
            let (foreign, body) = (&directory.foreign, self.body_ref);
            let tests_cones = foreign.tests_cones(body);
            let can_take_hits = tests_cones || foreign.can_take_hits(body);
            self.traits.set(Traits { size: foreign.size(body), tests_cones, can_take_hits });
        }
    }

    pub(super) fn warn_if_it_cannot_be_hit(&self, group: &Group, directory: &Directory) {
        // A corpse may well have lost its hurtbox.
        if !self.can_take_hits()
            && self.is_alive(directory)
            && self.body_ref.id().is_some_and(|id| directory.needs_warning(id))
        {
            let remedy = directory.foreign.remedy();
            let is_in = |name: &&StringName| self.body().is_some_and(|it| it.is_in_group(*name));
            let group = group.names().find(is_in).unwrap_or(&group.name);
            let problem =
                format!("is in group \"{group}\" but cannot be hit, so it is passed over.");
            warn(self.body_ref, &format!("{problem} {remedy}"));
        }
    }

    /// Its place and size, which take no game code to read. It counts as present.
    pub fn outline(&self) -> TargetState {
        let traits = self.traits.get();
        let (radius, height) = self.hurtbox_size().unwrap_or(traits.size);
        let (id, position) = (self.id, self.position());
        let body = self.body_ref.target_id().unwrap_or(id);
        let mut state =
            TargetState::from(Target { id, body, position, radius, height, own_distance: None });
        (state.character, state.tests_cones) = (self.character, traits.tests_cones);
        state
    }

    /// Everything about it. Runs game code. With `must_look`, a missing health is looked for now.
    pub fn read(&self, directory: &Directory, must_look: bool) -> TargetState {
        let is_alive = self.can_take_hits() && self.is_alive(directory);
        let mut state = self.outline();
        state.presence = if is_alive { Presence::Present } else { Presence::Gone };
        if let Some((hurtbox, _)) = self.hurtbox.as_ref().filter(|_| is_alive) {
            let settings = hurtbox.settings.get();
            (state.health, state.damage_mult) =
                (hurtbox.health(directory, must_look), settings.damage_mult);
            if !settings.is_enabled {
                state.presence = Presence::Disabled;
            }
        }
        state
    }

    fn can_take_hits(&self) -> bool {
        self.hurtbox.is_some() || self.traits.get().can_take_hits
    }

    fn is_alive(&self, directory: &Directory) -> bool {
        self.body().cloned().is_some_and(|body| directory.foreign.is_alive(body) != Some(false))
            && self.body().is_some_and(|body| !body.is_queued_for_deletion())
    }
}

impl Entry {
    pub(super) fn of(member: Member, directory: &Directory) -> Option<Self> {
        let (node, body) = (member.node().clone(), member.body_ref.id()?);
        Some(Self { member: Rc::new(member), node, body, revision: directory.revision_of(body) })
    }

    /// Whether its node is where it was in the tree, and its body has the same hurtboxes.
    pub(super) fn is_current(&self, directory: &Directory) -> bool {
        self.node.unmoved().is_some() && self.revision == directory.revision_of(self.body)
    }

    /// Its member, if [`Member::of`] would give the same. A hurtbox may be outside its body.
    pub(super) fn current_member(&self, directory: &Directory) -> Option<&Rc<Member>> {
        (self.is_current(directory) && self.member.body.unmoved().is_some()).then_some(&self.member)
    }

    pub(super) fn position(&self) -> Option<Vec3> {
        position_of(&self.node)
    }
}

/// `None` once the node has left the tree.
fn position_of(node: &InTree<Node3D>) -> Option<Vec3> {
    node.get().map(|node| to_core(node.get_global_position()))
}
