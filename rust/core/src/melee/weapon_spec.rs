//! The one place where a weapon from any source is merged and checked.

use serde::Deserialize;

use super::weapon::nth_or_last;
use super::{Cone, Element, Step, Weapon};
use crate::DataError;
use crate::data::range::Range;

const MAX_STEPS: usize = 32;
const HITS: Range = Range::closed(1.0, 100.0);
const TARGETS: Range = Range::closed(1.0, 10_000.0);
const ANGLE: Range = Range::closed(0.0, 180.0);

/// A weapon as written down: any field may be left to a base weapon. See `docs/data.md`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the manual explains each field")]
pub struct WeaponSpec {
    pub id: Option<i64>,
    pub name: Option<String>,
    pub hits_per_step: Option<Vec<i64>>,
    pub damage_mult: Option<Vec<f64>>,
    pub knockback: Option<Vec<f64>>,
    pub damaging_frac: Option<Vec<f64>>,
    pub damaging_end: Option<Vec<f64>>,
    pub max_targets: Option<i64>,
    pub max_targets_per_step: Option<Vec<i64>>,
    pub just_start: Option<Vec<f64>>,
    pub just_end: Option<Vec<f64>>,
    pub speed_mult: Option<f64>,
    pub turn_limit_deg: Option<f64>,
    pub hit_h_dist: Option<f64>,
    pub hit_v_dist: Option<f64>,
    pub hit_h_angle_deg: Option<f64>,
    pub hit_v_angle_deg: Option<f64>,
    pub element: Option<String>,
    pub element_level: Option<i64>,
}

impl WeaponSpec {
    /// Fills the gaps from `base` and checks every figure.
    ///
    /// The step lists that are given set the number of steps, and must agree. The base's others
    /// are cut to fit, or repeat their last figure.
    pub fn build(&self, base: Option<&Weapon>) -> Result<Weapon, DataError> {
        let figure = |field, given: Option<f64>, inherit: fn(&Weapon) -> f64, range: Range| {
            range.check(field, required(field, given.or(base.map(inherit)))?)
        };
        let just_start = self.just_start.as_ref().or(base.map(|base| &base.just_start));
        let just_start = required("just_start", just_start)?.clone();
        let just_end = self.just_end.as_ref().or(base.map(|base| &base.just_end));
        let just_end = just_end.cloned().unwrap_or_else(Self::no_closing_edge);
        Self::check_chain_windows(&just_start, &just_end)?;
        let element = base.map(|base| base.element.clone()).unwrap_or_default();
        Ok(Weapon {
            name: required("name", self.name.as_deref().or(base.map(Weapon::name)))?.to_owned(),
            steps: (0..self.step_count(base)?)
                .map(|index| self.step(index, base))
                .collect::<Result<_, _>>()?,
            just_start,
            just_end,
            cone: Cone {
                h_dist: figure("hit_h_dist", self.hit_h_dist, |w| w.cone.h_dist, Range::POSITIVE)?,
                v_dist: figure(
                    "hit_v_dist",
                    self.hit_v_dist,
                    |w| w.cone.v_dist,
                    Range::NOT_NEGATIVE,
                )?,
                h_angle_deg: figure(
                    "hit_h_angle_deg",
                    self.hit_h_angle_deg,
                    |w| w.cone.h_angle_deg,
                    ANGLE,
                )?,
                v_angle_deg: figure(
                    "hit_v_angle_deg",
                    self.hit_v_angle_deg,
                    |w| w.cone.v_angle_deg,
                    ANGLE,
                )?,
            },
            speed_mult: figure("speed_mult", self.speed_mult, |w| w.speed_mult, Range::POSITIVE)?,
            turn_limit_deg: figure(
                "turn_limit_deg",
                self.turn_limit_deg,
                |w| w.turn_limit_deg,
                ANGLE,
            )?,
            element: Element {
                name: self.element.clone().unwrap_or(element.name),
                level: self.element_level.unwrap_or(element.level),
            },
        })
    }

    pub(crate) fn no_closing_edge() -> Vec<f64> {
        vec![1.0]
    }

    pub(crate) fn check_chain_windows(starts: &[f64], ends: &[f64]) -> Result<(), DataError> {
        check_length("just_start", starts.len())?;
        check_length("just_end", ends.len())?;
        for index in 0..starts.len().max(ends.len()) {
            let (start, end) =
                (nth_or_last(starts, index as u32 + 1), nth_or_last(ends, index as u32 + 1));
            Range::FRACTION.check(&format!("just_start[{index}]"), start)?;
            Range::closed(start, 1.0).check(&format!("just_end[{index}]"), end)?;
        }
        Ok(())
    }

    fn step_count(&self, base: Option<&Weapon>) -> Result<usize, DataError> {
        let lengths = [
            ("hits_per_step", self.hits_per_step.as_ref().map(Vec::len)),
            ("damage_mult", self.damage_mult.as_ref().map(Vec::len)),
            ("knockback", self.knockback.as_ref().map(Vec::len)),
            ("damaging_frac", self.damaging_frac.as_ref().map(Vec::len)),
            ("damaging_end", self.damaging_end.as_ref().map(Vec::len)),
            ("max_targets_per_step", self.max_targets_per_step.as_ref().map(Vec::len)),
        ];
        let mut given = lengths.into_iter().filter_map(|(field, length)| Some((field, length?)));
        let Some((first, count)) = given.next() else {
            return required("hits_per_step", base.map(|base| base.steps.len()));
        };
        check_length(first, count)?;
        match given.find(|&(_, length)| length != count) {
            Some((field, length)) => Err(DataError::new(
                field,
                format!(
                    "has {length} figures, but {first} has {count}; give each list one figure a step"
                ),
            )),
            None => Ok(count),
        }
    }

    fn step(&self, index: usize, base: Option<&Weapon>) -> Result<Step, DataError> {
        let base = base.map(|base| base.step(index as u32 + 1));
        let figure = |field: &str, given: Option<f64>, inherit: fn(Step) -> f64, range: Range| {
            range.check(&format!("{field}[{index}]"), required(field, given.or(base.map(inherit)))?)
        };
        let real = |list: &Option<Vec<f64>>| list.as_ref().map(|list| list[index]);
        let whole = |list: &Option<Vec<i64>>| list.as_ref().map(|list| list[index] as f64);
        let every_step = self.max_targets.map(|count| TARGETS.check("max_targets", count as f64));
        let targets = whole(&self.max_targets_per_step).or(every_step.transpose()?);
        let damaging_frac = figure(
            "damaging_frac",
            real(&self.damaging_frac),
            |s| s.damaging_frac,
            Range::above_zero_to(1.0),
        )?;
        let damaging_end =
            real(&self.damaging_end).or(base.map(|base| base.damaging_end)).unwrap_or(0.0);
        if damaging_end != 0.0 && !(damaging_frac..=1.0).contains(&damaging_end) {
            let problem = format!(
                "is {damaging_end}, but must be from damaging_frac ({damaging_frac}) to 1, or 0 for no hit window"
            );
            return Err(DataError::new(&format!("damaging_end[{index}]"), problem));
        }
        Ok(Step {
            hits: figure("hits_per_step", whole(&self.hits_per_step), |s| s.hits.into(), HITS)?
                as u32,
            damage_mult: figure(
                "damage_mult",
                real(&self.damage_mult),
                |s| s.damage_mult,
                Range::NOT_NEGATIVE,
            )?,
            knockback: figure(
                "knockback",
                real(&self.knockback),
                |s| s.knockback,
                Range::NOT_NEGATIVE,
            )?,
            damaging_frac,
            damaging_end,
            max_targets: figure("max_targets_per_step", targets, |s| s.max_targets.into(), TARGETS)?
                as u32,
        })
    }
}

impl From<&Weapon> for WeaponSpec {
    /// Every figure spelt out. `max_targets_per_step` is given only where the steps differ, and
    /// `damaging_end` and `just_end` only where they have an effect.
    fn from(weapon: &Weapon) -> Self {
        let reals = |figure: fn(&Step) -> f64| Some(weapon.steps.iter().map(figure).collect());
        let targets: Vec<i64> = weapon.steps.iter().map(|step| step.max_targets.into()).collect();
        Self {
            id: None,
            name: Some(weapon.name.clone()),
            hits_per_step: Some(weapon.steps.iter().map(|step| step.hits.into()).collect()),
            damage_mult: reals(|step| step.damage_mult),
            knockback: reals(|step| step.knockback),
            damaging_frac: reals(|step| step.damaging_frac),
            damaging_end: reals(|step| step.damaging_end)
                .filter(|ends: &Vec<f64>| ends.iter().any(|&end| end > 0.0)),
            max_targets: targets.first().copied(),
            max_targets_per_step: targets
                .windows(2)
                .any(|pair| pair[0] != pair[1])
                .then_some(targets),
            just_start: Some(weapon.just_start.clone()),
            just_end: Some(weapon.just_end.clone())
                .filter(|ends| ends.iter().any(|&end| end < 1.0)),
            speed_mult: Some(weapon.speed_mult),
            turn_limit_deg: Some(weapon.turn_limit_deg),
            hit_h_dist: Some(weapon.cone.h_dist),
            hit_v_dist: Some(weapon.cone.v_dist),
            hit_h_angle_deg: Some(weapon.cone.h_angle_deg),
            hit_v_angle_deg: Some(weapon.cone.v_angle_deg),
            element: Some(weapon.element.name.clone()),
            element_level: Some(weapon.element.level),
        }
    }
}

fn required<T>(field: &str, value: Option<T>) -> Result<T, DataError> {
    value.ok_or_else(|| DataError::new(field, "is missing"))
}

fn check_length(field: &str, length: usize) -> Result<(), DataError> {
    if (1..=MAX_STEPS).contains(&length) {
        return Ok(());
    }
    Err(DataError::new(field, format!("has {length} figures, but must have from 1 to {MAX_STEPS}")))
}
