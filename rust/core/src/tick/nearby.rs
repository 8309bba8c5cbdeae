//! Finding the players near a tile without looking at all of them.

use super::{Handle, Tile};

/// Cells are 8 tiles each way.
const CELL_BITS: u32 = 3;
const END: u32 = u32::MAX;

/// A hash of cells, filled anew in each tick. It keeps its memory, and is no part of the state.
#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    first_in_bucket: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    player: Handle,
    tile: Tile,
    next: u32,
}

impl PartialEq for Nearby {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Nearby {
    pub fn fill(&mut self, players: impl Iterator<Item = (Handle, Tile)>) {
        self.entries.clear();
        self.entries.extend(players.map(|(player, tile)| Entry { player, tile, next: END }));
        self.first_in_bucket.clear();
        self.first_in_bucket.resize((2 * self.entries.len()).next_power_of_two(), END);
        for index in 0..self.entries.len() {
            let Tile { x, z } = self.entries[index].tile;
            let bucket = self.bucket(x >> CELL_BITS, z >> CELL_BITS);
            self.entries[index].next =
                std::mem::replace(&mut self.first_in_bucket[bucket], index as u32);
        }
    }

    /// Of two that are equally near, the one with the lower handle.
    pub fn nearest(
        &self,
        centre: Tile,
        range: u32,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<Handle> {
        let cells = |middle: i32| {
            (middle - range as i32) >> CELL_BITS..=(middle + range as i32) >> CELL_BITS
        };
        let mut best = None;
        for x in cells(centre.x) {
            for z in cells(centre.z) {
                let mut next = self.first_in_bucket[self.bucket(x, z)];
                while let Some(entry) = self.entries.get(next as usize) {
                    let found = (centre.distance(entry.tile), entry.player);
                    if found.0 <= range
                        && best.is_none_or(|best| found < best)
                        && wanted(entry.tile)
                    {
                        best = Some(found);
                    }
                    next = entry.next;
                }
            }
        }
        best.map(|(_, player)| player)
    }

    fn bucket(&self, x: i32, z: i32) -> usize {
        crate::crowd::cell_hash(x, z) & (self.first_in_bucket.len() - 1)
    }
}
