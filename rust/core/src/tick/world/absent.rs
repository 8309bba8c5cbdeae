//! Ids that no fighter has, kept while events may name them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::tick::{Handle, Tick};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct AbsentIds {
    /// Needed only by the events that have not been cleared.
    brief: BTreeMap<Handle, Arc<str>>,
    /// Shooters that have left, each with the tick by which all its projectiles have landed.
    shooters: BTreeMap<Handle, (Arc<str>, Tick)>,
    /// The soonest of those ticks.
    next_expiry: Option<Tick>,
}

impl AbsentIds {
    pub fn get(&self, handle: Handle) -> Option<&Arc<str>> {
        self.brief.get(&handle).or_else(|| Some(&self.shooters.get(&handle)?.0))
    }

    pub fn add(&mut self, handle: Handle, id: Arc<str>) {
        self.brief.insert(handle, id);
    }

    /// A handle by which an event can give an id that never had one.
    pub fn add_stranger(&mut self, id: Arc<str>) -> Handle {
        let stranger = Handle::stranger(self.brief.len() as u32);
        self.add(stranger, id);
        stranger
    }

    pub fn add_shooter(&mut self, handle: Handle, id: Arc<str>, until: Tick) {
        self.shooters.insert(handle, (id, until));
        self.next_expiry = Some(self.next_expiry.map_or(until, |soonest| soonest.min(until)));
    }

    pub fn shooters(&self) -> impl Iterator<Item = (Handle, &str, Tick)> {
        self.shooters.iter().map(|(&handle, (id, until))| (handle, &**id, *until))
    }

    /// Call it when the events are cleared.
    pub fn forget_unneeded(&mut self, tick: Tick) {
        self.brief.clear();
        if self.next_expiry.is_some_and(|soonest| tick >= soonest) {
            self.shooters.retain(|_, (_, until)| tick < *until);
            self.next_expiry = self.shooters.values().map(|&(_, until)| until).min();
        }
    }
}
