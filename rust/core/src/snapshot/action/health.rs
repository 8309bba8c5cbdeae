//! A health as the bytes that its node saves.

use serde::{Deserialize, Serialize};

use super::frozen::Frozen;
use super::names::{Names, References, id_at};
use super::{v1, v2};
use crate::Random;
use crate::action::Vitals;
use crate::action::vitals::Condition;
use crate::action::vitals::statuses::MAX_STATUSES;
use crate::melee::Health;
use crate::snapshot::{Payload, Saved, SnapshotError, load, require, save};

/// The additions are missing from format 1.
#[derive(PartialEq, Serialize, Deserialize)]
struct HealthNode(v1::HealthNode, Option<v2::HealthAdditions>);

impl Saved for HealthNode {
    const KIND: &'static str = "TandemHealth";

    fn check(&self) -> Result<(), String> {
        let v1::Health { points, max, stagger_left } = self.0.health;
        let statuses = self.1.as_ref().map_or(0, |added| added.condition.statuses.active.len());
        require(statuses <= MAX_STATUSES, "it has too many statuses")?;
        Health { points, max, stagger_left }.check()
    }

    fn read(payload: Payload) -> Result<Self, SnapshotError> {
        match payload.version() {
            1 => Ok(Self(payload.decode()?, None)),
            _ => payload.decode(),
        }
    }
}

#[doc(hidden)]
impl Vitals {
    /// Its state as bytes. `seed` is used if it has yet to roll.
    pub fn save(&mut self, names: &dyn Names, seed: fn() -> u64) -> Vec<u8> {
        let random = self.random.get_or_insert_with(|| Random::new(seed())).clone();
        let (mut condition, mut references) = (self.condition.clone(), References::default());
        for source in condition.statuses.active.iter_mut().filter_map(|it| it.source.as_mut()) {
            *source = references.place_of(*source, names);
        }
        let (condition, references) = (Frozen::freeze(&condition), references.into_list());
        let node = v1::HealthNode { health: Frozen::freeze(&self.health), random };
        save(&HealthNode(node, Some(v2::HealthAdditions { condition, references })))
    }

    /// Takes back what [`save`](Self::save) gave, or changes nothing. True if its points changed.
    pub fn load(&mut self, bytes: &[u8], names: &dyn Names) -> Result<bool, SnapshotError> {
        let HealthNode(v1::HealthNode { health, random }, added) = load(bytes)?;
        let health: Health = health.thaw().map_err(SnapshotError::Corrupt)?;
        let Condition { is_invulnerable, guard, .. } = self.condition;
        let mut condition = Condition { is_invulnerable, guard, ..Condition::default() };
        if let Some(added) = added {
            condition = added.condition.thaw().map_err(SnapshotError::Corrupt)?;
            for source in condition.statuses.active.iter_mut().filter_map(|it| it.source.as_mut()) {
                *source = id_at(*source, &added.references, names);
            }
        }
        let is_changed = (health.points, health.max) != (self.health.points, self.health.max);
        (self.health, self.condition) = (health, condition);
        (self.random, self.owes_death_report) = (Some(random), false);
        Ok(is_changed)
    }
}
