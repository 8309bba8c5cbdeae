//! The whole fight as one value, and the order of a tick.

mod attack;
mod changes;
mod combat;
mod damage;
mod mobs;
mod orders;
mod saving;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use changes::Change;
pub use combat::CombatData;
use glam::Vec3;
pub use orders::AttackChoice;
use serde::{Deserialize, Serialize};
pub use view::FighterView;

use self::damage::Projectile;
use super::fighter::{Fighter, Mind, Mob, Player, Role};
use super::nearby::Nearby;
use super::roster::Roster;
use super::scratch::Scratch;
use super::{Clock, Ending, Event, Grid, Handle, Happening, Kind, Refusal, Tick, TickData, Tile};
use crate::{DataError, Random};

/// Players and mobs on a grid. The same seed and the same calls give the same events.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The time since the last tick, for a game that counts in seconds.
    pub clock: Clock,
    /// Where fighters can walk.
    pub grid: Grid,
    /// If false, mobs stay where the game puts them and start no fights. They still strike back.
    pub mob_ai: bool,
    /// The source of every roll.
    pub random: Random,
    data: Arc<TickData>,
    tick: Tick,
    roster: Roster,
    /// In the order of their launch.
    projectiles: Vec<Projectile>,
    events: Vec<Event>,
    /// By handle.
    absent: BTreeMap<i64, Absentee>,
    nearby: Scratch<Nearby>,
}

/// An id that no fighter has, kept while events may name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Absentee {
    id: Arc<str>,
    needed_until: Tick,
}

impl World {
    /// An empty world at tick 0.
    pub fn new(data: Arc<TickData>, random: Random) -> Self {
        Self {
            clock: Clock::default(),
            grid: Grid::default(),
            mob_ai: true,
            random,
            data,
            tick: 0,
            roster: Roster::default(),
            projectiles: Vec::new(),
            events: Vec::new(),
            absent: BTreeMap::new(),
            nearby: Scratch::default(),
        }
    }

    /// The tick that was last run. Requests until the next step belong to it.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// What it is tuned by.
    pub fn data(&self) -> &Arc<TickData> {
        &self.data
    }

    /// Retunes it, even in mid-fight. An entry that `data` lacks stays, since a fighter may be using it.
    pub fn set_data(&mut self, data: &TickData) -> Result<(), DataError> {
        let data = self.data.succeeded_by(data)?;
        let old = std::mem::replace(&mut self.data, data);
        self.each(Kind::Mob, |world, handle| {
            let mob = world.roster.get_mut(handle)?;
            let stats = &mob.npc(&world.data)?.stats;
            (*stats != mob.npc(&old)?.stats).then(|| mob.set_levels(stats.levels()))
        });
        Ok(())
    }

    /// A player with every level at 1, and bare hands.
    pub fn add_player(&mut self, id: &str, position: Vec3) -> Result<Handle, Refusal> {
        let levels = [1, 1, 1, 1, 1, self.data.rules().player_health];
        self.roster.add(Fighter::new(id, Role::Player(Box::new(Player::new())), position, levels)?)
    }

    /// A mob of the kind `npc_id`, whose spawn is `position`.
    pub fn add_mob(&mut self, id: &str, npc_id: &str, position: Vec3) -> Result<Handle, Refusal> {
        let npc = self.data.npcs().find(npc_id).ok_or(Refusal::UnknownNpc)?;
        let mob = Mob {
            npc,
            spawn: position,
            home: Tile::at(position)?,
            mind: Mind::Idle { stroll: None },
        };
        let levels = self.data.npcs()[npc].stats.levels();
        self.roster.add(Fighter::new(id, Role::Mob(mob), position, levels)?)
    }

    /// Ends its fights. What it has launched still lands.
    pub fn remove(&mut self, id: &str) -> Result<(), Refusal> {
        let handle = self.known(id)?;
        self.end_fights(handle, Ending::Removed, Ending::TargetRemoved);
        let fighter = self.roster.remove(handle).ok_or(Refusal::UnknownId)?;
        let longest_flight =
            if fighter.in_flight > 0 { self.data.rules().max_hit_delay } else { 0 };
        let absentee = Absentee { id: fighter.id, needed_until: self.tick + longest_flight };
        self.absent.insert(handle.into(), absentee);
        Ok(())
    }

    /// Lets seconds pass on its clock, and returns how many steps have fallen due.
    pub fn pass_time(&mut self, seconds: f64) -> u32 {
        self.clock.advance(seconds, self.data.rules())
    }

    /// Runs one tick: movement, projectiles, poison, then the attacks of players and of mobs.
    pub fn step(&mut self) {
        self.tick += 1;
        self.each(Kind::Player, Self::move_player);
        if self.mob_ai {
            let players = self
                .roster
                .iter()
                .filter(|(_, fighter)| fighter.is_alive() && fighter.kind() == Kind::Player);
            self.nearby.fill(players.map(|(handle, player)| (handle, player.tile)));
        }
        self.each(Kind::Mob, Self::move_mob);
        self.land_projectiles();
        self.run_poison();
        self.each(Kind::Player, Self::fight_on);
        self.each(Kind::Mob, Self::fight_on);
    }

    /// All that has happened since [`clear_events`](Self::clear_events), in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Forgets the events, and keeps their memory for the next ones. Call it once they are read.
    pub fn clear_events(&mut self) {
        self.events.clear();
        self.absent.retain(|_, absentee| self.tick < absentee.needed_until);
    }

    /// The id of a fighter, or of anyone that the uncleared events name. Empty for nobody.
    pub fn id_of(&self, handle: Handle) -> &str {
        let id = self.roster.get(handle).map(|fighter| &fighter.id);
        id.or_else(|| Some(&self.absent.get(&handle.into())?.id)).map_or("", |id| id)
    }

    fn known(&self, id: &str) -> Result<Handle, Refusal> {
        self.roster.find(id).ok_or(Refusal::UnknownId)
    }

    fn report(&mut self, subject: Handle, other: Handle, what: Happening) {
        self.events.push(Event { tick: self.tick, subject, other, what });
    }

    /// In the order of their slots. `work` returns `None` where it has nothing to do.
    fn each(&mut self, kind: Kind, mut work: impl FnMut(&mut Self, Handle) -> Option<()>) {
        for slot in 0..self.roster.slot_count() {
            if let Some((handle, fighter)) = self.roster.in_slot(slot)
                && fighter.kind() == kind
            {
                work(self, handle);
            }
        }
    }
}
