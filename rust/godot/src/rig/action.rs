//! What the rig remembers of the role and the swing in flight.

use godot::classes::AnimationPlayer;

use super::playable::Playable;
use crate::engine::{Listener, NodeRef};

#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    AttackEnds,
    ClipEnds,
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

/// The clip that times the swing in flight.
pub enum SwingClip {
    Known {
        clip: Playable,
        end: Option<Listener>,
    },
    /// The game has yet to start its own clip.
    Awaited(NodeRef<AnimationPlayer>),
}

impl SwingClip {
    pub fn of(clip: Playable) -> Self {
        Self::Known { end: clip.listen_for_end(), clip }
    }
}
