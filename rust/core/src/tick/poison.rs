//! Damage that goes on after the hit.

use super::data::PoisonRules;
use super::{Handle, Tick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Poison {
    pub source: Handle,
    pub next_strike: Tick,
    pub strikes_left: u32,
}

impl Poison {
    /// A fresh dose keeps the beat of the old one, or steady hits would put the strike off for ever.
    pub fn dose(old: Option<Self>, source: Handle, tick: Tick, rules: &PoisonRules) -> Self {
        Self {
            source,
            next_strike: old.map_or(tick + rules.interval, |old| old.next_strike),
            strikes_left: rules.damage * rules.strikes_per_step,
        }
    }

    /// The damage of this strike, and the poison that is left after it.
    pub fn strike(self, rules: &PoisonRules) -> (u32, Option<Self>) {
        let rest = (self.strikes_left > 1).then(|| Self {
            next_strike: self.next_strike + rules.interval,
            strikes_left: self.strikes_left - 1,
            ..self
        });
        (self.strikes_left.div_ceil(rules.strikes_per_step), rest)
    }
}
