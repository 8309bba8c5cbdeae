//! A hurtbox that is in the tree, and its body's place in its group.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use crate::engine::{NodeRef, Part};

/// Metadata with the groups that hurtboxes put a body in, and the game did not. It is on the body
/// because `duplicate()` copies the groups too.
const ADDED_GROUPS: &str = "_tandem_groups";

pub struct Hurtbox {
    pub node: NodeRef<Node3D>,
    pub body: NodeRef<Node3D>,
    pub group: StringName,
    pub is_enabled: Cell<bool>,
    /// Its radius and height.
    pub size: Cell<(f64, f64)>,
    pub(super) health: RefCell<Part<Node>>,
}

impl Hurtbox {
    pub fn new(node: NodeRef<Node3D>, body: NodeRef<Node3D>, group: StringName) -> Self {
        let (is_enabled, size, health) = Default::default();
        Self { node, body, group, is_enabled, size, health }
    }

    pub(super) fn add_body_to_group(&self) {
        let body = self.body.get().filter(|_| !self.group.is_empty());
        if let Some(mut body) = body.filter(|body| !body.is_in_group(&self.group)) {
            body.add_to_group(&self.group);
            self.note_added(&mut body, true);
        }
    }

    /// A group that the game chose is left alone.
    pub(super) fn remove_body_from_group(&self) {
        if let Some(mut body) =
            self.body.get().filter(|body| was_added_by_hurtbox(body, &self.group))
        {
            self.note_added(&mut body, false);
            if body.is_in_group(&self.group) {
                body.remove_from_group(&self.group);
            }
        }
    }

    fn note_added(&self, body: &mut Gd<Node3D>, is_added: bool) {
        let (noted, group) = (added_groups(body), GString::from(&self.group));
        let others = noted.as_slice().iter().filter(|&other| *other != group).cloned();
        let groups: PackedStringArray = others.chain(is_added.then(|| group.clone())).collect();
        let note = if groups.is_empty() { Variant::nil() } else { groups.to_variant() };
        body.set_meta(ADDED_GROUPS, &note);
    }
}

pub(super) fn was_added_by_hurtbox(body: &Gd<Node3D>, group: &StringName) -> bool {
    added_groups(body).contains(&GString::from(group))
}

fn added_groups(body: &Gd<Node3D>) -> PackedStringArray {
    let noted = body.has_meta(ADDED_GROUPS).then(|| body.get_meta(ADDED_GROUPS).try_to().ok());
    noted.flatten().unwrap_or_default()
}
