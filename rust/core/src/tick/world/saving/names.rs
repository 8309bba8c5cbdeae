//! From places in the tables that a state was written with, to places in today's.

use serde::{Deserialize, Serialize};

use crate::snapshot::SnapshotError;
use crate::snapshot::tick::v1::{self, Names, Place};
use crate::tick::{Arrow, Id, Missile, Npc, Spell, Table, TickData, Weapon};

/// In the order of [`Names`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TableKind {
    Npcs,
    Spells,
    Arrows,
    Weapons,
    Runes,
}

pub fn all(data: &TickData) -> Names {
    [
        data.npcs().ids_by_place(),
        data.spells().ids_by_place(),
        data.arrows().ids_by_place(),
        data.weapons().ids_by_place(),
        data.runes().ids_by_place(),
    ]
}

pub fn place<T>(id: Id<T>) -> Place {
    id.index() as Place
}

/// The data may lack whatever nobody uses.
#[derive(Clone, Copy)]
pub struct Linker<'a> {
    pub names: &'a Names,
    pub data: &'a TickData,
}

type Linked<T> = Result<Id<T>, SnapshotError>;

impl Linker<'_> {
    pub fn npc(self, place: Place) -> Linked<Npc> {
        self.link(TableKind::Npcs, "NPC", self.data.npcs(), place)
    }

    pub fn spell(self, place: Place) -> Linked<Spell> {
        self.link(TableKind::Spells, "spell", self.data.spells(), place)
    }

    pub fn arrow(self, place: Place) -> Linked<Arrow> {
        self.link(TableKind::Arrows, "arrow", self.data.arrows(), place)
    }

    pub fn weapon(self, place: Place) -> Linked<Weapon> {
        self.link(TableKind::Weapons, "weapon", self.data.weapons(), place)
    }

    pub fn rune(self, place: Place) -> Linked<()> {
        self.link(TableKind::Runes, "rune", self.data.runes(), place)
    }

    pub fn missile(self, missile: v1::Missile) -> Result<Missile, SnapshotError> {
        match missile {
            v1::Missile::Arrow(place) => self.arrow(place).map(Missile::Arrow),
            v1::Missile::Spell(place) => self.spell(place).map(Missile::Spell),
        }
    }

    fn link<T: Clone>(
        self,
        kind: TableKind,
        noun: &'static str,
        table: &Table<T>,
        place: Place,
    ) -> Linked<T> {
        let nameless = || SnapshotError::Corrupt(format!("it has no name for one {noun}"));
        let name = self.names[kind as usize].get(usize::from(place)).ok_or_else(nameless)?;
        table.find(name).ok_or_else(|| SnapshotError::NotInData { noun, id: format!("{name:.64}") })
    }
}
