//! What tick data holds: its settings, and a table for each kind of entry.

use serde::{Deserialize, Serialize};

use super::{Arrow, Npc, Rules, Spell, Table, Weapon, WorldRules};
use crate::data::Node;
use crate::data::record::{Record, record};

record! {
    /// The sections of a file that are not lists. `data/tick/rules.ron` gives all their values.
    Settings {
        rules: Rules,
        world: WorldRules,
        defaults: Defaults,
    }

    /// What a new entry has in the fields that it does not name.
    Defaults {
        npc: Npc,
        spell: Spell,
        arrow: Arrow,
        weapon: Weapon,
    }
}

/// All of the data, or only the entries that some files add or change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::tick) struct Content {
    pub(super) settings: Settings,
    pub(in crate::tick) npcs: Table<Npc>,
    pub(super) spells: Table<Spell>,
    pub(super) arrows: Table<Arrow>,
    pub(super) weapons: Table<Weapon>,
    pub(super) runes: Table<()>,
}

/// A list of entries in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tick) enum List {
    Spells,
    Arrows,
    Weapons,
    Npcs,
}

impl List {
    pub(super) const ALL: [Self; 4] = [Self::Spells, Self::Arrows, Self::Weapons, Self::Npcs];

    /// What a file calls it.
    pub(super) fn field(self) -> &'static str {
        ["spells", "arrows", "weapons", "npcs"][self as usize]
    }

    /// What an error calls one of its entries.
    pub(super) fn noun(self) -> &'static str {
        ["spell", "arrow", "weapon", "npc"][self as usize]
    }

    /// The fields that a new entry must name.
    pub(super) fn required(self) -> &'static [&'static str] {
        match self {
            Self::Spells => &["element", "max_hit"],
            Self::Arrows => &["strength"],
            Self::Weapons | Self::Npcs => &[],
        }
    }
}

/// Something with an id, of which the data has a table.
pub(super) trait Entry: Record + Clone {
    fn table(content: &Content) -> &Table<Self>;

    fn table_mut(content: &mut Content) -> &mut Table<Self>;

    fn default_in(defaults: &Defaults) -> &Self;

    /// For a rule that depends on which fields `changes` named.
    fn after_merge(&mut self, _changes: &Node) {}
}

macro_rules! entries {
    ($($type:ty: $table:ident, $default:ident { $($more:tt)* })*) => {$(
        impl Entry for $type {
            fn table(content: &Content) -> &Table<Self> {
                &content.$table
            }

            fn table_mut(content: &mut Content) -> &mut Table<Self> {
                &mut content.$table
            }

            fn default_in(defaults: &Defaults) -> &Self {
                &defaults.$default
            }

            $($more)*
        }
    )*};
}

entries! {
    Spell: spells, spell {}
    Arrow: arrows, arrow {}
    Weapon: weapons, weapon {}
    Npc: npcs, npc {
        /// Milliseconds from an earlier file must not outrank the ticks that this one names.
        fn after_merge(&mut self, changes: &Node) {
            if changes.find(&["combat", "respawn_ticks"]).is_some() {
                self.combat.respawn_ms = None;
            }
        }
    }
}
