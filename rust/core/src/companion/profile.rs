//! Who a companion is: its class and its weapon.

use std::sync::Arc;

use serde::Deserialize;

use crate::DataError;
use crate::melee::{Stats, Weapon};

/// An entry of `data/companions.ron`, with its references resolved.
#[derive(Clone, Debug)]
pub struct Profile {
    /// What the game calls it.
    pub id: String,
    /// Where its stats come from.
    pub class: Class,
    /// The type number of `weapon`.
    pub weapon_type: i64,
    /// What it swings.
    pub weapon: Arc<Weapon>,
}

/// Stats by level.
#[derive(Clone, Debug)]
pub struct Class {
    name: String,
    /// By rising level; never empty.
    points: Vec<(i64, Stats)>,
}

impl Class {
    /// Its name in the data.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Linear between the listed levels, then truncated. Outside them, the nearest.
    pub fn stats_at(&self, level: i64) -> Stats {
        let above = self.points.partition_point(|&(listed, _)| listed <= level);
        let (low_level, low) = self.points[above.saturating_sub(1)];
        let Some(&(high_level, high)) = self.points.get(above).filter(|_| above > 0) else {
            return low;
        };
        // In integers, so that a figure which is exactly whole is never truncated to one less.
        let between = |low: i64, high: i64| {
            (low * (high_level - level) + high * (level - low_level)) / (high_level - low_level)
        };
        Stats {
            attack: between(low.attack, high.attack),
            accuracy: between(low.accuracy, high.accuracy),
        }
    }
}

/// `data/classes.ron` as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassTable {
    levels: Vec<u16>,
    classes: Vec<ClassRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassRow {
    name: String,
    attack: Vec<u32>,
    accuracy: Vec<u32>,
}

impl ClassTable {
    pub(crate) fn build(self) -> Result<Vec<Class>, DataError> {
        if self.levels.is_empty() || !self.levels.is_sorted_by(|a, b| a < b) {
            return Err(DataError::new("levels", "must list at least one level, in rising order"));
        }
        let mut classes: Vec<Class> = Vec::new();
        for ClassRow { name, attack, accuracy } in self.classes {
            if classes.iter().any(|class| class.name == name) {
                return Err(DataError::new(&name, "is listed twice"));
            }
            for (field, figures) in [("attack", &attack), ("accuracy", &accuracy)] {
                if figures.len() != self.levels.len() {
                    let problem =
                        format!("has {} figures for {} levels", figures.len(), self.levels.len());
                    return Err(DataError::new(field, problem).within(&name));
                }
            }
            let stats = attack.iter().zip(&accuracy).map(|(&attack, &accuracy)| Stats {
                attack: attack.into(),
                accuracy: accuracy.into(),
            });
            let points = self.levels.iter().map(|&level| level.into()).zip(stats).collect();
            classes.push(Class { name, points });
        }
        Ok(classes)
    }
}
