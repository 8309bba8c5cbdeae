//! The fields of a hurtbox. Those that are properties are documented on the node.

use super::Membership;
use crate::engine::{NodeRef, Part};
use crate::health::TandemHealth;
use godot::prelude::*;

pub struct Inner {
    pub(super) own: Gd<Node3D>,
    pub(super) group: StringName,
    pub(super) enabled: bool,
    pub(super) radius: f64,
    pub(super) height: f64,
    pub(super) body: NodeRef<Node3D>,
    /// Godot counts a node as in the tree for a while on either side of its own notifications.
    pub(super) has_entered: bool,
    pub(super) membership: Option<Membership>,
    pub(super) health: Part<TandemHealth>,
}

impl Inner {
    pub(super) fn new(own: Gd<Node3D>) -> Self {
        Self {
            own,
            group: "enemies".into(),
            enabled: true,
            radius: crate::built_in().melee.target_radius,
            height: crate::built_in().melee.target_height,
            body: Default::default(),
            has_entered: false,
            membership: Default::default(),
            health: Default::default(),
        }
    }
}
