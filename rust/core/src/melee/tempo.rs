//! One fighter's own time: slowed, hurried, or stopped for a moment.

use serde::{Deserialize, Serialize};

use crate::time::{SLACK, usable};

/// Turns the world's time into a fighter's. Its swing clock and its clips both run on the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tempo {
    pub(crate) frozen_for: f64,
}

impl Tempo {
    /// A greater time scale counts as this.
    pub const FASTEST: f64 = 100.0;

    /// Stops the fighter for so many of the world's seconds. Stops overlap, and do not add up.
    pub fn freeze(&mut self, seconds: f64) {
        self.frozen_for = self.frozen_for.max(usable(seconds));
    }

    /// Whether a stop is still running.
    pub fn is_frozen(self) -> bool {
        self.frozen_for > SLACK
    }

    /// How much of the fighter's time passes in `delta` of the world's, at that `scale`.
    pub fn pass(&mut self, delta: f64, scale: f64) -> f64 {
        let delta = usable(delta);
        let stopped = if self.is_frozen() { self.frozen_for.min(delta) } else { 0.0 };
        self.frozen_for -= stopped;
        let running = Some(delta - stopped).filter(|&running| stopped == 0.0 || running > SLACK);
        usable(running.unwrap_or(0.0) * scale.clamp(0.0, Self::FASTEST))
    }
}
