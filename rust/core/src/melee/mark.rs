//! The moments of a swing that a timeline shows, and how far each may be moved.

use super::Weapon;

const STEPS_IN_A_SWING: f64 = 100.0;
/// The least that a mark moves by.
pub(super) const NOTCH: f64 = 1.0 / STEPS_IN_A_SWING;

/// The nearest hundredth from 0 to 1.
pub(super) fn snapped(fraction: f64) -> f64 {
    (fraction.clamp(0.0, 1.0) * STEPS_IN_A_SWING).round() / STEPS_IN_A_SWING
}

/// A moment in one step's swing, as a fraction of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The chain window opens.
    ChainOpens,
    /// The chain window closes.
    ChainCloses,
    /// The damaging frame.
    Hit,
    /// The hit window closes; with none, at the damaging frame.
    HitCloses,
}

impl Mark {
    /// Every mark.
    pub const ALL: [Self; 4] = [Self::ChainOpens, Self::ChainCloses, Self::Hit, Self::HitCloses];

    /// The list of a weapon that holds it.
    pub fn field(self) -> &'static str {
        match self {
            Self::ChainOpens => "just_start",
            Self::ChainCloses => "just_end",
            Self::Hit => "damaging_frac",
            Self::HitCloses => "damaging_end",
        }
    }

    /// Where it is in a step, counted from 1. The finisher has no chain window, and a step that
    /// lists its hits has no damaging frame. A weapon with moves has their marks instead.
    pub fn of(self, weapon: &Weapon, step: u32) -> Option<f64> {
        let is_listed =
            (1..=weapon.step_count()).contains(&step) && weapon.move_at(step).is_listed();
        let values = is_listed.then(|| weapon.step(step))?;
        Some(match self {
            Self::ChainOpens => weapon.chain_window(step)?.0,
            Self::ChainCloses => weapon.chain_window(step)?.1,
            _ if weapon.values.listed_hit_times(step).is_some() => return None,
            Self::Hit => values.damaging_frac,
            Self::HitCloses => values.damaging_end.max(values.damaging_frac),
        })
    }

    /// Its list, with that step's mark at the hundredth nearest `wanted` that the weapon allows.
    pub fn moved(self, weapon: &Weapon, step: u32, wanted: f64) -> Option<Vec<f64>> {
        self.of(weapon, step).filter(|_| wanted.is_finite())?;
        let wanted = snapped(wanted);
        let (values, (start, end)) = (weapon.step(step), weapon.values.listed_window(step));
        let listed = weapon.values.just_start.len().max(weapon.values.just_end.len());
        let windows = (weapon.step_count() - 1).max(listed as u32);
        let (starts, ends) = (1..=windows).map(|step| weapon.values.listed_window(step)).unzip();
        let steps = (1..=weapon.step_count()).map(|step| weapon.step(step));
        let (mut list, allowed): (Vec<f64>, f64) = match self {
            Self::ChainOpens => (starts, wanted.min(end)),
            Self::ChainCloses => (ends, wanted.max(start)),
            Self::Hit => {
                let latest = if values.damaging_end > 0.0 { values.damaging_end } else { 1.0 };
                let allowed = wanted.max(NOTCH).min(latest);
                (steps.map(|step| step.damaging_frac).collect(), allowed)
            }
            Self::HitCloses => {
                let allowed = if wanted > values.damaging_frac { wanted } else { 0.0 };
                (steps.map(|step| step.damaging_end).collect(), allowed)
            }
        };
        *list.get_mut(step as usize - 1)? = allowed;
        Some(list)
    }
}
