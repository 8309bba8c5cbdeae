//! Every fighter, in dense slots, and who is fighting whom.

mod agenda;
mod restoring;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use self::agenda::Agenda;
use super::fighter::{Fighter, Life, Player};
use super::{AttackType, Kind, Refusal, Tick, Tile, check_id};

const NO_SLOT: u32 = u32::MAX;
/// Keeps a handle positive as an integer.
const LAST_GENERATION: u32 = i32::MAX as u32;
const SLOTS_CACHED_AHEAD: u32 = 128;

/// Stands for one fighter, and for no other after that one is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Handle {
    slot: u32,
    generation: u32,
}

impl Handle {
    /// No fighter. As an integer it is -1.
    pub const NOBODY: Self = Self { slot: NO_SLOT, generation: u32::MAX };

    pub(super) fn of((slot, generation): (u32, u32)) -> Self {
        Self { slot, generation }
    }

    pub(super) fn pair(self) -> (u32, u32) {
        (self.slot, self.generation)
    }

    /// A small number that no other fighter has at the same time, for lists that a game keeps.
    #[doc(hidden)]
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// For an id that a refused request named, and no fighter has.
    pub(super) fn stranger(number: u32) -> Self {
        Self { slot: number, generation: u32::MAX - 1 }
    }
}

impl From<Handle> for i64 {
    fn from(handle: Handle) -> Self {
        (u64::from(handle.generation) << 32 | u64::from(handle.slot)) as i64
    }
}

impl From<i64> for Handle {
    fn from(number: i64) -> Self {
        Self { slot: number as u32, generation: (number >> 32) as u32 }
    }
}

/// A fighter's part in a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Record {
    pub target: Handle,
    /// No auto-attack comes sooner, whatever the cooldown.
    pub not_before: Tick,
    pub end: Tick,
    /// Whether a player walks into range.
    pub pursues: bool,
    /// What `enter_combat` asked for, in place of the fighter's own.
    pub attack_type: Option<AttackType>,
    pub speed: Option<u8>,
}

impl Record {
    pub fn on(target: Handle, end: Tick) -> Self {
        Self { target, not_before: 0, end, pursues: false, attack_type: None, speed: None }
    }
}

/// The fighters with a record on the same target form a chain, so that a death finds them at once.
#[derive(Clone, Debug)]
struct Slot {
    fighter: Option<Fighter>,
    generation: u32,
    first_attacker: u32,
    previous_attacker: u32,
    next_attacker: u32,
}

impl Slot {
    fn new(generation: u32, fighter: Option<Fighter>) -> Self {
        Self {
            fighter,
            generation,
            first_attacker: NO_SLOT,
            previous_attacker: NO_SLOT,
            next_attacker: NO_SLOT,
        }
    }
}

/// The order of a chain is no part of the state.
impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        self.generation == other.generation && self.fighter == other.fighter
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Roster {
    slots: Vec<Slot>,
    pub agenda: Agenda,
    free: Vec<u32>,
    by_id: BTreeMap<Arc<str>, Handle>,
}

impl Roster {
    pub fn add(&mut self, fighter: Fighter) -> Result<Handle, Refusal> {
        check_id(&fighter.id)?;
        if self.by_id.contains_key(&fighter.id) {
            return Err(Refusal::DuplicateId);
        }
        let index = self.free.pop().unwrap_or_else(|| self.grow());
        let slot = &mut self.slots[index as usize];
        let handle = Handle { slot: index, generation: slot.generation };
        self.by_id.insert(fighter.id.clone(), handle);
        self.agenda.seat(index, Some(fighter.kind()));
        slot.fighter = Some(fighter);
        Ok(handle)
    }

    /// By a sixteenth, since doubling would waste as much as the fighters use.
    fn grow(&mut self) -> u32 {
        if self.slots.len() == self.slots.capacity() {
            self.slots.reserve_exact(self.slots.len() / 16 + 8);
        }
        self.slots.push(Slot::new(0, None));
        self.agenda.grow(self.slots.len(), self.slots.capacity());
        self.slots.len() as u32 - 1
    }

    /// Its record, and those on it, must be closed first.
    pub fn remove(&mut self, handle: Handle) -> Option<Fighter> {
        let slot = self.slot_mut(handle)?;
        let fighter = slot.fighter.take()?;
        slot.generation = (slot.generation + 1) & LAST_GENERATION;
        self.agenda.seat(handle.slot, None);
        self.free.push(handle.slot);
        self.by_id.remove(&fighter.id);
        Some(fighter)
    }

    pub fn find(&self, id: &str) -> Option<Handle> {
        self.by_id.get(id).copied()
    }

    pub fn get(&self, handle: Handle) -> Option<&Fighter> {
        self.slots
            .get(handle.slot as usize)
            .filter(|slot| slot.generation == handle.generation)?
            .fighter
            .as_ref()
    }

    /// Anything may change, so the next tick looks at the fighter and at those who chase it.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Fighter> {
        self.get(handle)?;
        self.agenda.wake(handle.slot);
        self.get_mut_quietly(handle)
    }

    /// For a change that gives nobody a move to make, such as a wound. One that alters when the
    /// fighter attacks or times out must be followed by [`schedule`](Self::schedule).
    pub fn get_mut_quietly(&mut self, handle: Handle) -> Option<&mut Fighter> {
        self.slot_mut(handle)?.fighter.as_mut()
    }

    /// Notes when the fighter's record next needs a look, and whether it is poisoned.
    pub fn schedule(&mut self, handle: Handle) -> Option<()> {
        let slot = self.slots.get(handle.slot())?;
        self.agenda.schedule(handle.slot, slot.fighter.as_ref()?);
        Some(())
    }

    /// Notes that the fighter has no move to make until it changes, or the one that it chases does.
    pub fn rest(&mut self, handle: Handle, chased: Option<Handle>) {
        self.agenda.rest(handle.slot, chased.map(|it| it.slot));
    }

    pub fn life_of(&self, fighter: Handle) -> Life {
        Life { fighter, deaths: self.get(fighter).map_or(0, |fighter| fighter.deaths) }
    }

    pub fn living(&self, life: Life) -> Option<&Fighter> {
        self.get(life.fighter).filter(|fighter| fighter.deaths == life.deaths)
    }

    pub fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn in_slot(&self, index: u32) -> Option<(Handle, &Fighter)> {
        let slot = self.slots.get(index as usize)?;
        Some((Handle { slot: index, generation: slot.generation }, slot.fighter.as_ref()?))
    }

    /// Brings the next few wanted fighters and their targets into the processor's cache, and gives
    /// the slot after them. Their loads overlap here, where each attack would wait for its own.
    pub fn cache_fights(&self, first: Handle, is_wanted: impl Fn(&Agenda, u32) -> bool) -> u32 {
        let end = self.slot_count().min(first.slot.saturating_add(SLOTS_CACHED_AHEAD));
        let wanted = (first.slot..end).filter(|&slot| is_wanted(&self.agenda, slot));
        let mut pairs = [[None; 2]; SLOTS_CACHED_AHEAD as usize];
        let mut count = 0;
        // Each pass needs what the last has loaded, and no load needs another of its own pass.
        for ((_, fighter), pair) in wanted.filter_map(|slot| self.in_slot(slot)).zip(&mut pairs) {
            fighter.cache();
            (pair[0], count) = (Some(fighter), count + 1);
        }
        for [fighter, target] in &mut pairs[..count] {
            *target = fighter.and_then(|it| self.get(it.record?.target)).inspect(|it| it.cache());
        }
        let players = || pairs[..count].iter().flatten().filter_map(|&it| it?.player());
        players().for_each(Player::cache);
        players().for_each(|player| _ = black_box(player.stock.0.first().map(|it| it.1)));
        end
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &Fighter)> {
        (0..self.slot_count()).filter_map(|index| self.in_slot(index))
    }

    pub fn tiles_of_living(&self, kind: Kind) -> impl Iterator<Item = (Handle, Tile)> {
        let slots = (0..self.slot_count()).filter(move |&slot| self.agenda.holds(slot, kind));
        let living = slots.filter_map(|slot| self.in_slot(slot)).filter(|(_, it)| it.is_alive());
        living.map(|(handle, fighter)| (handle, fighter.tile))
    }

    /// The owner must have none.
    pub fn open_record(&mut self, owner: Handle, record: Record) -> Option<()> {
        self.get(record.target)?;
        self.get_mut(owner)?.record = Some(record);
        let next = std::mem::replace(&mut self.slot_mut(record.target)?.first_attacker, owner.slot);
        let slot = self.slot_mut(owner)?;
        (slot.previous_attacker, slot.next_attacker) = (NO_SLOT, next);
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous_attacker = owner.slot;
        }
        Some(())
    }

    pub fn close_record(&mut self, owner: Handle) -> Option<Record> {
        let record = self.get_mut(owner)?.record.take()?;
        let slot = self.slot_mut(owner)?;
        let (previous, next) = (slot.previous_attacker, slot.next_attacker);
        match self.slots.get_mut(previous as usize) {
            Some(previous) => previous.next_attacker = next,
            None => self.slot_mut(record.target)?.first_attacker = next,
        }
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous_attacker = previous;
        }
        Some(record)
    }

    /// Those with a record on `target`, in no fixed order.
    pub fn attackers_of(&self, target: Handle) -> impl Iterator<Item = Handle> {
        let handle_in = |index| Some(self.in_slot(index)?.0);
        let first = self.slots.get(target.slot()).and_then(|slot| handle_in(slot.first_attacker));
        std::iter::successors(first, move |last| handle_in(self.slots[last.slot()].next_attacker))
    }

    fn slot_mut(&mut self, handle: Handle) -> Option<&mut Slot> {
        self.slots.get_mut(handle.slot as usize).filter(|slot| slot.generation == handle.generation)
    }
}
