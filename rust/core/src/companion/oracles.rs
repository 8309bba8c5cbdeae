//! The autopilot's checks on a companion. They watch from outside, so a fault in it cannot hide.

use super::{CompanionRules, Gait, State};
use crate::time::{SLACK, usable};

/// A line for the autopilot's log.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The checkpoint.
    FirstHit {
        /// The enemy's name.
        enemy: String,
        /// Raw damage.
        damage: i64,
    },
    /// So many seconds in combat without a hit.
    Stuck(f64),
    /// This gait is shown by a body that stands still.
    RunsInPlace(Gait),
}

impl Verdict {
    /// The text to print.
    pub fn line(&self, companion_id: &str) -> String {
        match self {
            Self::FirstHit { enemy, damage } => {
                format!("[sanity] companion-combat: first hit {enemy} dmg={damage}")
            }
            Self::Stuck(seconds) => format!(
                "[sanity] FAIL: companion '{companion_id}' stuck in combat for {seconds:.0} s without a hit"
            ),
            Self::RunsInPlace(gait) => format!(
                "[sanity] FAIL: companion '{companion_id}' holds '{}' while stationary",
                gait.role()
            ),
        }
    }
}

/// Time for which something has held without a break.
#[derive(Clone, Copy, Debug, Default)]
struct Streak(f64);

impl Streak {
    /// True once a streak, as it passes `limit`.
    fn trips(&mut self, holds: bool, delta: f64, limit: f64) -> bool {
        let before = self.0;
        self.0 = if holds { before + delta } else { 0.0 };
        before <= limit + SLACK && self.0 > limit + SLACK
    }
}

/// The first-hit checkpoint and the two tripwires.
#[derive(Clone, Debug, Default)]
pub struct Oracles {
    has_hit: bool,
    without_hit: Streak,
    in_place: Streak,
}

impl Oracles {
    /// Notes a landed hit. The first is the checkpoint.
    pub fn hit(&mut self, enemy: String, damage: i64) -> Option<Verdict> {
        self.without_hit = Streak::default();
        (!std::mem::replace(&mut self.has_hit, true)).then_some(Verdict::FirstHit { enemy, damage })
    }

    /// Notes a frame in which the body covered `distance` while the model showed `shown`.
    pub fn watch(
        &mut self,
        delta: f64,
        state: State,
        shown: Option<Gait>,
        distance: f64,
        rules: &CompanionRules,
    ) -> Vec<Verdict> {
        let delta = usable(delta);
        let mut verdicts = Vec::new();
        if delta == 0.0 {
            return verdicts;
        }
        let fighting = matches!(state, State::Engage | State::Attack);
        if self.without_hit.trips(fighting, delta, rules.oracles.stuck_time) {
            verdicts.push(Verdict::Stuck(rules.oracles.stuck_time));
        }
        let still = distance / delta < rules.locomotion.idle_speed;
        let striding = shown.filter(|&gait| gait != Gait::Wait && still);
        if self.in_place.trips(striding.is_some(), delta, rules.oracles.run_in_place_time) {
            verdicts.extend(striding.map(Verdict::RunsInPlace));
        }
        verdicts
    }
}
