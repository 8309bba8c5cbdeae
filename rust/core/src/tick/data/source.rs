//! One file, read and laid over the data.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::items::{ArrowPatch, SpellPatch, WeaponPatch};
use super::npc::NpcPatch;
use super::patch::{Patch, patchable};
use super::rules::{RulesPatch, WorldRulesPatch};
use super::table::MOST_ENTRIES;
use super::{Arrow, Npc, Spell, Table, TickData, Weapon, manifest};
use crate::DataError;
use crate::data::{self, check_size, has_extension};
use crate::tick::check_id;

patchable! {
    /// What a new entry has in the fields that it does not name.
    Defaults, DefaultsPatch {
        npc: Npc as NpcPatch,
        spell: Spell as SpellPatch,
        arrow: Arrow as ArrowPatch,
        weapon: Weapon as WeaponPatch,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Source {
    pub rules: RulesPatch,
    pub world: WorldRulesPatch,
    pub defaults: DefaultsPatch,
    pub runes: Vec<String>,
    pub spells: Vec<SpellPatch>,
    pub arrows: Vec<ArrowPatch>,
    pub weapons: Vec<WeaponPatch>,
    pub npcs: Vec<NpcPatch>,
}

pub(super) fn read(name: &str, text: &str) -> Result<Source, DataError> {
    check_size(name, text.len() as u64)?;
    if has_extension(name, "json") {
        manifest::read(name, text)
    } else if ["ron", "tres", "res"].iter().any(|extension| has_extension(name, extension)) {
        // A resource comes written out as RON.
        data::read(name, text)
    } else {
        Err(DataError::new(name, "must end in .ron or .json"))
    }
}

pub(super) fn too_many(place: &str) -> DataError {
    DataError::new(place, format!("brings more than {MOST_ENTRIES} entries of one kind"))
}

/// The file that last named each entry, by its noun and id.
#[derive(Default)]
pub(super) struct Origins<'a>(BTreeMap<(&'static str, String), &'a str>);

impl Origins<'_> {
    /// Gives the field as that file spells it.
    pub fn fault(&self, noun: &'static str, id: &str, field: &str, problem: &str) -> DataError {
        let file = self.0.get(&(noun, id.to_owned())).copied().unwrap_or("the data");
        let field = if has_extension(file, "json") {
            manifest::spelling(noun, field)
        } else {
            field.to_owned()
        };
        DataError::new(&field, problem).within(&format!("{file}: {noun} {id:?}"))
    }
}

/// The patch of something with an id.
trait Entry<T>: Patch<T> {
    const NOUN: &'static str;

    fn id(&self) -> Option<&str>;

    /// A field that a new entry must name, and this does not.
    fn lacks(&self) -> Option<&'static str>;
}

macro_rules! entries {
    ($($patch:ty: $type:ty, $noun:literal, [$($required:ident),*];)*) => {$(
        impl Entry<$type> for $patch {
            const NOUN: &'static str = $noun;

            fn id(&self) -> Option<&str> {
                self.id.as_deref()
            }

            fn lacks(&self) -> Option<&'static str> {
                None$(.or(self.$required.is_none().then_some(stringify!($required))))*
            }
        }
    )*};
}

entries! {
    SpellPatch: Spell, "spell", [element, max_hit];
    ArrowPatch: Arrow, "arrow", [strength];
    WeaponPatch: Weapon, "weapon", [];
    NpcPatch: Npc, "npc", [];
}

impl Source {
    pub fn apply<'a>(
        self,
        file: &'a str,
        data: &mut TickData,
        origins: &mut Origins<'a>,
    ) -> Result<(), DataError> {
        // Milliseconds from an earlier file must not outrank the ticks that this one names.
        let mut in_ticks = Vec::new();
        for npc in &self.npcs {
            if npc.combat.as_ref().is_some_and(|combat| combat.respawn_ticks.is_some()) {
                in_ticks.extend(npc.id.clone());
            }
        }
        self.rules.apply(&mut data.rules);
        self.world.apply(&mut data.world);
        self.defaults.apply(&mut data.defaults);
        for rune in &self.runes {
            let fault = |problem| DataError::new(&format!("rune {rune:?}"), problem).within(file);
            check_id(rune).map_err(fault)?;
            data.runes.entry(rune, &()).ok_or_else(|| too_many(file))?;
        }
        let TickData { defaults, spells, arrows, weapons, npcs, .. } = data;
        lay(self.spells, spells, &defaults.spell, file, origins)?;
        lay(self.arrows, arrows, &defaults.arrow, file, origins)?;
        lay(self.weapons, weapons, &defaults.weapon, file, origins)?;
        lay(self.npcs, npcs, &defaults.npc, file, origins)?;
        for id in in_ticks {
            npcs.entry(&id, &defaults.npc).ok_or_else(|| too_many(file))?.combat.respawn_ms = None;
        }
        Ok(())
    }
}

fn lay<'a, T: Clone, P: Entry<T>>(
    patches: Vec<P>,
    table: &mut Table<T>,
    default: &T,
    file: &'a str,
    origins: &mut Origins<'a>,
) -> Result<(), DataError> {
    let mut seen = BTreeSet::new();
    for (number, patch) in (1..).zip(patches) {
        let unnamed =
            || DataError::new("id", "is missing").within(&format!("{file}: {} {number}", P::NOUN));
        let id = patch.id().ok_or_else(unnamed)?.to_owned();
        origins.0.insert((P::NOUN, id.clone()), file);
        let fault = |field, problem: &str| origins.fault(P::NOUN, &id, field, problem);
        check_id(&id).map_err(|refusal| fault("id", &refusal.to_string()))?;
        if !seen.insert(id.clone()) {
            return Err(fault("id", "is a duplicate; a file may list an id only once"));
        }
        if let Some(field) = patch.lacks().filter(|_| table.find(&id).is_none()) {
            return Err(fault(field, "is missing, and a new entry needs it"));
        }
        patch.apply(table.entry(&id, default).ok_or_else(|| too_many(file))?);
    }
    Ok(())
}
