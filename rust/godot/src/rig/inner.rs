//! The fields of a rig. Those that are properties are documented on the node.

use super::acting::{Action, Pace, SwingClip};
use super::borrowed_clock::BorrowedClock;
use super::cast::Cast;
use super::cues::Cue;
use super::settings::Settings;
use crate::engine::{LooseArray, LooseDictionary, NodeRef, Warnings};
use godot::classes::{AnimationPlayer, AnimationTree};
use godot::prelude::*;
use std::collections::HashMap;
use tandem_core::companion::{Gait, Locomotion};

pub struct Inner {
    pub(super) own: Gd<Node>,
    pub(super) clips: LooseDictionary,
    pub(super) packs: LooseArray,
    pub(super) weapon_pack: Option<Gd<Resource>>,
    pub(super) strip_hip_travel: bool,
    pub(super) cross_fade: f64,
    pub(super) plays: i64,
    pub(super) model: NodeRef<Node3D>,
    pub(super) animation_player: NodeRef<AnimationPlayer>,
    pub(super) animation_tree: NodeRef<AnimationTree>,
    pub(super) cast: Cast,
    pub(super) settings: Settings,
    pub(super) cues: HashMap<String, Option<Cue>>,
    pub(super) gait: Gait,
    /// The gait that the player was last told to play, if nothing has taken its place.
    pub(super) shown: Option<Gait>,
    pub(super) action: Option<Action>,
    pub(super) swing: Option<SwingClip>,
    /// `None` once a companion has taken over the choice of gait.
    pub(super) own_locomotion: Option<(Locomotion, Pace)>,
    pub(super) borrowed_clock: Option<BorrowedClock>,
    pub(super) warnings: Warnings,
}

impl Inner {
    pub(super) fn new(own: Gd<Node>) -> Self {
        Self {
            own,
            clips: Default::default(),
            packs: Default::default(),
            weapon_pack: Default::default(),
            strip_hip_travel: Default::default(),
            cross_fade: 0.12,
            plays: Default::default(),
            model: Default::default(),
            animation_player: Default::default(),
            animation_tree: Default::default(),
            cast: Default::default(),
            settings: Default::default(),
            cues: Default::default(),
            gait: Default::default(),
            shown: Default::default(),
            action: Default::default(),
            swing: Default::default(),
            own_locomotion: Some(Default::default()),
            borrowed_clock: Default::default(),
            warnings: Default::default(),
        }
    }
}
