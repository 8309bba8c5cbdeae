//! The rules, NPCs, spells, arrows and weapons: the built-in ones, with a game's changes.

mod content;
mod formats;
mod items;
mod links;
mod manifest;
mod npc;
mod patch;
mod rules;
mod staging;
mod table;

use std::sync::{Arc, LazyLock};

pub(super) use content::{Content, List};
pub use items::{Arrow, Bonuses, RuneCost, Spell, Weapon};
pub(super) use links::Ammunition;
pub use npc::{Appearance, Movement, MovementKind, Npc, NpcCombat, NpcStats};
pub(crate) use patch::Patch;
pub(super) use rules::{PoisonRules, RateLimit, StyleRules};
pub use rules::{Rules, WorldRules};
use serde::{Deserialize, Serialize};
pub(super) use staging::stage;
pub use table::{Id, Table};

use self::content::Defaults;
use self::links::Links;
use super::Missile;
use crate::DataError;

macro_rules! built_in {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $file)))),*]
    };
}

/// Everything that a [`World`](super::World) is tuned by, checked and cross-referenced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TickData {
    content: Content,
    links: Links,
}

impl TickData {
    /// The data that was compiled in.
    pub fn built_in() -> Result<Arc<Self>, DataError> {
        static BUILT_IN: LazyLock<Result<Arc<TickData>, DataError>> = LazyLock::new(|| {
            let empty = TickData { content: Content::default(), links: Links::default() };
            empty.with_files(&built_in!(
                "tick/rules.ron",
                "tick/spells.ron",
                "tick/arrows.ron",
                "tick/weapons.ron",
                "tick/npcs.ron"
            ))
        });
        BUILT_IN.clone()
    }

    /// This data with each file merged in, in turn: pairs of a name and its text. A name that ends
    /// in `.json` is one of Hyperscape's manifests, and one in `.ron` is our own format. The files may
    /// refer to each other in any order.
    pub fn with_files(&self, files: &[(&str, &str)]) -> Result<Arc<Self>, DataError> {
        let files = files.iter().map(|(name, text)| Patch::read_file(name, text));
        self.with_patches(files.collect::<Result<Vec<_>, _>>()?.iter().flatten())
    }

    pub(crate) fn with_patches<'a>(
        &self,
        patches: impl IntoIterator<Item = &'a Patch>,
    ) -> Result<Arc<Self>, DataError> {
        let mut data = self.clone();
        data.commit(&stage(&self.content, &self.content, patches)?)?;
        Ok(Arc::new(data))
    }

    /// Takes on checked changes, all or none. Every [`Id`] stays good.
    pub(super) fn commit(&mut self, changes: &Content) -> Result<(), DataError> {
        let Content { settings, npcs, spells, arrows, weapons, runes } = &mut self.content;
        let has_room = npcs.has_room_for(&changes.npcs)
            && spells.has_room_for(&changes.spells)
            && arrows.has_room_for(&changes.arrows)
            && weapons.has_room_for(&changes.weapons)
            && runes.has_room_for(&changes.runes);
        if !has_room {
            return Err(table::too_many());
        }
        settings.clone_from(&changes.settings);
        npcs.absorb(&changes.npcs);
        spells.absorb(&changes.spells);
        arrows.absorb(&changes.arrows);
        weapons.absorb(&changes.weapons);
        runes.absorb(&changes.runes);
        self.links.update(&self.content, changes);
        Ok(())
    }

    pub(super) fn content(&self) -> &Content {
        &self.content
    }

    /// What a new entry of each kind has in the fields that it does not name.
    pub fn defaults(&self) -> (&Npc, &Spell, &Arrow, &Weapon) {
        let Defaults { npc, spell, arrow, weapon } = &self.content.settings.defaults;
        (npc, spell, arrow, weapon)
    }

    /// The values that hold for everyone.
    pub fn rules(&self) -> &Rules {
        &self.content.settings.rules
    }

    /// The rules of routes, retreats, protection and what players see.
    pub fn world_rules(&self) -> &WorldRules {
        &self.content.settings.world
    }

    /// The kinds of mob.
    pub fn npcs(&self) -> &Table<Npc> {
        &self.content.npcs
    }

    /// The spells.
    pub fn spells(&self) -> &Table<Spell> {
        &self.content.spells
    }

    /// The arrows.
    pub fn arrows(&self) -> &Table<Arrow> {
        &self.content.arrows
    }

    /// The weapons.
    pub fn weapons(&self) -> &Table<Weapon> {
        &self.content.weapons
    }

    /// The runes, which are no more than their ids.
    pub fn runes(&self) -> &Table<()> {
        &self.content.runes
    }

    /// `arrow`, or the spell's element.
    pub fn projectile_type(&self, missile: Missile) -> &str {
        match missile {
            Missile::Arrow(_) => "arrow",
            Missile::Spell(spell) => &self.content.spells[spell].element,
        }
    }

    /// The id of the arrow or spell.
    pub fn missile_id(&self, missile: Missile) -> &str {
        match missile {
            Missile::Arrow(arrow) => &self.content.arrows[arrow].id,
            Missile::Spell(spell) => &self.content.spells[spell].id,
        }
    }
}
