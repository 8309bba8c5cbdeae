//! The route that a player keeps, and when it needs a new one.

use super::goal::Goal;
use crate::snapshot::tick::v2;
use crate::tick::{Grid, Tick, Tile};

/// Room for this many turns is made when a player joins, so that ordinary walks allocate nothing.
const USUAL_RUNS: usize = 32;
/// A route round obstacles is kept until its goal has moved by this fraction of the way that is left.
const DRIFT_DIVISOR: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// An index into [`Tile::STEPS`] and a number of steps each. The next step is in the last.
    runs: Vec<(u8, u8)>,
    /// The goal's tile when the route was found, and where the route ends.
    plan: Option<(Tile, RouteEnd)>,
    pub waiting: Option<Waiting>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteEnd {
    /// At the goal, with nothing in the way.
    Straight,
    /// At the goal, by a search.
    Goal,
    /// Nearer to a goal that is too far for one search.
    Waypoint,
    /// As near as there was a way, when the grid had had this many openings.
    Nearest { openings: u32 },
}

/// A search that did not fit into its tick's budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waiting {
    pub since: Tick,
    /// True once a short search has failed.
    pub is_long: bool,
}

impl Route {
    pub fn new() -> Self {
        Self { runs: Vec::with_capacity(USUAL_RUNS), plan: None, waiting: None }
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        (self.plan, self.waiting) = (None, None);
    }

    /// `steps` are indices into [`Tile::STEPS`], in the order of the walk.
    pub(super) fn set(&mut self, steps: &[u8], goal: Tile, end: RouteEnd) {
        self.clear();
        self.plan = Some((goal, end));
        for &step in steps.iter().rev() {
            match self.runs.last_mut() {
                Some((direction, count)) if *direction == step && *count < u8::MAX => *count += 1,
                _ => self.runs.push((step, 1)),
            }
        }
    }

    /// For a walker at `at` that has not met its goal.
    pub fn needs_search(&self, grid: &Grid, at: Tile, goal: Goal) -> bool {
        let Some((planned, end)) = self.plan.filter(|_| self.waiting.is_none()) else {
            return true;
        };
        let steps_left = || self.runs.iter().map(|&(_, count)| u32::from(count)).sum::<u32>();
        let drift = planned.distance(goal.tile);
        let has_moved =
            drift > 0 && (end == RouteEnd::Straight || drift >= steps_left() / DRIFT_DIVISOR);
        let is_spent = match end {
            RouteEnd::Nearest { openings } => openings != grid.openings(),
            _ => self.runs.is_empty(),
        };
        has_moved || is_spent || self.next().is_some_and(|step| !grid.allows_step(at, step))
    }

    /// The next tile, unless it is blocked. A walker that waits for a search and has no route left
    /// heads straight for its goal meanwhile.
    pub fn advance(&mut self, grid: &Grid, at: Tile, goal: Goal) -> Option<Tile> {
        let Some(step) = self.next().filter(|&step| grid.allows_step(at, step)) else {
            self.waiting?;
            self.runs.clear();
            return goal.straight_step(grid, at, |_| true);
        };
        self.runs.last_mut()?.1 -= 1;
        self.runs.pop_if(|run| run.1 == 0);
        Some(at.offset(step))
    }

    /// True when the walker has come as near as there is a way.
    pub fn is_at_dead_end(&self) -> bool {
        self.runs.is_empty()
            && self.waiting.is_none()
            && matches!(self.plan, Some((_, RouteEnd::Nearest { .. })))
    }

    fn next(&self) -> Option<(i32, i32)> {
        Some(Tile::STEPS[usize::from(self.runs.last()?.0)])
    }

    pub fn save(&self) -> v2::Route {
        let end = |end| match end {
            RouteEnd::Straight => v2::RouteEnd::Straight,
            RouteEnd::Goal => v2::RouteEnd::Goal,
            RouteEnd::Waypoint => v2::RouteEnd::Waypoint,
            RouteEnd::Nearest { openings } => v2::RouteEnd::Nearest { openings },
        };
        v2::Route {
            runs: self.runs.clone(),
            plan: self.plan.map(|(goal, it)| (goal.pair(), end(it))),
            waiting: self.waiting.map(|waiting| (waiting.since, waiting.is_long)),
        }
    }

    /// `None` if a run has no direction or no steps.
    pub fn restore(saved: v2::Route) -> Option<Self> {
        let end = |end| match end {
            v2::RouteEnd::Straight => RouteEnd::Straight,
            v2::RouteEnd::Goal => RouteEnd::Goal,
            v2::RouteEnd::Waypoint => RouteEnd::Waypoint,
            v2::RouteEnd::Nearest { openings } => RouteEnd::Nearest { openings },
        };
        let mut route = Self::new();
        route.runs.extend(saved.runs);
        route.plan = saved.plan.map(|(goal, it)| (Tile::of(goal), end(it)));
        route.waiting = saved.waiting.map(|(since, is_long)| Waiting { since, is_long });
        let is_run = |&(step, count): &(u8, u8)| usize::from(step) < Tile::STEPS.len() && count > 0;
        route.runs.iter().all(is_run).then_some(route)
    }
}
