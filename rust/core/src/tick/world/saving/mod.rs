//! The world as bytes. Its data stays out of them, so a saved game takes on new tuning.

mod checks;
mod names;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::names::Names;
use super::damage::Projectile;
use super::{Absentee, World};
use crate::Random;
use crate::snapshot::{self, Saved, SnapshotError};
use crate::tick::roster::Roster;
use crate::tick::{Clock, Grid, Tick};

#[derive(PartialEq, Serialize, Deserialize)]
struct State {
    names: Names,
    tick: Tick,
    clock: Clock,
    random: Random,
    grid: Grid,
    roster: Roster,
    projectiles: Vec<Projectile>,
    absent: BTreeMap<i64, Absentee>,
}

impl Saved for State {
    const KIND: &'static str = "TandemTickWorld";
    const MOST_BYTES: usize = 64 << 20;

    fn check(&self) -> Result<(), String> {
        self.check_all()
    }
}

impl World {
    /// Everything but its data, its events and `mob_ai`. A `TandemTickWorld` reads the same bytes.
    pub fn save_state(&self) -> Vec<u8> {
        let mut absent = self.absent.clone();
        absent.retain(|_, absentee| self.tick < absentee.needed_until);
        snapshot::save(&State {
            names: Names::of(&self.data),
            tick: self.tick,
            clock: self.clock,
            random: self.random.clone(),
            grid: self.grid.clone(),
            roster: self.roster.clone(),
            projectiles: self.projectiles.clone(),
            absent,
        })
    }

    /// Takes back what [`save_state`](Self::save_state) gave and clears the events, or changes nothing.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let mut state: State = snapshot::load(bytes)?;
        state.relink(&self.data)?;
        state.roster.index_ids();
        let State { names: _, tick, clock, random, grid, roster, projectiles, absent } = state;
        (self.tick, self.clock, self.random, self.grid) = (tick, clock, random, grid);
        (self.roster, self.projectiles, self.absent) = (roster, projectiles, absent);
        self.events.clear();
        Ok(())
    }
}
