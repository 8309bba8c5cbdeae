//! Making a roster that was read from bytes fit for use.

use std::collections::BTreeSet;

use super::{Handle, LAST_GENERATION, NO_SLOT, Roster};
use crate::snapshot::require;
use crate::tick::check_id;
use crate::tick::fighter::Fighter;

impl Roster {
    pub fn check(&self) -> Result<(), String> {
        let mut ids = BTreeSet::new();
        let is_named = |fighter: &Fighter| check_id(&fighter.id).is_ok();
        let are_unique =
            self.iter().all(|(_, fighter)| is_named(fighter) && ids.insert(&fighter.id));
        require(are_unique, "an id is invalid or a duplicate")?;
        let mut free = self.free.clone();
        free.sort_unstable();
        let empty = (0..self.slot_count()).filter(|&index| self.in_slot(index).is_none());
        let are_listed =
            empty.eq(free) && self.slots.iter().all(|slot| slot.generation <= LAST_GENERATION);
        require(are_listed, "its list of fighters is broken")?;
        let chained: Option<usize> =
            (0..self.slot_count()).map(|index| self.count_attackers(index)).sum();
        let records = self.iter().filter(|(_, fighter)| fighter.record.is_some()).count();
        require(chained == Some(records), "its fights do not match its fighters")
    }

    pub fn index_ids(&mut self) {
        self.by_id = self.iter().map(|(handle, fighter)| (fighter.id.clone(), handle)).collect();
    }

    pub fn fighters_mut(&mut self) -> impl Iterator<Item = &mut Fighter> {
        self.slots.iter_mut().filter_map(|slot| slot.fighter.as_mut())
    }

    /// `None` if the chain is broken. It cannot loop, since each link must point back at the last.
    fn count_attackers(&self, index: u32) -> Option<usize> {
        let living = |index| self.in_slot(index).filter(|(_, fighter)| fighter.is_alive());
        let target: Option<Handle> = living(index).map(|(handle, _)| handle);
        let (mut previous, mut next, mut count) =
            (NO_SLOT, self.slots[index as usize].first_attacker, 0);
        while next != NO_SLOT {
            let (record, slot) = (living(next)?.1.record?, &self.slots[next as usize]);
            (Some(record.target) == target && slot.previous_attacker == previous).then_some(())?;
            (previous, next, count) = (next, slot.next_attacker, count + 1);
        }
        Some(count)
    }
}
