//! Which emotes come before idling and walking, and for how long.

use serde::{Deserialize, Serialize};

use super::{AttackType, Emote, Rules, Tick};

impl Emote {
    /// Whether it is an attack.
    pub fn is_combat(self) -> bool {
        matches!(self, Self::Melee | Self::Shoot | Self::Cast)
    }

    /// Whether it blocks idling and walking.
    pub fn is_priority(self) -> bool {
        self.is_combat() || self == Self::Death
    }
}

/// A priority emote and its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Emoting {
    /// Which.
    pub emote: Emote,
    /// When it began.
    pub since: Tick,
    /// The first tick in which it no longer blocks.
    pub until: Tick,
}

impl Emoting {
    pub(super) fn attack(attack_type: AttackType, speed: u32, tick: Tick, rules: &Rules) -> Self {
        let emote = match attack_type {
            AttackType::Melee => Emote::Melee,
            AttackType::Ranged => Emote::Shoot,
            AttackType::Magic => Emote::Cast,
        };
        Self {
            emote,
            since: tick,
            until: tick + speed.saturating_sub(1).max(rules.min_emote_ticks),
        }
    }

    pub(super) fn death(tick: Tick, rules: &Rules) -> Self {
        Self { emote: Emote::Death, since: tick, until: tick + rules.death_ticks }
    }
}
