//! Which tiles can be walked on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::refusal::require;
use super::{Refusal, Tile};

const WIDEST_AREA: u32 = 1024;
const FARTHEST_REFUGE: i32 = 8;

/// Open ground, but for what the game blocks or puts out of bounds. Fighters block nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// A bit for each tile of a square of 8 by 8.
    blocked: BTreeMap<u64, u64>,
    bounds: Option<(Tile, Tile)>,
}

fn square_and_bit(tile: Tile) -> (u64, u64) {
    let square = u64::from((tile.x >> 3) as u32) << 32 | u64::from((tile.z >> 3) as u32);
    (square, 1 << ((tile.x & 7) * 8 + (tile.z & 7)))
}

impl Grid {
    /// Blocks or opens one tile.
    pub fn set_blocked(&mut self, tile: Tile, blocked: bool) {
        let (square, bit) = square_and_bit(tile);
        let bits = self.blocked.entry(square).or_default();
        *bits = if blocked { *bits | bit } else { *bits & !bit };
        if *bits == 0 {
            self.blocked.remove(&square);
        }
    }

    /// Blocks or opens every tile from `first` to `last`, both included.
    pub fn set_area_blocked(
        &mut self,
        first: Tile,
        last: Tile,
        blocked: bool,
    ) -> Result<(), Refusal> {
        require(first.distance(last) < WIDEST_AREA, Refusal::InvalidArea)?;
        for x in first.x..=last.x {
            for z in first.z..=last.z {
                self.set_blocked(Tile { x, z }, blocked);
            }
        }
        Ok(())
    }

    /// The first and last tile of the ground, or `None` for ground without end.
    pub fn set_bounds(&mut self, bounds: Option<(Tile, Tile)>) {
        self.bounds = bounds;
    }

    /// Whether a tile is in bounds and not blocked.
    pub fn is_walkable(&self, tile: Tile) -> bool {
        let (square, bit) = square_and_bit(tile);
        let holds = |(first, last): (Tile, Tile)| {
            (first.x..=last.x).contains(&tile.x) && (first.z..=last.z).contains(&tile.z)
        };
        self.bounds.is_none_or(holds)
            && self.blocked.get(&square).is_none_or(|bits| bits & bit == 0)
    }

    /// A diagonal step may not cut the corner of a blocked tile.
    pub(super) fn allows_step(&self, from: Tile, (x, z): (i32, i32)) -> bool {
        let is_open = |step| self.is_walkable(from.offset(step));
        is_open((x, z)) && (x == 0 || z == 0 || (is_open((x, 0)) && is_open((0, z))))
    }

    /// The tile itself if it is walkable, or if nothing near it is.
    pub(super) fn walkable_near(&self, tile: Tile) -> Tile {
        let mut outwards = (0..=FARTHEST_REFUGE).flat_map(|ring| {
            (-ring..=ring).flat_map(move |x| (-ring..=ring).map(move |z| tile.offset((x, z))))
        });
        outwards.find(|&near| self.is_walkable(near)).unwrap_or(tile)
    }
}
