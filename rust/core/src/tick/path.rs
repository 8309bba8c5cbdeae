//! The next step towards a goal. No route is kept, so the grid may change at any time.

use super::tile::Reach;
use super::{Grid, Tile};

/// How many steps ahead a player looks for a way round.
const HORIZON: i32 = 40;
const SIDE: usize = 2 * HORIZON as usize + 1;

/// A tile to stand on or, with a reach, to be in range of.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub tile: Tile,
    pub reach: Option<Reach>,
}

impl Goal {
    pub fn on(tile: Tile) -> Self {
        Self { tile, reach: None }
    }

    fn is_met(self, at: Tile) -> bool {
        self.reach.map_or(at == self.tile, |reach| reach.covers(at, self.tile))
    }

    /// Straight at it, sliding along whatever is in the way; or off the tile of a target.
    pub fn straight_step(
        self,
        grid: &Grid,
        from: Tile,
        allowed: impl Fn(Tile) -> bool,
    ) -> Option<Tile> {
        if self.is_met(from) {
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

    /// Round whatever is in the way. If there is no way, towards the nearest tile that has one.
    pub fn planned_step(self, grid: &Grid, from: Tile) -> Option<Tile> {
        let straight = |&at: &Tile| self.straight_step(grid, at, |_| true);
        let walk = (0..=HORIZON).zip(std::iter::successors(Some(from), straight));
        let is_clear = walk.last().is_some_and(|(steps, end)| steps == HORIZON || self.is_met(end));
        if is_clear { straight(&from) } else { self.searched_step(grid, from) }
    }

    /// Breadth first, in arrays on the stack, so that a tick allocates nothing.
    fn searched_step(self, grid: &Grid, from: Tile) -> Option<Tile> {
        let cell = |(x, z): (i32, i32)| (x + HORIZON) as usize * SIDE + (z + HORIZON) as usize;
        let gap =
            |at: Tile| i64::from(at.x - self.tile.x).pow(2) + i64::from(at.z - self.tile.z).pow(2);
        let mut seen = [false; SIDE * SIDE];
        // The offset from `from`, the number of steps, and the index of the first of them.
        let mut queue = [(0i8, 0i8, 0u8, 0u8); SIDE * SIDE];
        let (mut next, mut end) = (0, 1);
        let mut nearest = (gap(from), None);
        seen[cell((0, 0))] = true;
        while next < end && i32::from(queue[next].2) < HORIZON {
            let (x, z, steps, first) = queue[next];
            next += 1;
            for (index, step) in (0..).zip(Tile::STEPS) {
                let offset = (i32::from(x) + step.0, i32::from(z) + step.1);
                if seen[cell(offset)] || !grid.allows_step(from.offset((x.into(), z.into())), step)
                {
                    continue;
                }
                let first = if steps == 0 { index } else { first };
                let (at, way) = (from.offset(offset), from.offset(Tile::STEPS[usize::from(first)]));
                if self.is_met(at) {
                    return Some(way);
                }
                if gap(at) < nearest.0 {
                    nearest = (gap(at), Some(way));
                }
                seen[cell(offset)] = true;
                queue[end] = (offset.0 as i8, offset.1 as i8, steps + 1, first);
                end += 1;
            }
        }
        nearest.1
    }
}
