//! Format 1. It is released, so no field or variant here may change, move or be added to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Random;

pub type Tile = (i32, i32);
pub type Position = [f32; 3];
/// A slot and its generation.
pub type Handle = (u32, u32);
/// A handle, and how many times that fighter had died.
pub type Life = (Handle, u32);
/// An index into one of the lists of [`Names`].
pub type Place = u16;
/// The index of a value in its enum's `Word::ALL`.
pub type WordIndex = u32;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct World {
    pub names: Names,
    pub tick: u32,
    pub tick_fraction: f64,
    pub random: Random,
    /// A bit for each tile of a cell of 8 by 8.
    pub blocked: BTreeMap<u64, u64>,
    pub bounds: Option<(Tile, Tile)>,
    pub slots: Vec<Slot>,
    pub free_slots: Vec<u32>,
    pub projectiles: Vec<Projectile>,
    /// The id of each shooter that has left, and the tick until which it is needed, by handle.
    pub absent: BTreeMap<i64, (String, u32)>,
}

/// The ids of the NPCs, spells, arrows, weapons and runes, in that order.
pub type Names = [Vec<String>; 5];

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub fighter: Option<Fighter>,
    pub generation: u32,
    /// The first, previous and next attacker. The fighters' records say the same.
    pub attacker_links: [u32; 3],
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub id: String,
    pub role: Role,
    pub position: Position,
    pub tile: Tile,
    pub last_step: Option<(u32, Position)>,
    pub facing: (f32, f32),
    pub levels: [u32; 6],
    pub health: u32,
    pub deaths: u32,
    pub last_attack: Option<u32>,
    pub next_attack: u32,
    pub in_flight: u32,
    pub record: Option<Record>,
    pub poison: Option<Poison>,
    /// The emote, and the ticks of its start and end.
    pub emoting: Option<(WordIndex, u32, u32)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Role {
    Player(Box<Player>),
    Mob(Mob),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub weapon: Option<Place>,
    pub arrow: Option<Place>,
    pub spell: Option<Place>,
    pub stock: Vec<(Ammunition, u32)>,
    pub styles: [WordIndex; 3],
    pub prayers: [u16; 6],
    pub bonuses: [i16; 8],
    pub xp: [f64; 6],
    pub auto_retaliate: bool,
    pub immune_to_poison: bool,
    pub destination: Option<Tile>,
    /// The tick of the last request, the counts in that tick and window, and the end of a lockout.
    pub limiter: [u32; 4],
    pub refusals: Vec<(WordIndex, u32)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ammunition {
    Arrow(Place),
    Rune(Place),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Mob {
    pub npc: Place,
    pub spawn: Position,
    pub home: Tile,
    pub behavior: Behavior,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Behavior {
    Idle { stroll: Option<Tile> },
    Hunt { prey: Life, in_range: bool },
    Return { stuck: u32 },
    Dead { respawn: u32 },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub target: Handle,
    pub not_before: u32,
    pub end: u32,
    pub pursues: bool,
    pub attack_type: Option<WordIndex>,
    pub speed: Option<u8>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Poison {
    pub source: Handle,
    pub next_strike: u32,
    pub strikes_left: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub attacker: Handle,
    pub target: Life,
    pub attack_type: WordIndex,
    pub style: Option<WordIndex>,
    pub damage: u32,
    pub poisons: bool,
    pub launched: u32,
    pub missile: Missile,
    pub source_position: Position,
    pub target_position: Position,
    pub delay_ms: u32,
    pub travel_duration_ms: u32,
    pub hit_tick: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Missile {
    Arrow(Place),
    Spell(Place),
}
