//! Finding a route, or the way to the nearest tile that has one.
//!
//! A* runs from the goal back to the walker, while a flood spreads from the walker at the same pace.
//! So whichever of the two is shut in shows it at the cost of its own enclosure, even on ground
//! without end. If it is the goal, A* starts again from the next nearest tiles.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::route::{Route, RouteEnd};
use crate::tick::{Grid, Tile};

/// A goal that is farther than this is approached by waypoints.
const FARTHEST_GOAL: u32 = 1024;
const WAYPOINT_DISTANCE: i32 = 256;
/// The estimate is too high by 1 in this many. A route may be that much longer than the shortest,
/// and A* is spared the many ways that are equally long.
const STEP_COST: u32 = 16;
/// Room for this many tiles is made at the first search, so that ordinary ones allocate nothing.
const USUAL_TILES: usize = 4096;
const NO_STEP: u8 = u8::MAX;

/// The estimated cost, the squared distance from the walker, and the tile.
type OpenTile = (u32, u64, (i32, i32));

/// The memory of a search, kept for the next one.
#[derive(Default)]
pub struct Searcher {
    /// Where each cell of 8 by 8 tiles begins in `nodes`.
    cells: FxHashMap<IVec2, usize>,
    last_cell: Option<(IVec2, usize)>,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<OpenTile>>,
    flood: VecDeque<Tile>,
    /// Tiles round the goal, by their squared distance from it.
    candidates: BinaryHeap<Reverse<(u64, (i32, i32))>>,
    steps: Vec<u8>,
    /// How many tiles all searches so far have looked at.
    pub tiles_searched: u64,
}

#[derive(Clone, Copy)]
struct Node {
    is_walkable: bool,
    is_closed: bool,
    steps_to_goal: u32,
    /// The step by which A* came here.
    from_goal: u8,
    /// The step by which the flood came here.
    from_walker: u8,
}

/// Why a search stopped.
enum Stop {
    /// A* reached the walker.
    Traced,
    /// The flood met the goal, or ran out of tiles.
    Flooded,
    OverLimit,
}

struct Search<'a> {
    memory: &'a mut Searcher,
    grid: &'a Grid,
    start: Tile,
    goal: Goal,
    tiles_left: u32,
    /// The best tile that the flood has reached.
    nearest: Tile,
}

impl Searcher {
    /// Looks at up to `limit` tiles from each end. If that is too few, it returns false and leaves
    /// `route` as it was, unless `is_last_try` has it settle for the nearest tile that it saw.
    pub fn plan(
        &mut self,
        route: &mut Route,
        grid: &Grid,
        (start, goal): (Tile, Goal),
        limit: u32,
        is_last_try: bool,
    ) -> bool {
        let in_bounds = grid.clamp(goal.tile);
        let is_far = start.distance(in_bounds) > FARTHEST_GOAL;
        let aim = if is_far {
            let towards =
                |from: i32, to: i32| to.clamp(from - WAYPOINT_DISTANCE, from + WAYPOINT_DISTANCE);
            Goal::on(Tile { x: towards(start.x, in_bounds.x), z: towards(start.z, in_bounds.z) })
        } else if in_bounds.distance(goal.tile) > goal.range() {
            Goal::on(in_bounds)
        } else {
            goal
        };
        let is_straight = self.walk_straight(grid, start, aim);
        let is_complete = is_straight || self.search(grid, start, aim, limit);
        if !is_complete && !is_last_try {
            return false;
        }
        let last =
            self.steps.iter().fold(start, |at, &step| at.offset(Tile::STEPS[usize::from(step)]));
        // Each waypoint must be nearer than the one before, so that no walk goes on for ever.
        let is_nearer = last.distance_squared(goal.tile) < start.distance_squared(goal.tile);
        let end = match goal.is_met(grid, last) {
            true if is_straight => RouteEnd::Straight,
            true => RouteEnd::Goal,
            false if is_nearer && (is_far || !is_complete) => RouteEnd::Waypoint,
            false => RouteEnd::Nearest { openings: grid.openings() },
        };
        route.set(&self.steps, goal.tile, end);
        true
    }

    /// True if going straight meets the goal with no detour.
    fn walk_straight(&mut self, grid: &Grid, start: Tile, goal: Goal) -> bool {
        let most = (start.distance(goal.tile) + 1).saturating_sub(goal.range().max(1)).max(1);
        let mut at = start;
        self.steps.clear();
        self.steps.reserve(USUAL_TILES);
        while self.steps.len() < most as usize
            && let Some(to) = goal.straight_step(grid, at, |_| true)
        {
            let index = Tile::STEPS.iter().position(|&step| at.offset(step) == to);
            self.steps.extend(index.map(|index| index as u8));
            at = to;
        }
        self.tiles_searched += self.steps.len() as u64;
        goal.is_met(grid, at)
    }

    /// Leaves the best way that it found in `steps`. False if it stopped at the limit.
    fn search(&mut self, grid: &Grid, start: Tile, goal: Goal, limit: u32) -> bool {
        self.reset();
        let mut search =
            Search { memory: self, grid, start, goal, tiles_left: limit, nearest: start };
        let Break(stop) = search.run();
        search.trace(matches!(stop, Stop::Traced));
        let looked_at = limit - search.tiles_left;
        self.tiles_searched += 2 * u64::from(looked_at);
        !matches!(stop, Stop::OverLimit)
    }

    fn reset(&mut self) {
        self.last_cell = None;
        self.cells.clear();
        self.nodes.clear();
        self.open.clear();
        self.flood.clear();
        self.candidates.clear();
        self.steps.clear();
        self.cells.reserve(USUAL_TILES / 64);
        self.nodes.reserve(USUAL_TILES);
        self.open.reserve(USUAL_TILES);
        self.flood.reserve(USUAL_TILES);
        self.candidates.reserve(USUAL_TILES);
    }
}

impl Search<'_> {
    fn run(&mut self) -> ControlFlow<Stop, std::convert::Infallible> {
        // A walker may step off a tile that was blocked under it.
        self.node(self.start).is_walkable = true;
        self.memory.flood.push_back(self.start);
        for tile in (0..=self.goal.range() as i32).flat_map({
            let centre = self.goal.tile;
            move |radius| centre.ring(radius)
        }) {
            self.count_tile()?;
            if self.goal.is_met(self.grid, tile) {
                self.reach(tile, 0, NO_STEP);
            }
        }
        let mut radius = 0;
        loop {
            self.expand_all()?;
            self.start_from_next_nearest(&mut radius)?;
        }
    }

    /// Runs A* until it reaches the walker, or has closed every tile that it can reach.
    fn expand_all(&mut self) -> ControlFlow<Stop> {
        while let Some(Reverse((_, _, at))) = self.memory.open.pop() {
            let at = Tile::of(at);
            if at == self.start {
                return Break(Stop::Traced);
            }
            let node = self.node(at);
            let steps = node.steps_to_goal + 1;
            if !std::mem::replace(&mut node.is_closed, true) {
                self.count_tile()?;
                for (step, to) in self.neighbours(at) {
                    self.reach(to, steps, step);
                }
            }
        }
        Continue(())
    }

    /// Gives A* all the nearest tiles that it has not been given. `radius` is that of the next ring.
    fn start_from_next_nearest(&mut self, radius: &mut i32) -> ControlFlow<Stop> {
        let least = |search: &Self| Some(search.memory.candidates.peek()?.0.0);
        while least(self).is_none_or(|least| least >= (*radius as u64).pow(2)) {
            for tile in self.goal.tile.ring(*radius) {
                let node = *self.node(tile);
                if !node.is_closed {
                    self.count_tile()?;
                    let candidate = (tile.distance_squared(self.goal.tile), tile.pair());
                    self.memory.candidates.extend(node.is_walkable.then_some(Reverse(candidate)));
                }
            }
            *radius += 1;
        }
        let nearest = least(self);
        while least(self) == nearest
            && let Some(Reverse((_, tile))) = self.memory.candidates.pop()
        {
            self.reach(Tile::of(tile), 0, NO_STEP);
        }
        Continue(())
    }

    fn reach(&mut self, tile: Tile, steps: u32, step: u8) {
        let node = self.node(tile);
        if node.is_walkable && !node.is_closed && steps < node.steps_to_goal {
            (node.steps_to_goal, node.from_goal) = (steps, step);
            let cost = steps * STEP_COST + tile.distance(self.start) * (STEP_COST + 1);
            self.memory.open.push(Reverse((cost, tile.distance_squared(self.start), tile.pair())));
        }
    }

    /// Counts a tile at the goal's end against the limit, and spreads the flood by one.
    fn count_tile(&mut self) -> ControlFlow<Stop> {
        if self.tiles_left == 0 {
            return Break(Stop::OverLimit);
        }
        self.tiles_left -= 1;
        let Some(at) = self.memory.flood.pop_front() else {
            return Break(Stop::Flooded);
        };
        if self.goal.is_met(self.grid, at) {
            self.nearest = at;
            return Break(Stop::Flooded);
        }
        if at.distance_squared(self.goal.tile) < self.nearest.distance_squared(self.goal.tile) {
            self.nearest = at;
        }
        for (step, to) in self.neighbours(at) {
            if to != self.start && self.node(to).from_walker == NO_STEP {
                self.node(to).from_walker = step;
                self.memory.flood.push_back(to);
            }
        }
        Continue(())
    }

    /// The steps that [`Grid::allows_step`], each with the tile that it leads to.
    fn neighbours(&mut self, at: Tile) -> impl Iterator<Item = (u8, Tile)> + use<> {
        let is_open = Tile::STEPS.map(|step| self.node(at.offset(step)).is_walkable);
        let sides =
            |(x, z): (i32, i32)| is_open[usize::from(x > 0)] && is_open[2 + usize::from(z > 0)];
        let is_allowed: [bool; 8] =
            std::array::from_fn(|index| is_open[index] && (index < 4 || sides(Tile::STEPS[index])));
        let allowed = (0..8u8).filter(move |&index| is_allowed[usize::from(index)]);
        allowed.map(move |index| (index, at.offset(Tile::STEPS[usize::from(index)])))
    }

    /// Writes the steps of A*'s way, or else of the flood's way to its best tile.
    fn trace(&mut self, is_from_goal: bool) {
        let mut at = if is_from_goal { self.start } else { self.nearest };
        loop {
            let node = self.node(at);
            let step = if is_from_goal { node.from_goal } else { node.from_walker };
            if step == NO_STEP {
                break;
            }
            let back = Tile::OPPOSITES[usize::from(step)];
            self.memory.steps.push(if is_from_goal { back } else { step });
            at = at.offset(Tile::STEPS[usize::from(back)]);
        }
        if !is_from_goal {
            self.memory.steps.reverse();
        }
    }

    #[inline]
    fn node(&mut self, tile: Tile) -> &mut Node {
        let first = match self.memory.last_cell {
            Some((cell, first)) if cell == tile.cell() => first,
            _ => self.enter_cell(tile.cell()),
        };
        &mut self.memory.nodes[first + tile.index_in_cell()]
    }

    fn enter_cell(&mut self, cell: IVec2) -> usize {
        let Searcher { cells, nodes, last_cell, .. } = &mut *self.memory;
        let first = *cells.entry(cell).or_insert_with(|| {
            let walkable = self.grid.walkable_bits(cell);
            nodes.extend((0..64).map(|bit| Node {
                is_walkable: walkable >> bit & 1 == 1,
                is_closed: false,
                steps_to_goal: u32::MAX,
                from_goal: NO_STEP,
                from_walker: NO_STEP,
            }));
            nodes.len() - 64
        });
        *last_cell = Some((cell, first));
        first
    }
}
