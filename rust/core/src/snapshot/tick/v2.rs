//! Format 2: format 1 with walls, routes, running, protection, retreats and a mob's own attack.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::v1::{self, Life, Place, Tile, WordIndex};
use crate::Random;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct World {
    pub names: v1::Names,
    pub tick: u32,
    pub tick_fraction: f64,
    pub random: Random,
    pub grid: Grid,
    pub search_debt: u32,
    /// Each slot's generation and fighter.
    pub slots: Vec<(u32, Option<Fighter>)>,
    pub free_slots: Vec<u32>,
    pub projectiles: Vec<v1::Projectile>,
    pub absent: BTreeMap<i64, (String, u32)>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub blocked: BTreeMap<u64, u64>,
    pub walls: BTreeMap<u64, u64>,
    pub bounds: Option<(Tile, Tile)>,
    pub openings: u32,
}

pub type Fighter = (v1::Fighter, Additions);

/// The defaults are what a fighter of format 1 has.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Additions {
    pub protections: [bool; 3],
    /// The tile that a runner's last step passed through, relative to where it ended.
    pub via: Option<(i8, i8)>,
    pub is_running: bool,
    pub route: Route,
    pub attack_type: Option<WordIndex>,
    pub spell: Option<Place>,
    pub arrow: Option<Place>,
    /// With `Behavior::Return`, whether it heals at home.
    pub heals: bool,
    /// With `Behavior::Return`, whom it first keeps away from, how far, and until when.
    pub retreat: Option<(Life, u32, u32)>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// A direction and a number of steps each, the last first.
    pub runs: Vec<(u8, u8)>,
    /// The goal's tile, and where the route ends.
    pub plan: Option<(Tile, RouteEnd)>,
    /// The tick since which it waits for a search, and whether that is a long one.
    pub waiting: Option<(u32, bool)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum RouteEnd {
    Straight,
    Goal,
    Waypoint,
    Nearest { openings: u32 },
}

impl From<v1::World> for World {
    fn from(old: v1::World) -> Self {
        let slot = |v1::Slot { fighter, generation, .. }| {
            (generation, fighter.map(|fighter| (fighter, Additions::default())))
        };
        Self {
            names: old.names,
            tick: old.tick,
            tick_fraction: old.tick_fraction,
            random: old.random,
            grid: Grid { blocked: old.blocked, bounds: old.bounds, ..Grid::default() },
            search_debt: 0,
            slots: old.slots.into_iter().map(slot).collect(),
            free_slots: old.free_slots,
            projectiles: old.projectiles,
            absent: old.absent,
        }
    }
}
