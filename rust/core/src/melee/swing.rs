//! The one swing clock. It counts in fractions of the clip, so a change of speed keeps them in step.

use serde::{Deserialize, Serialize};

use super::MeleeRules;
use crate::time::{SLACK, reached};

/// What the clip of the swing in flight is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipReport {
    /// How long the whole clip takes at its present speed; infinite while it is frozen.
    pub seconds: f64,
    /// Whether this very clip has reported its end.
    pub ended: bool,
}

/// Whether the frame from `prev` to `elapsed` holds the damaging moment of a clip of that `length`.
pub fn crossed_damaging_frac(prev: f64, elapsed: f64, length: f64, frac: f64) -> bool {
    let moment = frac * length;
    length > 0.0 && prev < moment && moment <= elapsed
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SwingEvent {
    Strike,
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swing {
    fraction: f64,
    damaging_frac: f64,
    struck: bool,
}

impl Swing {
    pub(crate) fn new(damaging_frac: f64) -> Self {
        Self { fraction: 0.0, damaging_frac, struck: false }
    }

    pub(crate) fn fraction(&self) -> f64 {
        self.fraction
    }

    pub(crate) fn has_struck(&self) -> bool {
        self.struck
    }

    pub(crate) fn advance(&mut self, delta: f64, clip: Option<ClipReport>, rules: &MeleeRules) {
        let seconds = clip.map(|clip| clip.seconds).filter(|&seconds| seconds > 0.0);
        let fraction = self.fraction + delta / seconds.unwrap_or(rules.fallback_swing_time);
        let ended = clip.is_some_and(|clip| clip.ended) || reached(fraction, 1.0);
        self.fraction = if ended { 1.0 } else { fraction };
    }

    /// The strike comes once, and always before the end.
    pub(crate) fn next_event(&mut self) -> Option<SwingEvent> {
        if !self.struck
            && crossed_damaging_frac(0.0, self.fraction + SLACK, 1.0, self.damaging_frac)
        {
            self.struck = true;
            return Some(SwingEvent::Strike);
        }
        (self.fraction >= 1.0).then_some(SwingEvent::End)
    }
}
