//! Finding the fighters near a tile without looking at all of them.

use super::{Handle, Tile};
use crate::Crowd;

/// Some fighters, by the tiles that they stood on when it was last filled.
#[derive(Default)]
pub(super) struct Nearby {
    crowd: Crowd,
    handles: Vec<Handle>,
}

impl Nearby {
    pub fn fill(&mut self, fighters: impl Iterator<Item = (Handle, Tile)>) {
        self.handles.clear();
        self.crowd.fill(fighters.map(|(handle, tile)| {
            self.handles.push(handle);
            tile.centre(0.0)
        }));
        self.crowd.index();
    }

    /// The tiles within `range` that anyone stands on.
    pub fn tiles(&self, centre: Tile, range: u32) -> impl Iterator<Item = Tile> {
        let (centre, range) = (centre.vector(), range as i32);
        self.crowd.squares(centre - range, centre + range).map(|it| Tile { x: it.x, z: it.y })
    }

    /// Those on a tile, in the order of the filling.
    pub fn on(&self, tile: Tile) -> impl Iterator<Item = Handle> {
        self.crowd.in_square(tile.vector()).map(|index| self.handles[index])
    }

    /// Of two that are equally near, the one with the lower handle.
    pub fn nearest(
        &self,
        centre: Tile,
        range: u32,
        wanted: impl Fn(Tile) -> bool,
    ) -> Option<Handle> {
        let mut best = None;
        for tile in self.tiles(centre, range) {
            let found = (centre.distance(tile), self.on(tile).next()?);
            if best.is_none_or(|best| found < best) && wanted(tile) {
                best = Some(found);
            }
        }
        best.map(|(_, fighter)| fighter)
    }
}
