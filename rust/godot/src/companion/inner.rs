//! The fields of a companion. Those that are properties are documented on the node.

use super::TandemCompanion3D;
use super::body::Legs;
use super::leader::Leader;
use super::party::Membership;
use crate::engine::{NodeRef, Part};
use crate::hit::TandemHit;
use crate::rig::TandemRig;
use crate::targets::{Reader, Track};
use crate::weapon::TandemWeapon;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use tandem_core::TargetId;
use tandem_core::companion::{Companion, Oracles};
use tandem_core::melee::Tempo;

pub struct Inner {
    pub(super) own: Gd<CharacterBody3D>,
    pub(super) companion_id: GString,
    pub(super) leader: NodeRef<Node3D>,
    pub(super) level: i64,
    pub(super) target_group: StringName,
    pub(super) speaking: bool,
    pub(super) order: i64,
    pub(super) target_filter: Callable,
    pub(super) navigation_layers: u32,
    pub(super) step_height: f64,
    pub(super) line_of_sight_mask: u32,
    pub(super) pass_over_time: f64,
    pub(super) weapon: Option<Gd<TandemWeapon>>,
    pub(super) attack: i64,
    pub(super) accuracy: i64,
    pub(super) time_scale: f64,
    pub(super) hit_stop: f64,
    pub(super) facing_node: NodeRef<Node3D>,
    pub(super) faces_negative_z: bool,
    pub(super) leader_group: StringName,
    pub(super) leader_facing_property: StringName,
    pub(super) leader_faces_negative_z: bool,
    pub(super) leader_target_property: StringName,
    pub(super) auto_advance: bool,
    pub(super) core: Companion,
    pub(super) tempo: Tempo,
    /// The hit as the game left it at the damaging frame, while the hit window is open.
    pub(super) open_hit: Option<TandemHit>,
    pub(super) dismissed: bool,
    /// Whose body the last `order_attack` named.
    pub(super) ordered_body: Option<TargetId>,
    pub(super) followed: Leader,
    pub(super) membership: Option<Membership>,
    pub(super) legs: Legs,
    pub(super) track: Track,
    pub(super) rig: Part<TandemRig>,
    pub(super) stepper: Reader,
    /// Only under the autopilot.
    pub(super) oracles: Option<Oracles>,
}

impl Inner {
    pub(super) fn new(own: Gd<CharacterBody3D>) -> Self {
        Self {
            own,
            companion_id: GString::new(),
            leader: NodeRef::default(),
            level: 1,
            target_group: "enemies".into(),
            speaking: false,
            order: TandemCompanion3D::ORDER_FIGHT,
            target_filter: Callable::invalid(),
            navigation_layers: 1,
            step_height: crate::built_in().companion.body.step_height,
            line_of_sight_mask: 0,
            pass_over_time: 0.0,
            weapon: None,
            attack: 0,
            accuracy: 0,
            time_scale: 1.0,
            hit_stop: 0.0,
            facing_node: NodeRef::default(),
            faces_negative_z: false,
            leader_group: "player".into(),
            leader_facing_property: StringName::default(),
            leader_faces_negative_z: false,
            leader_target_property: StringName::default(),
            auto_advance: true,
            core: Companion::new(crate::built_in().fallback_weapon().clone()),
            tempo: Tempo::default(),
            open_hit: None,
            dismissed: false,
            ordered_body: None,
            followed: Leader::awaited(),
            membership: None,
            legs: Legs::default(),
            track: Track::default(),
            rig: Part::default(),
            stepper: Reader::default(),
            oracles: None,
        }
    }
}
