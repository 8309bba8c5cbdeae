//! Which companions share a leader, and what each last showed the others.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use tandem_core::Vec3;
use tandem_core::companion::{Mate, Party};

use super::Inner;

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

impl Inner {
    /// Joins its leader's party if it has not yet.
    pub(super) fn show_to_party(&mut self, position: Vec3) {
        match &self.membership {
            Some(membership) => membership.show(self.as_mate(position)),
            None => self.join_party(position, None),
        }
    }

    pub(super) fn join_party(&mut self, position: Vec3, rank: Option<u64>) {
        let (own, mate) = (self.own.instance_id_unchecked(), self.as_mate(position));
        self.membership =
            self.followed.node.id().map(|leader| Membership::new(leader, own, mate, rank));
    }

    fn as_mate(&self, position: Vec3) -> Mate {
        self.core.as_mate(position, self.standing_order(), self.dismissed)
    }
}
