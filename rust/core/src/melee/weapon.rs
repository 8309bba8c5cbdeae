//! A weapon whose figures have been checked.

use serde::{Deserialize, Serialize};

use super::Cone;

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

/// Made by [`WeaponSpec::build`](super::WeaponSpec::build). Always has a step and a `just_start`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub(super) name: String,
    pub(super) steps: Vec<Step>,
    pub(super) just_start: Vec<f64>,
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

    /// Where a step's chain window opens. The finisher has none.
    pub(crate) fn window_start(&self, step: u32) -> Option<f64> {
        (step < self.step_count()).then(|| nth_or_last(&self.just_start, step))
    }

    pub(crate) fn speed_mult(&self) -> f64 {
        self.speed_mult
    }

    pub(crate) fn has_figures_of(&self, other: &Self) -> bool {
        Self { name: other.name.clone(), ..self.retimed(&other.just_start) } == *other
    }

    pub(crate) fn retimed(&self, just_start: &[f64]) -> Self {
        Self { just_start: just_start.to_vec(), ..self.clone() }
    }
}

fn nth_or_last<T: Copy>(list: &[T], number: u32) -> T {
    list[(number as usize).clamp(1, list.len()) - 1]
}
