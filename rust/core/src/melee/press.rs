//! What comes of a press, by where in the swing it falls.

use serde::{Deserialize, Serialize};

use crate::time::reached;

/// What a press before the chain window does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum EarlyPress {
    /// Locks chaining out for the rest of the swing, so that mashing breaks the combo.
    #[default]
    Fumble,
    /// Nothing.
    Ignore,
    /// Queues the next step, as a press in the window would.
    Buffer,
}

/// What comes of a press. Those after `Fumbles` do nothing, each for its own reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressOutcome {
    /// The combo was idle.
    Starts,
    /// It fell in the chain window.
    Queues,
    /// It was early, under [`EarlyPress::Buffer`].
    IsBuffered,
    /// It was early, under [`EarlyPress::Fumble`].
    Fumbles,
    /// It was early, under [`EarlyPress::Ignore`].
    TooEarly,
    /// The chain window had closed.
    TooLate,
    /// The swing had yet to begin.
    DuringWindUp,
    /// The last step has no chain window.
    DuringFinisher,
    /// An earlier press fumbled.
    LockedOut,
    /// An earlier press was accepted.
    AlreadyQueued,
}

impl EarlyPress {
    pub(super) fn judge(self, fraction: f64, (opens, closes): (f64, f64)) -> PressOutcome {
        match self {
            _ if !reached(closes, fraction) => PressOutcome::TooLate,
            _ if reached(fraction, opens) => PressOutcome::Queues,
            Self::Fumble => PressOutcome::Fumbles,
            Self::Ignore => PressOutcome::TooEarly,
            Self::Buffer => PressOutcome::IsBuffered,
        }
    }
}
