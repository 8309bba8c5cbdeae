//! From places in the tables that a state was saved with, to places in today's.

use serde::{Deserialize, Serialize};

use super::State;
use crate::snapshot::SnapshotError;
use crate::tick::data::Ammunition;
use crate::tick::fighter::Role;
use crate::tick::{Id, Missile, Table, TickData};

/// The ids of each table, in the order of their places.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Names {
    npcs: Vec<String>,
    spells: Vec<String>,
    arrows: Vec<String>,
    weapons: Vec<String>,
    runes: Vec<String>,
}

impl Names {
    pub fn of(data: &TickData) -> Self {
        Self {
            npcs: data.npcs().ids_by_place(),
            spells: data.spells().ids_by_place(),
            arrows: data.arrows().ids_by_place(),
            weapons: data.weapons().ids_by_place(),
            runes: data.runes().ids_by_place(),
        }
    }
}

fn linker<T: Clone>(
    noun: &'static str,
    names: &[String],
    table: &Table<T>,
) -> impl Fn(&mut Id<T>) -> Result<(), SnapshotError> {
    move |id| {
        let nameless = || SnapshotError::Corrupt(format!("it has no name for one {noun}"));
        let name = names.get(id.index()).ok_or_else(nameless)?;
        *id = table
            .find(name)
            .ok_or_else(|| SnapshotError::NotInData { noun, id: format!("{name:.64}") })?;
        Ok(())
    }
}

impl State {
    /// The data may lack whatever nobody uses.
    pub(super) fn relink(&mut self, data: &TickData) -> Result<(), SnapshotError> {
        let npc = linker("NPC", &self.names.npcs, data.npcs());
        let spell = linker("spell", &self.names.spells, data.spells());
        let arrow = linker("arrow", &self.names.arrows, data.arrows());
        let weapon = linker("weapon", &self.names.weapons, data.weapons());
        let rune = linker("rune", &self.names.runes, data.runes());
        for fighter in self.roster.fighters_mut() {
            match &mut fighter.role {
                Role::Mob(mob) => npc(&mut mob.npc)?,
                Role::Player(player) => {
                    player.spell.iter_mut().try_for_each(&spell)?;
                    player.arrow.iter_mut().try_for_each(&arrow)?;
                    player.weapon.iter_mut().try_for_each(&weapon)?;
                    player.stock.0.iter_mut().try_for_each(|(item, _)| match item {
                        Ammunition::Arrow(id) => arrow(id),
                        Ammunition::Rune(id) => rune(id),
                    })?;
                }
            }
        }
        self.projectiles.iter_mut().try_for_each(|projectile| {
            match &mut projectile.launch.missile {
                Missile::Arrow(id) => arrow(id),
                Missile::Spell(id) => spell(id),
            }
        })
    }
}
