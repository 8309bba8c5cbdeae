//! Melee, ranged and magic combat on a grid of tiles, in whole ticks.
//!
//! ```
//! use tandem_core::tick::{AttackChoice, Refusal, TickData, World};
//! use tandem_core::{Random, Vec3};
//!
//! let mut world = World::new(TickData::built_in()?, Random::new(1));
//! world.add_player("ann", Vec3::ZERO)?;
//! world.add_mob("rat", "training_brawler", Vec3::X)?;
//! world.request_attack("ann", "rat", AttackChoice::OWN)?;
//! assert_eq!(world.request_attack("ann", "rat", AttackChoice::OWN), Err(Refusal::OnCooldown));
//! world.step();
//! assert!(world.is_in_combat("rat"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod data;
mod emote;
mod event;
mod fighter;
mod grid;
mod loadout;
mod mods;
mod nearby;
mod path;
mod poison;
mod rate_limit;
mod refusal;
mod rolls;
mod roster;
mod scratch;
mod tile;
mod words;
mod world;

pub use clock::{Clock, Flight};
pub(crate) use data::Patch;
pub use data::{
    Appearance, Arrow, Bonuses, Id, Movement, MovementKind, Npc, NpcCombat, NpcStats, Rules,
    RuneCost, Spell, Table, TickData, Weapon, WorldRules,
};
pub use emote::Emoting;
pub use event::{Attack, Event, Happening, Launch, Missile};
pub use grid::Grid;
#[doc(hidden)]
pub use mods::Mods;
pub use refusal::{Refusal, check_id};
pub use rolls::{Roll, hit_chance};
pub use roster::Handle;
pub use tile::Tile;
pub use words::{AttackType, Bonus, Cause, Emote, Ending, Kind, MobState, Skill, Style, Word};
pub use world::{AttackChoice, Change, CombatData, FighterView, HitTiming, World};

/// A count of ticks since the world began.
pub type Tick = u32;
