//! A weapon whose values have been checked.

use serde::{Deserialize, Serialize};

use super::Cone;
use super::weapon_values::{ChainWindows, WeaponValues, nth_or_last};
use crate::data::record::Record;
use crate::data::{DataError, Node, Shape, parse_ron};
use crate::geometry::turn_between;

/// The values of one combo step.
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

/// Made by [`WeaponSpec::build`](super::WeaponSpec::build). Always has a step and a `just_start`.
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub(super) values: WeaponValues,
    /// A copy of two of the values, so that it can be lent.
    element: Element,
}

impl From<WeaponValues> for Weapon {
    fn from(values: WeaponValues) -> Self {
        Self {
            element: Element { name: values.element.clone(), level: values.element_level },
            values,
        }
    }
}

impl Weapon {
    pub(crate) fn build(base: Option<&Self>, changes: Node) -> Result<Self, DataError> {
        WeaponValues::build(base.map(|base| &base.values), changes).map(Self::from)
    }

    /// Its name in the data.
    pub fn name(&self) -> &str {
        &self.values.name
    }

    /// The shape that each of its swings covers.
    pub fn cone(&self) -> Cone {
        Cone {
            h_dist: self.values.hit_h_dist,
            v_dist: self.values.hit_v_dist,
            h_angle_deg: self.values.hit_h_angle_deg,
            v_angle_deg: self.values.hit_v_angle_deg,
        }
    }

    /// What its strong attacks carry.
    pub fn element(&self) -> &Element {
        &self.element
    }

    /// Length of its combo.
    pub fn step_count(&self) -> u32 {
        self.values.hits_per_step.len() as u32
    }

    /// The values of a step, counted from 1. Past the end, the last.
    pub fn step(&self, number: u32) -> Step {
        let values = &self.values;
        let of_step = |list| nth_or_last(list, number).unwrap_or_default();
        Step {
            hits: nth_or_last(&values.hits_per_step, number).unwrap_or_default(),
            damage_mult: of_step(&values.damage_mult),
            knockback: of_step(&values.knockback),
            damaging_frac: of_step(&values.damaging_frac),
            damaging_end: of_step(&values.damaging_end),
            max_targets: nth_or_last(&values.max_targets_per_step, number)
                .unwrap_or(values.max_targets),
        }
    }

    /// The threshold that its combo config lists for chaining from a step.
    pub fn listed_just_start(&self, from_step: u32) -> Option<f64> {
        self.values.just_start.get(from_step.checked_sub(1)? as usize).copied()
    }

    /// Where a step's chain window opens and closes. The finisher has none.
    pub fn chain_window(&self, step: u32) -> Option<(f64, f64)> {
        (step < self.step_count()).then(|| self.listed_window(step))
    }

    pub(super) fn listed_window(&self, step: u32) -> (f64, f64) {
        let WeaponValues { just_start, just_end, .. } = &self.values;
        (nth_or_last(just_start, step).unwrap_or(0.0), nth_or_last(just_end, step).unwrap_or(1.0))
    }

    /// Its fields as a file names them, less the lists that are empty, and `combo_steps`.
    #[doc(hidden)]
    pub fn describe(&self) -> Node {
        let mut node = self.values.to_node();
        if let Shape::Fields(fields) = &mut node.shape {
            fields.retain(|(_, value)| value.shape != Shape::List(Vec::new()));
        }
        node.set(&["combo_steps"], self.step_count().into());
        node
    }

    /// This weapon, standing in for one whose `changes` were refused. It takes their element, since
    /// games set that as they run, and a fault in another field must not cost a strong attack it.
    #[doc(hidden)]
    pub fn standing_in(&self, changes: &Node) -> Self {
        ["element", "element_level"].into_iter().fold(self.clone(), |weapon, field| {
            let change = Node::fields(changes.field(field).map(|value| (field, value.clone())));
            Self::build(Some(&weapon), change).unwrap_or(weapon)
        })
    }

    /// How far an attacker turns from one yaw towards another as a step starts, signed.
    pub(crate) fn turn(&self, step: u32, from: f64, towards: f64) -> f64 {
        let chained = (step > 1).then(|| nth_or_last(&self.values.chain_turn_limit_deg, step - 1));
        let limit = chained.flatten().unwrap_or(self.values.turn_limit_deg).to_radians();
        turn_between(from, towards).clamp(-limit, limit)
    }

    /// Every field by name, so that a later release reads it whatever fields have been added.
    pub(crate) fn to_ron(&self) -> String {
        ron::to_string(&self.values.to_node()).expect("values are plain data")
    }

    pub(crate) fn from_ron(text: &str) -> Result<Self, DataError> {
        Self::build(None, parse_ron("the snapshot", text)?)
    }

    pub(crate) fn speed_mult(&self) -> f64 {
        self.values.speed_mult
    }

    /// Whether the two differ in nothing but their names and chain windows.
    pub(crate) fn hits_like(&self, other: &Self) -> bool {
        let WeaponValues { name, just_start, just_end, .. } = other.values.clone();
        WeaponValues { name, just_start, just_end, ..self.values.clone() } == other.values
    }

    pub(crate) fn with_windows(&self, windows: &ChainWindows) -> Self {
        let ChainWindows { just_start, just_end } = windows.clone();
        WeaponValues { just_start, just_end, ..self.values.clone() }.into()
    }
}
