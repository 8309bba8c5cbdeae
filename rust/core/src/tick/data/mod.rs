//! The rules, NPCs, spells, arrows and weapons: the built-in ones, with a game's files over them.

mod items;
mod links;
mod manifest;
mod npc;
mod patch;
mod rules;
mod source;
mod table;

use std::sync::{Arc, LazyLock};

pub use items::{Arrow, Bonuses, RuneCost, Spell, Weapon};
pub(super) use links::Ammunition;
pub use npc::{Appearance, Movement, MovementKind, Npc, NpcCombat, NpcStats};
pub(super) use rules::{PoisonRules, RateLimit, StyleRules};
pub use rules::{Rules, WorldRules};
use serde::{Deserialize, Serialize};
pub use table::{Id, Table};

use self::links::Links;
use self::source::{Defaults, Origins};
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
    rules: Rules,
    world: WorldRules,
    defaults: Defaults,
    npcs: Table<Npc>,
    spells: Table<Spell>,
    arrows: Table<Arrow>,
    weapons: Table<Weapon>,
    runes: Table<()>,
    links: Links,
}

impl TickData {
    /// The data that was compiled in.
    pub fn built_in() -> Result<Arc<Self>, DataError> {
        static BUILT_IN: LazyLock<Result<Arc<TickData>, DataError>> = LazyLock::new(|| {
            let empty = TickData {
                rules: Rules::default(),
                world: WorldRules::default(),
                defaults: Defaults::default(),
                npcs: Table::default(),
                spells: Table::default(),
                arrows: Table::default(),
                weapons: Table::default(),
                runes: Table::default(),
                links: Links::default(),
            };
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

    /// This data, with each file over the one before: pairs of a name and its text. A name that ends
    /// in `.json` is one of Hyperscape's manifests, and one in `.ron` is our own format. The files may
    /// refer to each other in any order.
    pub fn with_files(&self, files: &[(&str, &str)]) -> Result<Arc<Self>, DataError> {
        let (mut data, mut origins) = (self.clone(), Origins::default());
        for (name, text) in files {
            source::read(name, text)?.apply(name, &mut data, &mut origins)?;
        }
        data.links = Links::of(&data, &origins)?;
        Ok(Arc::new(data))
    }

    /// `newer`, with every [`Id`] of this data still good.
    pub(super) fn succeeded_by(&self, newer: &Self) -> Result<Arc<Self>, DataError> {
        let mut data = Self {
            rules: newer.rules.clone(),
            world: newer.world.clone(),
            defaults: newer.defaults.clone(),
            ..self.clone()
        };
        let absorbed = [
            data.npcs.absorb(&newer.npcs),
            data.spells.absorb(&newer.spells),
            data.arrows.absorb(&newer.arrows),
            data.weapons.absorb(&newer.weapons),
            data.runes.absorb(&newer.runes),
        ];
        if absorbed.contains(&None) {
            return Err(source::too_many("the data"));
        }
        data.with_files(&[])
    }

    /// What a new entry of each kind has in the fields that it does not name.
    pub fn defaults(&self) -> (&Npc, &Spell, &Arrow, &Weapon) {
        let Defaults { npc, spell, arrow, weapon } = &self.defaults;
        (npc, spell, arrow, weapon)
    }

    /// The figures that hold for everyone.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rules of routes, retreats, protection and what players see.
    pub fn world_rules(&self) -> &WorldRules {
        &self.world
    }

    /// The kinds of mob.
    pub fn npcs(&self) -> &Table<Npc> {
        &self.npcs
    }

    /// The spells.
    pub fn spells(&self) -> &Table<Spell> {
        &self.spells
    }

    /// The arrows.
    pub fn arrows(&self) -> &Table<Arrow> {
        &self.arrows
    }

    /// The weapons.
    pub fn weapons(&self) -> &Table<Weapon> {
        &self.weapons
    }

    /// The runes, which are no more than their ids.
    pub fn runes(&self) -> &Table<()> {
        &self.runes
    }

    /// `arrow`, or the spell's element.
    pub fn projectile_type(&self, missile: Missile) -> &str {
        match missile {
            Missile::Arrow(_) => "arrow",
            Missile::Spell(spell) => &self.spells[spell].element,
        }
    }

    /// The id of the arrow or spell.
    pub fn missile_id(&self, missile: Missile) -> &str {
        match missile {
            Missile::Arrow(arrow) => &self.arrows[arrow].id,
            Missile::Spell(spell) => &self.spells[spell].id,
        }
    }
}
