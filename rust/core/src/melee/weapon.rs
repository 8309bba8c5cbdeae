//! A weapon whose figures have been checked.

use serde::{Deserialize, Serialize};

use super::{Cone, WeaponSpec};
use crate::geometry::turn_between;

/// The figures of one combo step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Hits that each target takes.
    pub hits: u32,
    /// Multiplies the attacker's attack.
    pub damage_mult: f64,
    /// Length of the knockback vector.
    pub knockback: f64,
    /// Where in the swing the hit lands.
    pub damaging_frac: f64,
    /// Where its hit window closes; 0 for none, so that only the damaging frame hits.
    pub damaging_end: f64,
    /// Most targets that one swing strikes.
    pub max_targets: u32,
}

/// What a strong attack carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// Any text; empty for none.
    pub name: String,
    /// Passed on to the receiver.
    pub level: i64,
}

/// Made by [`WeaponSpec::build`](super::WeaponSpec::build). Always has a step, a `just_start` and a `just_end`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub(super) name: String,
    pub(super) steps: Vec<Step>,
    pub(super) just_start: Vec<f64>,
    pub(super) just_end: Vec<f64>,
    pub(super) cone: Cone,
    pub(super) speed_mult: f64,
    pub(super) turn_limit_deg: f64,
    pub(super) element: Element,
}

impl Weapon {
    /// Its name in the data.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shape that each of its swings covers.
    pub fn cone(&self) -> Cone {
        self.cone
    }

    /// What its strong attacks carry.
    pub fn element(&self) -> &Element {
        &self.element
    }

    /// Length of its combo.
    pub fn step_count(&self) -> u32 {
        self.steps.len() as u32
    }

    /// The figures of a step, counted from 1. Past the end, the last.
    pub fn step(&self, number: u32) -> Step {
        nth_or_last(&self.steps, number)
    }

    /// The threshold that its combo config lists for chaining from a step.
    pub fn listed_just_start(&self, from_step: u32) -> Option<f64> {
        self.just_start.get(from_step.checked_sub(1)? as usize).copied()
    }

    /// Where a step's chain window opens and closes. The finisher has none.
    pub fn chain_window(&self, step: u32) -> Option<(f64, f64)> {
        (step < self.step_count())
            .then(|| (nth_or_last(&self.just_start, step), nth_or_last(&self.just_end, step)))
    }

    /// How far an attacker turns from one yaw towards another as a step starts, signed.
    pub(crate) fn turn(&self, from: f64, towards: f64) -> f64 {
        let limit = self.turn_limit_deg.to_radians();
        turn_between(from, towards).clamp(-limit, limit)
    }

    /// For one that was read from a snapshot.
    pub(crate) fn check(&self) -> Result<(), String> {
        let spec = WeaponSpec { just_end: Some(self.just_end.clone()), ..WeaponSpec::from(self) };
        spec.build(None).map(drop).map_err(|error| format!("its weapon's {error}"))
    }

    pub(crate) fn speed_mult(&self) -> f64 {
        self.speed_mult
    }

    pub(crate) fn has_figures_of(&self, other: &Self) -> bool {
        Self { name: other.name.clone(), ..self.retimed(&other.just_start, &other.just_end) }
            == *other
    }

    pub(crate) fn retimed(&self, just_start: &[f64], just_end: &[f64]) -> Self {
        Self { just_start: just_start.to_vec(), just_end: just_end.to_vec(), ..self.clone() }
    }
}

pub(super) fn nth_or_last<T: Copy>(list: &[T], number: u32) -> T {
    list[(number as usize).clamp(1, list.len()) - 1]
}
