//! From frames to ticks, and what is seen between two ticks.

use serde::{Deserialize, Serialize};

use super::{Launch, Rules};
use crate::time::{SLACK, usable};

/// Gathers frame times into ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    fraction: f64,
}

impl Clock {
    /// The most ticks that one call makes up for, so that a huge time cannot hang a game.
    pub const MOST_TICKS: u32 = 1000;

    pub(super) fn at(fraction: f64) -> Self {
        Self { fraction }
    }

    /// Lets seconds pass, and returns the number of ticks that fall due.
    pub fn advance(&mut self, seconds: f64, rules: &Rules) -> u32 {
        let ticks = (self.fraction + rules.ticks_in(usable(seconds))).min(Self::MOST_TICKS.into());
        let due = (ticks + SLACK).floor();
        self.fraction = (ticks - due).max(0.0);
        due as u32
    }

    /// Lets seconds pass, up to the brink of the next tick, for a game that brings ticks on itself.
    pub fn coast(&mut self, seconds: f64, rules: &Rules) {
        self.fraction = (self.fraction + rules.ticks_in(usable(seconds))).min(1.0 - 2.0 * SLACK);
    }

    /// How much of the tick has passed, from 0 to 1.
    pub fn fraction(self) -> f64 {
        self.fraction
    }
}

/// When a projectile is seen, in ticks and their fractions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    leaves: f64,
    arrives: f64,
}

impl Flight {
    /// For a launch at `now`. It arrives with its damage, so it leaves before its delay is over
    /// where that would leave less than the shortest travel time.
    pub fn new(launch: &Launch, now: f64, rules: &Rules) -> Self {
        let ticks = |ms: u32| f64::from(ms) / f64::from(rules.tick_ms);
        let arrives = f64::from(launch.hit_tick);
        let leaves = (now + ticks(launch.delay_ms)).min(arrives - ticks(rules.min_travel_ms));
        Self { leaves: leaves.max(now), arrives }
    }

    /// Below 0 until it leaves, and 1 once it has arrived.
    pub fn progress(self, now: f64) -> f64 {
        if now >= self.arrives {
            1.0
        } else {
            (now - self.leaves) / (self.arrives - self.leaves).max(SLACK)
        }
    }
}
