//! The references between entries, checked at load so that a tick looks up no names.

use serde::{Deserialize, Serialize};

use super::source::Origins;
use super::{Arrow, Id, Npc, Spell, Table, TickData, Weapon};
use crate::DataError;
use crate::tick::{AttackType, Word};

const MOST_IDS_SHOWN: usize = 20;

/// What an attack uses up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::tick) enum Ammunition {
    Arrow(Id<Arrow>),
    Rune(Id<()>),
}

type Missiles = (Option<Id<Spell>>, Option<Id<Arrow>>);

/// Each list is in the order of its table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Links {
    npc_missiles: Vec<Missiles>,
    spell_costs: Vec<Vec<(Id<()>, u32)>>,
    weapon_runes: Vec<Option<Id<()>>>,
}

fn choices<T: Clone>(table: &Table<T>) -> String {
    let shown: Vec<&str> = table.ids().take(MOST_IDS_SHOWN).collect();
    let more = if table.entries().len() > shown.len() { " and others" } else { "" };
    format!("one of {}{more}", shown.join(", "))
}

fn resolve<T: Clone>(table: &Table<T>, id: &str) -> Result<Id<T>, String> {
    table.find(id).ok_or_else(|| format!("is {id:?}, but must be {}", choices(table)))
}

fn missile<T: Clone>(
    table: &Table<T>,
    id: &str,
    npc: &Npc,
    needed_for: AttackType,
) -> Result<Option<Id<T>>, String> {
    if !id.is_empty() {
        resolve(table, id).map(Some)
    } else if npc.combat.attack_type == needed_for {
        Err(format!("is missing, but a {} mob needs {}", needed_for.word(), choices(table)))
    } else {
        Ok(None)
    }
}

impl Links {
    pub fn of(data: &TickData, origins: &Origins) -> Result<Self, DataError> {
        let mut links = Self::default();
        for npc in data.npcs.entries() {
            let fault = |field, problem: String| origins.fault("npc", &npc.id, field, &problem);
            let spell = missile(&data.spells, &npc.combat.spell_id, npc, AttackType::Magic);
            let arrow = missile(&data.arrows, &npc.combat.arrow_id, npc, AttackType::Ranged);
            links.npc_missiles.push((
                spell.map_err(|problem| fault("combat.spell_id", problem))?,
                arrow.map_err(|problem| fault("combat.arrow_id", problem))?,
            ));
        }
        for spell in data.spells.entries() {
            let fault = |problem: String| origins.fault("spell", &spell.id, "runes", &problem);
            let mut costs: Vec<(Id<()>, u32)> = Vec::new();
            for cost in &spell.runes {
                let rune = resolve(&data.runes, &cost.rune).map_err(fault)?;
                if costs.iter().any(|(listed, _)| *listed == rune) {
                    return Err(fault(format!("lists {:?} twice", cost.rune)));
                }
                costs.push((rune, cost.count));
            }
            links.spell_costs.push(costs);
        }
        for weapon in data.weapons.entries() {
            let fault = |problem: String| origins.fault("weapon", &weapon.id, "supplies", &problem);
            let rune =
                (!weapon.supplies.is_empty()).then(|| resolve(&data.runes, &weapon.supplies));
            links.weapon_runes.push(rune.transpose().map_err(fault)?);
        }
        let mut runes = data.runes.ids();
        match runes.find(|rune| data.arrows.find(rune).is_some()) {
            Some(both) => Err(origins.fault("arrow", both, "id", "is also the id of a rune")),
            None => Ok(links),
        }
    }
}

impl TickData {
    pub(in crate::tick) fn missiles_of(&self, npc: Id<Npc>) -> Missiles {
        self.links.npc_missiles[npc.index()]
    }

    /// Less the rune that the weapon supplies.
    pub(in crate::tick) fn rune_costs(
        &self,
        spell: Id<Spell>,
        weapon: Option<Id<Weapon>>,
    ) -> impl Iterator<Item = (Ammunition, u32)> {
        let supplied = weapon.and_then(|weapon| self.links.weapon_runes[weapon.index()]);
        let costs = self.links.spell_costs[spell.index()].iter();
        costs
            .filter(move |(rune, _)| Some(*rune) != supplied)
            .map(|&(rune, count)| (Ammunition::Rune(rune), count))
    }

    pub(in crate::tick) fn ammunition(&self, id: &str) -> Option<Ammunition> {
        self.arrows
            .find(id)
            .map(Ammunition::Arrow)
            .or_else(|| self.runes.find(id).map(Ammunition::Rune))
    }
}
