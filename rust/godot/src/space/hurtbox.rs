//! A hurtbox that is in the tree, and its body's place in its group.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use tandem_core::action::Handle;

use super::directory::{Directory, Kind, is_character_body};
use crate::engine::{NodeRef, Part, lineage};

/// Metadata with the groups that hurtboxes put a body in, and the game did not. It is on the body
/// because `duplicate()` copies the groups too.
const ADDED_GROUPS: &str = "_tandem_groups";

pub struct Hurtbox {
    pub node: NodeRef<Node3D>,
    pub body: NodeRef<Node3D>,
    pub group: StringName,
    pub settings: Cell<HurtboxSettings>,
    /// False once it has left the directory.
    pub(super) is_listed: Cell<bool>,
    health: RefCell<Part<Node>>,
}

#[derive(Clone, Copy, Default)]
pub struct HurtboxSettings {
    pub is_enabled: bool,
    /// Its radius and height, before any scale.
    pub size: (f64, f64),
    pub follows_scale: bool,
    pub damage_mult: f64,
}

impl HurtboxSettings {
    /// Its radius and height on a character that is in the tree.
    pub fn size_on(self, character: Option<&Gd<Node3D>>) -> (f64, f64) {
        character
            .filter(|_| self.follows_scale)
            .map_or(self.size, |it| scaled_size(self.size, it.get_global_basis()))
    }
}

/// A width and a height, at the scale of a basis.
pub(super) fn scaled_size((width, height): (f64, f64), basis: Basis) -> (f64, f64) {
    let [x, y, z] = basis.to_cols().map(|axis| f64::from(axis.length()));
    // A scale within rounding of 1 changes nothing, so that turning does not change a size.
    let times =
        |size: f64, scale: f64| if (scale - 1.0).abs() > 1e-4 { size * scale } else { size };
    (times(width, x.max(z)), times(height, y))
}

/// A hurtbox on a limb, with no body named, has that limb for its body.
pub fn character_above(body: &Gd<Node3D>) -> Gd<Node3D> {
    let above =
        lineage(body.clone().upcast()).find(is_character_body).and_then(|it| it.try_cast().ok());
    above.unwrap_or_else(|| body.clone())
}

impl Hurtbox {
    pub fn new(node: NodeRef<Node3D>, body: NodeRef<Node3D>, group: StringName) -> Self {
        let (settings, health) = Default::default();
        Self { node, body, group, settings, is_listed: Cell::new(true), health }
    }

    /// The health that its hits go on to. With `must_look`, a missing one is looked for now.
    pub(super) fn health(&self, directory: &Directory, must_look: bool) -> Option<Handle> {
        let search = || directory.health_of(&self.body.get()?);
        self.health
            .borrow_mut()
            .find(must_look, Some(Kind::Health.arrivals()), search)
            .id()
            .map(|id| Handle(id.to_i64()))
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
