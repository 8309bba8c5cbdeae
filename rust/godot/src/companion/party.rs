//! Which companions share a leader, and what each last showed the others.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use tandem_core::companion::{Mate, Party};

/// By rank.
#[derive(Default)]
struct Members {
    ids: Vec<(u64, InstanceId)>,
    mates: Vec<Mate>,
}

thread_local! {
    static BY_LEADER: RefCell<BTreeMap<InstanceId, Members>> = const { RefCell::new(BTreeMap::new()) };
}

/// One companion's place in a party, which it leaves when this is dropped.
pub struct Membership {
    leader: InstanceId,
    companion: InstanceId,
    /// Rises along the file.
    pub rank: u64,
}

impl Membership {
    /// Without a rank, it goes to the back of the file.
    pub fn new(leader: InstanceId, companion: InstanceId, mate: Mate, rank: Option<u64>) -> Self {
        BY_LEADER.with_borrow_mut(|parties| {
            let members = parties.entry(leader).or_default();
            let next = members.ids.last().map_or(0, |&(last, _)| last.saturating_add(1));
            let rank = rank.unwrap_or(next);
            let place = members.ids.partition_point(|&(other, _)| other <= rank);
            members.ids.insert(place, (rank, companion));
            members.mates.insert(place, mate);
            Self { leader, companion, rank }
        })
    }

    pub fn show(&self, mate: Mate) {
        self.edit(|members, own| members.mates[own] = mate);
    }

    /// `work` must not run game code.
    pub fn with_party<R>(membership: Option<&Self>, work: impl FnOnce(Party) -> R) -> R {
        BY_LEADER.with_borrow(|parties| {
            let party = membership.and_then(|membership| {
                let members = parties.get(&membership.leader)?;
                Some(Party { members: &members.mates, own: membership.index_in(members)? })
            });
            work(party.unwrap_or_default())
        })
    }

    fn index_in(&self, members: &Members) -> Option<usize> {
        members.ids.iter().position(|&(_, id)| id == self.companion)
    }

    fn edit(&self, change: impl FnOnce(&mut Members, usize)) -> Option<()> {
        BY_LEADER.with_borrow_mut(|parties| {
            let members = parties.get_mut(&self.leader)?;
            change(members, self.index_in(members)?);
            if members.ids.is_empty() {
                parties.remove(&self.leader);
            }
            Some(())
        })
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.edit(|members, own| {
            members.ids.remove(own);
            members.mates.remove(own);
        });
    }
}
