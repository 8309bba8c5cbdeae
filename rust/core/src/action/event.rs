//! What happens to fighters and healths.

use super::Link;
use crate::TargetId;
use crate::companion::State;
use crate::melee::ComboEnd;

/// Something that happened to one fighter or one health. Steps count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "a field's name means the same throughout")]
#[non_exhaustive]
pub enum Event {
    /// A swing's clip begins.
    SwingStarted { step: u32, strong: bool },
    /// A hit was delivered. `damage` is before the target's defense, and it may yet evade.
    HitLanded { body: TargetId, damage: i64 },
    /// A swing hit nobody.
    Whiffed,

    /// A player's step began, with its wind-up if it is strong.
    StepStarted { step: u32, strong: bool },
    /// A player's step turned it by this many radians.
    Turned(f64),
    /// A player's press was accepted for this step.
    Queued { step: u32, strong: bool },
    /// A player's press came too early.
    Fumbled,
    /// A player's combo is idle again, after this step.
    ComboEnded { step: u32, reason: ComboEnd },

    /// A companion's swing ran out or was cancelled.
    SwingEnded,
    /// A companion entered another state.
    StateChanged { from: State, to: State },
    /// A companion chose another target, or none.
    TargetChanged(Option<TargetId>),
    /// A companion dropped a target that it could not get at.
    GaveUp(TargetId),
    /// A companion jumped to its leader.
    Teleported,
    /// A companion began to cross a navigation link.
    LinkEntered(Link),
    /// A companion is off that link again.
    LinkExited(Link),

    /// A health lost `amount` to a hit.
    Damaged { amount: i64, critical: bool },
    /// A hit missed a health.
    Evaded,
    /// A health's points or its maximum changed.
    HealthChanged { points: i64, max: i64 },
    /// A hit landed on a health and did not kill.
    Staggered,
    /// That stagger wore off.
    Recovered,
    /// A health's last point is gone.
    Died,
}
