//! A weapon as a Rust caller writes it. Its fields are fixed, since callers build it.

use serde::Deserialize;

use super::Weapon;
use crate::data::{DataError, Node};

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

macro_rules! conversions {
    ($($field:ident),*) => {
        impl WeaponSpec {
            fn to_node(&self) -> Node {
                Node::fields([$((stringify!($field), self.$field.clone().into())),*])
            }
        }

        impl From<&Weapon> for WeaponSpec {
            /// Every field that a spec has. `max_targets_per_step` is given only where the steps
            /// differ, and `damaging_end` and `just_end` only where they have an effect.
            fn from(weapon: &Weapon) -> Self {
                let node = weapon.describe();
                Self {
                    id: None,
                    $($field: node.field(stringify!($field)).and_then(|value| value.read().ok()),)*
                }
            }
        }
    };
}

conversions! {
    name, hits_per_step, damage_mult, knockback, damaging_frac, damaging_end, max_targets,
    max_targets_per_step, just_start, just_end, speed_mult, turn_limit_deg, hit_h_dist, hit_v_dist,
    hit_h_angle_deg, hit_v_angle_deg, element, element_level
}

impl WeaponSpec {
    /// Fills the gaps from `base` and checks every value.
    ///
    /// The step lists that are given set the number of steps, and must agree. The base's others
    /// are cut to fit, or repeat their last value.
    pub fn build(&self, base: Option<&Weapon>) -> Result<Weapon, DataError> {
        Weapon::build(base, self.to_node())
    }
}
