//! The fields of a combo. Those that are properties are documented on the node.

use super::strong_effects::StrongEffects;
use crate::engine::{NodeRef, Part, Warnings};
use crate::hit::TandemHit;
use crate::rig::TandemRig;
use crate::targets::Reader;
use crate::weapon::TandemWeapon;
use godot::prelude::*;
use tandem_core::Random;
use tandem_core::melee::{Combo, Feedback, Tempo};

pub struct Inner {
    pub(super) own: Gd<Node3D>,
    pub(super) weapon: Option<Gd<TandemWeapon>>,
    pub(super) target_group: StringName,
    pub(super) attack: i64,
    pub(super) accuracy: i64,
    pub(super) damage_varies: bool,
    pub(super) early_press: i64,
    pub(super) resolve_hits: bool,
    pub(super) strong_effects: bool,
    pub(super) line_of_sight_mask: u32,
    pub(super) time_scale: f64,
    pub(super) hit_stop: f64,
    pub(super) facing_node: NodeRef<Node3D>,
    pub(super) faces_negative_z: bool,
    pub(super) seed: i64,
    pub(super) auto_advance: bool,
    pub(super) core: Combo,
    pub(super) tempo: Tempo,
    /// The hit as the game left it at the damaging frame, while the hit window is open.
    pub(super) open_hit: Option<TandemHit>,
    pub(super) feedback: Feedback,
    pub(super) random: Option<Random>,
    pub(super) rig: Part<TandemRig>,
    pub(super) effects: StrongEffects,
    pub(super) stepper: Reader,
    pub(super) looker: Reader,
    pub(super) draining: bool,
    pub(super) warnings: Warnings,
}

impl Inner {
    pub(super) fn new(own: Gd<Node3D>) -> Self {
        Self {
            own,
            weapon: Default::default(),
            target_group: "enemies".into(),
            attack: crate::built_in().melee.default_stats.attack,
            accuracy: crate::built_in().melee.default_stats.accuracy,
            damage_varies: true,
            early_press: Default::default(),
            resolve_hits: true,
            strong_effects: true,
            line_of_sight_mask: Default::default(),
            time_scale: 1.0,
            hit_stop: Default::default(),
            facing_node: Default::default(),
            faces_negative_z: Default::default(),
            seed: Default::default(),
            auto_advance: true,
            core: Combo::new(crate::built_in().fallback_weapon().clone()),
            tempo: Default::default(),
            open_hit: Default::default(),
            feedback: Default::default(),
            random: Default::default(),
            rig: Default::default(),
            effects: Default::default(),
            stepper: Default::default(),
            looker: Default::default(),
            draining: Default::default(),
            warnings: Default::default(),
        }
    }
}
