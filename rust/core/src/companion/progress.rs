//! Noticing that a chase is getting nowhere.

use super::CombatRules;
use crate::TargetId;
use crate::time::reached;

/// Closing on still more goals without landing a hit is no longer progress.
const MOST_GOALS: usize = 8;

/// The closest that the companion has come to each goal, so that swapping between goals earns nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// A goal of `None` is the leader.
    pub(crate) closest: Vec<(Option<TargetId>, f64)>,
    pub(crate) stalled_for: f64,
    pub(crate) since_reset: f64,
}

impl Progress {
    pub(super) fn reset(&mut self) {
        self.closest.clear();
        (self.stalled_for, self.since_reset) = (0.0, 0.0);
    }

    pub(super) fn pass_time(&mut self, delta: f64) {
        self.stalled_for += delta;
        self.since_reset += delta;
    }

    pub(super) fn observe(&mut self, goal: Option<TargetId>, distance: f64, rules: &CombatRules) {
        if let Some((_, closest)) = self.closest.iter_mut().find(|(known, _)| *known == goal) {
            if distance <= *closest - rules.progress_step {
                *closest = distance;
                self.stalled_for = 0.0;
            }
        } else if self.closest.len() < MOST_GOALS {
            self.closest.push((goal, distance));
        }
    }

    pub(super) fn handles_mut(&mut self) -> impl Iterator<Item = &mut TargetId> {
        self.closest.iter_mut().filter_map(|(goal, _)| goal.as_mut())
    }

    pub(super) fn is_regroup_hopeless(&self, rules: &CombatRules) -> bool {
        self.has_stalled(rules.no_progress_time) || reached(self.since_reset, rules.longest_regroup)
    }

    pub(super) fn has_stalled(&self, patience: f64) -> bool {
        reached(self.stalled_for, patience)
    }
}
