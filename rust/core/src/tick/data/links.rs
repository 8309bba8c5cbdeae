//! The references between entries, checked at load so that a tick looks up no names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::content::{Content, List};
use super::{Arrow, Id, Npc, Spell, Table, TickData, Weapon};
use crate::data::{DataError, Node};
use crate::tick::{AttackType, Word};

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

impl Links {
    /// Links afresh the entries that `changes` has, which `all` has taken on.
    pub fn update(&mut self, all: &Content, changes: &Content) {
        relink(&mut self.npc_missiles, &all.npcs, &changes.npcs, |Npc { combat, .. }| {
            (all.spells.find(&combat.spell_id), all.arrows.find(&combat.arrow_id))
        });
        relink(&mut self.spell_costs, &all.spells, &changes.spells, |spell| {
            let costs = spell.runes.iter();
            costs.filter_map(|cost| Some((all.runes.find(&cost.rune)?, cost.count))).collect()
        });
        relink(&mut self.weapon_runes, &all.weapons, &changes.weapons, |weapon| {
            all.runes.find(&weapon.supplies)
        });
    }
}

fn relink<T: Clone, L: Default>(
    links: &mut Vec<L>,
    all: &Table<T>,
    changed: &Table<T>,
    link: impl Fn(&T) -> L,
) {
    for id in changed.ids().filter_map(|id| all.find(id)) {
        links.resize_with(links.len().max(id.index() + 1), L::default);
        links[id.index()] = link(&all[id]);
    }
}

/// What a reference may name: the data so far, and the changes that are about to join it.
pub(super) struct Lookup<'a>(pub [&'a Content; 2]);

impl Lookup<'_> {
    /// Checks the references of one of the changed entries.
    pub fn check(&self, list: List, id: &str) -> Result<(), DataError> {
        let [_, changes] = self.0;
        match list {
            List::Npcs => changes.npcs.get(id).map_or(Ok(()), |npc| self.check_npc(npc)),
            List::Spells => changes.spells.get(id).map_or(Ok(()), |spell| self.check_spell(spell)),
            List::Weapons => match changes.weapons.get(id).map_or("", |weapon| &weapon.supplies) {
                "" => Ok(()),
                rune => self.require(|it| &it.runes, "supplies", rune),
            },
            List::Arrows if self.has(|it| &it.runes, id) => {
                Err(DataError::new("id", "is also the id of a rune"))
            }
            List::Arrows => Ok(()),
        }
    }

    fn check_npc(&self, Npc { combat, .. }: &Npc) -> Result<(), DataError> {
        let need = |kind| Some(kind).filter(|kind| *kind == combat.attack_type);
        self.check_missile(|it| &it.spells, "spell_id", &combat.spell_id, need(AttackType::Magic))
            .and_then(|()| {
                let needed_for = need(AttackType::Ranged);
                self.check_missile(|it| &it.arrows, "arrow_id", &combat.arrow_id, needed_for)
            })
            .map_err(|error| error.in_field("combat"))
    }

    fn check_missile<T: Clone>(
        &self,
        table: fn(&Content) -> &Table<T>,
        field: &str,
        id: &str,
        needed_for: Option<AttackType>,
    ) -> Result<(), DataError> {
        match (id, needed_for) {
            ("", None) => Ok(()),
            ("", Some(kind)) => {
                let (kind, choices) = (kind.word(), DataError::one_of(self.ids(table)));
                Err(DataError::new(field, format!("is missing, but a {kind} mob needs {choices}")))
            }
            _ => self.require(table, field, id),
        }
    }

    fn check_spell(&self, spell: &Spell) -> Result<(), DataError> {
        let mut seen = BTreeSet::new();
        spell.runes.iter().try_for_each(|cost| {
            self.require(|it| &it.runes, "runes", &cost.rune)?;
            let twice =
                || DataError::new("runes", format!("lists {} twice", Node::from(&*cost.rune)));
            seen.insert(&cost.rune).then_some(()).ok_or_else(twice)
        })
    }

    fn require<T: Clone>(
        &self,
        table: fn(&Content) -> &Table<T>,
        field: &str,
        id: &str,
    ) -> Result<(), DataError> {
        let unknown = || DataError::unknown(field, id, self.ids(table));
        self.has(table, id).then_some(()).ok_or_else(unknown)
    }

    fn has<T: Clone>(&self, table: fn(&Content) -> &Table<T>, id: &str) -> bool {
        self.0.iter().any(|content| table(content).find(id).is_some())
    }

    fn ids<'a, T: Clone + 'a>(
        &'a self,
        table: fn(&Content) -> &Table<T>,
    ) -> impl Iterator<Item = &'a str> {
        let [known, changed] = self.0.map(table);
        known.ids().chain(changed.ids().filter(|id| known.find(id).is_none()))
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
        self.arrows()
            .find(id)
            .map(Ammunition::Arrow)
            .or_else(|| self.runes().find(id).map(Ammunition::Rune))
    }
}
