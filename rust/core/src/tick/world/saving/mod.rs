//! The world as bytes. Its data stays out of them, so a saved game takes on new tuning.

pub(super) mod checks;
pub(super) mod names;
pub(super) mod reading;
pub(super) mod writing;

use self::names::Linker;
use super::World;
use crate::snapshot::tick::{v1, v2};
use crate::snapshot::{self, Payload, Saved, SnapshotError};
use crate::tick::roster::Roster;
use crate::tick::{Clock, Grid};

impl Saved for v2::World {
    const KIND: &'static str = "TandemTickWorld";
    const MOST_BYTES: usize = 64 << 20;

    fn check(&self) -> Result<(), String> {
        checks::check_saved(self)
    }

    fn read(payload: Payload) -> Result<Self, SnapshotError> {
        match payload.version() {
            1 => payload.decode::<v1::World>().map(Self::from),
            _ => payload.decode(),
        }
    }
}

impl World {
    /// Everything but its data, its events, its views, `mob_ai` and `mobs_spread`. A `TandemTickWorld`
    /// reads the same bytes.
    pub fn save_state(&self) -> Vec<u8> {
        let slots =
            self.roster.slots().map(|(generation, it)| (generation, it.map(writing::fighter)));
        let shooters = self.absent.shooters().filter(|&(_, _, until)| self.tick < until);
        snapshot::save(&v2::World {
            names: names::all(&self.data),
            tick: self.tick,
            tick_fraction: self.clock.fraction(),
            random: self.random.clone(),
            grid: self.grid.save(),
            search_debt: self.search_debt,
            slots: slots.collect(),
            free_slots: self.roster.free_slots().to_vec(),
            projectiles: self.projectiles.iter().map(writing::projectile).collect(),
            absent: shooters
                .map(|(handle, id, until)| (handle.into(), (id.into(), until)))
                .collect(),
        })
    }

    /// Takes back what [`save_state`](Self::save_state) gave and clears the events, or changes nothing.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let saved: v2::World = snapshot::load(bytes)?;
        let linker = Linker { names: &saved.names, data: &self.data };
        let slots = saved.slots.into_iter().map(|(generation, fighter)| {
            Ok((generation, fighter.map(|it| reading::fighter(it, linker)).transpose()?))
        });
        let slots = slots.collect::<Result<_, SnapshotError>>()?;
        let projectiles = saved.projectiles.into_iter().map(|it| reading::projectile(it, linker));
        let mut world = Self {
            clock: Clock::at(saved.tick_fraction),
            grid: Grid::restore(saved.grid),
            mob_ai: self.mob_ai,
            mobs_spread: self.mobs_spread,
            tick: saved.tick,
            search_debt: saved.search_debt,
            roster: Roster::restore(slots, saved.free_slots).map_err(SnapshotError::Corrupt)?,
            projectiles: projectiles.collect::<Result<_, _>>()?,
            ..Self::new(self.data.clone(), saved.random)
        };
        for (handle, (id, until)) in saved.absent {
            world.absent.add_shooter(handle.into(), id.into(), until);
        }
        checks::check_fight(&world.roster, &world.projectiles, world.tick)
            .map_err(SnapshotError::Corrupt)?;
        *self = world;
        Ok(())
    }
}
