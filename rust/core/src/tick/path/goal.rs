//! Where a fighter wants to be.

use crate::tick::tile::Reach;
use crate::tick::{Grid, Tile};

/// A tile to stand on or, with a reach, to have in range and in sight.
#[derive(Clone, Copy)]
pub struct Goal {
    pub tile: Tile,
    pub reach: Option<Reach>,
}

impl Goal {
    pub fn on(tile: Tile) -> Self {
        Self { tile, reach: None }
    }

    pub fn in_reach(tile: Tile, reach: Reach) -> Self {
        Self { tile, reach: Some(reach) }
    }

    pub fn range(self) -> u32 {
        self.reach.map_or(0, |reach| reach.range)
    }

    pub fn is_met(self, grid: &Grid, at: Tile) -> bool {
        self.reach.map_or(at == self.tile, |reach| {
            reach.covers(at, self.tile) && grid.has_sight(at, self.tile)
        })
    }

    /// Straight at it, sliding along whatever is in the way; or off the tile of a target.
    pub fn straight_step(
        self,
        grid: &Grid,
        from: Tile,
        allowed: impl Fn(Tile) -> bool,
    ) -> Option<Tile> {
        if self.is_met(grid, from) {
            return None;
        }
        let (x, z) = from.direction_to(self.tile);
        let towards = [(x, z), (x, 0), (0, z)];
        let steps = if from == self.tile { &Tile::STEPS[..4] } else { &towards[..] };
        steps.iter().find_map(|&step| {
            let to = from.offset(step);
            let treads_on_target = self.reach.is_some() && to == self.tile;
            (to != from && !treads_on_target && allowed(to) && grid.allows_step(from, step))
                .then_some(to)
        })
    }
}
