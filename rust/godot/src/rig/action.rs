//! What the rig remembers of the role and the swing in flight.

use std::cell::OnceCell;

use godot::classes::AnimationPlayer;

use super::playable::Playable;
use crate::engine::{Listener, NodeRef};

#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    AttackEnds,
    ClipEnds,
    GuardDrops,
    Released,
}

/// A role that plays in place of locomotion.
pub struct Action {
    pub role: String,
    pub clip: Playable,
    pub until: Until,
    /// In the fighter's own seconds.
    pub elapsed: f64,
}

impl Action {
    /// Whether the rig must notice the end of its clip.
    pub fn needs_watching(&self) -> bool {
        self.until == Until::ClipEnds || (self.until == Until::GuardDrops && !self.clip.loops())
    }
}

/// The clip that times the swing in flight.
pub enum SwingClip {
    Known {
        clip: Playable,
        end: Option<Listener>,
        /// How much faster the whole mixer runs for it, since a tree's node has no speed to set.
        mixer_speed: f64,
        hit_fraction: OnceCell<Option<f64>>,
    },
    /// The game has yet to start its own clip.
    Awaited(NodeRef<AnimationPlayer>),
}

impl SwingClip {
    pub fn of(clip: Playable, mixer_speed: f64) -> Self {
        Self::Known { end: clip.listen_for_end(), clip, mixer_speed, hit_fraction: OnceCell::new() }
    }
}
