//! Which of wait, walk and run a body shows.

use serde::{Deserialize, Serialize};

use crate::data::range::{not_negative, positive};
use crate::time::{reached, usable};

/// See `locomotion` in `data/companion_rules.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the data file explains each field")]
pub struct LocomotionRules {
    #[serde(deserialize_with = "positive")]
    pub idle_speed: f64,
    #[serde(deserialize_with = "positive")]
    pub run_enter: f64,
    #[serde(deserialize_with = "positive")]
    pub run_exit: f64,
    #[serde(deserialize_with = "not_negative")]
    pub swap_hold: f64,
}

/// A locomotion clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Standing.
    #[default]
    Wait,
    /// Moving slowly.
    Walk,
    /// Moving fast.
    Run,
}

impl Gait {
    /// All three, slowest first.
    pub const ALL: [Self; 3] = [Self::Wait, Self::Walk, Self::Run];

    /// The role that plays it.
    pub fn role(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Walk => "walk",
            Self::Run => "run",
        }
    }

    /// The gait that a role plays, if it is one of the three.
    pub fn of_role(role: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gait| gait.role() == role)
    }
}

/// The gait for an intent and a measured speed. A run holds down to a lower speed than starts it.
pub fn locomotion_clip(
    intent_moving: bool,
    speed: f64,
    current: Gait,
    rules: &LocomotionRules,
) -> Gait {
    if !intent_moving || speed.is_nan() || speed < rules.idle_speed {
        Gait::Wait
    } else if speed > rules.run_enter || (current == Gait::Run && speed >= rules.run_exit) {
        Gait::Run
    } else {
        Gait::Walk
    }
}

/// [`locomotion_clip`] over time, with swaps of walk and run held apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Locomotion {
    pub(crate) gait: Gait,
    pub(crate) hold_left: f64,
}

impl Locomotion {
    /// The gait last chosen.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// Chooses the gait for a frame in which the body covered `distance`. Keeps it if no time passed.
    pub fn update(
        &mut self,
        delta: f64,
        intent_moving: bool,
        distance: f64,
        rules: &LocomotionRules,
    ) -> Gait {
        let delta = usable(delta);
        if delta == 0.0 {
            return self.gait;
        }
        self.hold_left = (self.hold_left - delta).max(0.0);
        let wanted = locomotion_clip(intent_moving, distance / delta, self.gait, rules);
        if wanted == Gait::Wait || self.gait == Gait::Wait {
            self.gait = wanted;
        } else if wanted != self.gait && reached(0.0, self.hold_left) {
            self.gait = wanted;
            self.hold_left = rules.swap_hold;
        }
        self.gait
    }
}
