//! What a view holds. Both ends run the same version, so it may change freely.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::snapshot::Saved;
use crate::snapshot::tick::v1::{self, Place};
use crate::tick::world::saving::checks::check_tick;
use crate::tick::world::saving::names::TableKind;
use crate::tick::{AttackType, Emoting, Happening, Kind, MobState, Tick, Tile};

/// Stands for a fighter for as long as it stays in one view.
pub type Number = u16;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// Counts from 0, which is a whole view. Each later one holds the changes since the one before.
    pub sequence: u32,
    pub tick: Tick,
    /// The ids of the data that it is the first to use.
    pub names: Vec<(TableKind, Place, String)>,
    /// The blocked tiles and walls of cells of the grid.
    pub cells: Vec<((i32, i32), [u64; 2])>,
    pub left: Vec<Number>,
    pub changes: Vec<(Number, Vec<Part>)>,
    pub events: Vec<SeenEvent>,
}

impl Saved for Message {
    const KIND: &'static str = "tick view";
    const MOST_BYTES: usize = 8 << 20;

    fn check(&self) -> Result<(), String> {
        check_tick(self.tick)
    }
}

/// The values of a fighter that tend to change together. One that enters the view brings them all,
/// in this order.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Identity {
        id: String,
        npc: Option<Place>,
    },
    Position(Point),
    /// Where this tick's step began, and the tile that it passed through.
    Step(Option<(Origin, Option<(i8, i8)>)>),
    Facing(Direction),
    Health {
        health: u32,
        most: u32,
        is_poisoned: bool,
    },
    Equipment(Equipment),
    Emoting(Option<Emoting>),
    Fight {
        target: Option<Number>,
        state: Option<MobState>,
    },
    /// Only the hero has it.
    Private(Box<Private>),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Equipment {
    pub weapon: Option<Place>,
    pub spell: Option<Place>,
    /// This and the arrow are a mob's.
    pub attack_type: Option<AttackType>,
    pub arrow: Option<Place>,
    pub protections: [bool; 3],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Private {
    pub player: v1::Player,
    pub is_running: bool,
    pub levels: [u32; 6],
    pub last_attack: Option<Tick>,
    pub next_attack: Tick,
    pub record: Option<v1::Record>,
}

/// A position, in few bytes where it is the middle of a tile.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Point {
    Level(Tile),
    Raised(Tile, f32),
    Exact(Vec3),
}

impl From<Vec3> for Point {
    fn from(position: Vec3) -> Self {
        match Tile::at(position) {
            Ok(tile) if tile.centre(0.0) == position => Self::Level(tile),
            Ok(tile) if tile.centre(position.y) == position => Self::Raised(tile, position.y),
            _ => Self::Exact(position),
        }
    }
}

impl From<Point> for Vec3 {
    fn from(point: Point) -> Self {
        match point {
            Point::Level(tile) => tile.centre(0.0),
            Point::Raised(tile, height) => tile.centre(height),
            Point::Exact(position) => position,
        }
    }
}

/// Where a step began, in few bytes where that is the middle of a tile.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// Relative to the step's end, and with its height if that differs.
    Near(i8, i8, Option<f32>),
    Exact(Vec3),
}

impl Origin {
    pub fn of(from: Vec3, end: Vec3) -> Self {
        let height = (from.y != end.y).then_some(from.y);
        let near = Self::Near((from.x - end.x) as i8, (from.z - end.z) as i8, height);
        if near.position(end) == from { near } else { Self::Exact(from) }
    }

    pub fn position(self, end: Vec3) -> Vec3 {
        match self {
            Self::Near(x, z, height) => {
                Vec3::new(end.x + f32::from(x), height.unwrap_or(end.y), end.z + f32::from(z))
            }
            Self::Exact(position) => position,
        }
    }
}

/// A way along the ground, in few bytes where it leads from the middle of one tile to another's.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    Whole(i8, i8),
    Exact(f32, f32),
}

impl From<(f32, f32)> for Direction {
    fn from((x, z): (f32, f32)) -> Self {
        let whole = Self::Whole(x as i8, z as i8);
        if (x, z) == whole.into() { whole } else { Self::Exact(x, z) }
    }
}

impl From<Direction> for (f32, f32) {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Whole(x, z) => (x.into(), z.into()),
            Direction::Exact(x, z) => (x, z),
        }
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct SeenEvent {
    /// How many ticks before the message it happened.
    pub age: u32,
    pub subject: Who,
    pub other: Who,
    pub what: What,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Who {
    InView(Number),
    /// The id of one that is out of view or gone. It is empty for nobody.
    Named(String),
}

/// A [`Happening`], with places for the ids of the data and without what the client knows.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum What {
    Attacked {
        kinds: (Kind, Kind),
        missile: Option<v1::Missile>,
        /// The attack roll, defense roll and max hit, unless they would give away another player's levels.
        odds: Option<(i32, i32, u32)>,
        /// `None` for a miss.
        damage: Option<u32>,
    },
    Launched {
        missile: v1::Missile,
        /// The source and the target, unless they are where the view has those fighters.
        ends: Option<[Point; 2]>,
        delay_ms: u32,
        travel_duration_ms: u32,
        hit_delay: u32,
    },
    Other(Happening),
}
