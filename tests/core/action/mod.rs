//! Real-time combat, through a whole `World`.

mod big_targets;
mod costs;
mod doors;
mod footing;
mod format_1;
mod hits;
mod links;
mod moving_floors;
mod moving_targets;
mod party;
mod path_budget;
mod saving;
mod sides;
