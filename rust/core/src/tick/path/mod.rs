//! Ways over the grid: a straight step, a search, and the route that a player keeps.

mod goal;
mod route;
mod search;
mod spread;

pub(super) use goal::Goal;
pub(super) use route::{Route, Waiting};
pub(super) use search::Searcher;
pub(super) use spread::Occupancy;
