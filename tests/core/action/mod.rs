//! Real-time combat, through a whole `World`.

mod balance;
mod battle;
mod big_targets;
mod costs;
mod doors;
mod duel;
mod enemies;
mod footing;
mod format_1;
mod hits;
mod links;
mod lock_on;
mod mortal;
mod move_data;
mod move_properties;
mod moves;
mod moving_floors;
mod moving_targets;
mod party;
mod path_budget;
mod pipeline;
mod projectiles;
mod saving;
mod sides;
mod statuses;
mod tactics;
