//! Which companions share a leader, in what marching order, and what each last showed the others.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Brain;
use crate::TargetId;
use crate::action::{Handle, World};
use crate::companion::{Mate, Party};

/// Every party, by its leader.
#[derive(Debug, Default)]
pub(in crate::action) struct Parties(FxHashMap<TargetId, Members>);

/// By rising rank.
#[derive(Debug, Default)]
struct Members {
    ranks: Vec<(u64, Handle)>,
    mates: Vec<Mate>,
}

impl Members {
    fn place_of(&self, handle: Handle) -> Option<usize> {
        self.ranks.iter().position(|&(_, member)| member == handle)
    }
}

impl Parties {
    pub(in crate::action) fn leave(&mut self, handle: Handle, brain: &mut Brain) {
        brain.rank = None;
        let Some((leader, members)) =
            brain.followed.and_then(|id| Some((id, self.0.get_mut(&id)?)))
        else {
            return;
        };
        if let Some(place) = members.place_of(handle) {
            members.ranks.remove(place);
            members.mates.remove(place);
        }
        if members.ranks.is_empty() {
            self.0.remove(&leader);
        }
    }

    /// Shows the others where a companion is. It first changes party if it has another leader, and
    /// joins at the back unless it has a rank.
    pub(super) fn show(&mut self, handle: Handle, brain: &mut Brain, position: Vec3) {
        let leader = brain.leader.map(|leader| leader.id);
        if brain.followed != leader {
            self.leave(handle, brain);
            brain.follow(leader);
        }
        let Some(members) = leader.map(|leader| self.0.entry(leader).or_default()) else {
            return;
        };
        let mate = brain.machine.as_mate(position, brain.settings.order, brain.dismissed);
        if let Some(place) = members.place_of(handle) {
            members.mates[place] = mate;
            return;
        }
        let at_the_back = members.ranks.last().map_or(0, |&(last, _)| last.saturating_add(1));
        let rank = *brain.rank.get_or_insert(at_the_back);
        let place = members.ranks.partition_point(|&(other, _)| other <= rank);
        members.ranks.insert(place, (rank, handle));
        members.mates.insert(place, mate);
    }

    pub(super) fn party_of(&self, handle: Handle, brain: &Brain) -> Party<'_> {
        let members = brain.followed.and_then(|leader| self.0.get(&leader));
        let party =
            members.and_then(|it| Some(Party { members: &it.mates, own: it.place_of(handle)? }));
        party.unwrap_or_default()
    }
}

impl World {
    /// Puts a companion whose state was just restored back in its place in its party.
    #[doc(hidden)]
    pub fn show_to_party(&mut self, handle: Handle) {
        if let Some(fighter) = self.fighters.get_mut(&handle)
            && let Some((pose, brain)) = fighter.valid_pose().zip(fighter.brain_mut())
            && brain.rank.is_some()
        {
            self.parties.show(handle, brain, pose.position);
        }
    }
}
