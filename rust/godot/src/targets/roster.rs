//! The members of a group in one World3D, shared by every fighter.
//!
//! Crossing into the engine is the cost. So positions are read only in a pass that needs them, and
//! once; anything more is asked only of those who are near a fighter.

use std::cell::RefCell;

use godot::classes::SceneTree;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use tandem_core::{Crowd, Target, Vec3};

use super::entry::Entry;
use super::pass::Pass;
use super::{Member, hurtboxes, names};
use crate::engine::{NodeRef, Stamp, to_core};
use crate::tuning;

/// At each listing, so that one who has grown is noticed from afar too.
const EXAMINED_IN_TURN: usize = 2;

pub struct Roster {
    world: InstanceId,
    group: StringName,
    entries: Vec<Entry>,
    positions: Crowd,
    /// The greatest radius among the entries.
    widest: f64,
    /// The entries that test the cone themselves, from any distance.
    self_measuring: Vec<usize>,
    /// Those that could not be hit, and may yet get a hurtbox.
    unfinished: Vec<usize>,
    nodes: Array<Gd<Node>>,
    hurtbox_revision: u64,
    /// Of the last time that `entries` were made from `nodes`.
    built: Stamp,
    /// Of the last time that every entry was found in the tree.
    present: Stamp,
    listings: u64,
    listed_at: f64,
    read_in: Option<u64>,
}

thread_local! {
    #[expect(clippy::vec_box, reason = "one is moved out and back for every question")]
    static ROSTERS: RefCell<Vec<Box<Roster>>> = const { RefCell::new(Vec::new()) };
}

/// Asks the roster of `group` in the world of `asker`, which is in the tree.
pub fn ask<R: Default>(
    asker: &Gd<Node3D>,
    group: &StringName,
    question: impl FnOnce(&mut Roster) -> R,
) -> R {
    let Some(world) = asker.get_world_3d().map(|world| world.instance_id()) else {
        return R::default();
    };
    let take = |rosters: &mut Vec<Box<Roster>>| {
        let index = rosters.iter().position(|it| it.world == world && it.group == *group)?;
        Some(rosters.swap_remove(index))
    };
    // Taken out while it is read: a game's getter may ask for it again.
    let mut roster = ROSTERS.with_borrow_mut(|rosters| {
        take(rosters).unwrap_or_else(|| {
            rosters.retain(|roster| roster.world.lookup_validity());
            Box::new(Roster::new(world, group.clone()))
        })
    });
    if roster.read_in != Some(Pass::current().number) {
        roster.refresh(&asker.get_tree());
    }
    let answer = question(&mut roster);
    ROSTERS.with_borrow_mut(|rosters| {
        take(rosters);
        rosters.push(roster);
    });
    answer
}

pub fn forget() {
    ROSTERS.take();
}

impl Roster {
    /// The living within `radius`, and perhaps a few more, in the group's order.
    pub fn around(&mut self, centre: Vec3, radius: f64) -> Vec<Target> {
        let pass = Pass::current().number + 1;
        let near = self.positions.near(centre, radius).into_iter();
        near.filter_map(|index| self.entries[index].target(pass, self.present)).collect()
    }

    /// The living whose edge may be within `reach`, each with whether it tests the cone itself.
    pub fn within_reach(&mut self, centre: Vec3, reach: f64) -> Vec<(Target, bool)> {
        let pass = Pass::current().number + 1;
        let mut near = self.positions.near(centre, reach + self.widest);
        near.extend(&self.self_measuring);
        near.sort_unstable();
        near.dedup();
        let seen = near.into_iter().filter_map(|index| {
            self.examine(index);
            let entry = &mut self.entries[index];
            Some((entry.target(pass, self.present)?, entry.traits.measures_itself))
        });
        seen.collect()
    }

    fn new(world: InstanceId, group: StringName) -> Self {
        Self {
            world,
            group,
            entries: Vec::new(),
            positions: Crowd::default(),
            widest: 0.0,
            self_measuring: Vec::new(),
            unfinished: Vec::new(),
            nodes: Array::new(),
            hurtbox_revision: 0,
            built: Stamp::default(),
            present: Stamp::default(),
            listings: 0,
            listed_at: f64::INFINITY,
            read_in: None,
        }
    }

    fn refresh(&mut self, tree: &Gd<SceneTree>) {
        let pass = Pass::current();
        // Godot does not signal group changes, and a swap leaves the count as it was.
        let is_due = (pass.time() - self.listed_at).abs()
            >= tuning().companion.combat.scan_interval
            || tree.get_node_count_in_group(&self.group) as usize != self.nodes.len()
            || self.hurtbox_revision != hurtboxes::revision();
        if is_due || !self.are_all_present(tree) {
            self.list(tree);
            self.listed_at = pass.time();
        }
        let are_all_present = self.are_all_present(tree);
        self.positions.fill(self.entries.iter().map(|entry| {
            let is_present = are_all_present || entry.held.is_in_tree();
            if is_present { to_core(entry.held.part.get_global_position()) } else { Vec3::NAN }
        }));
        self.read_in = Some(pass.number);
    }

    fn are_all_present(&mut self, tree: &Gd<SceneTree>) -> bool {
        if !self.present.is_current() {
            if !self.entries.iter().all(|entry| entry.held.is_in_tree()) {
                return false;
            }
            self.present = stamp_of(tree);
        }
        true
    }

    fn list(&mut self, tree: &Gd<SceneTree>) {
        names::notice_changes();
        self.listings += 1;
        let nodes = tree.get_nodes_in_group(&self.group);
        let revision = hurtboxes::revision();
        if !self.built.is_current() || self.hurtbox_revision != revision || nodes != self.nodes {
            (self.built, self.present, self.nodes) = (stamp_of(tree), Stamp::default(), nodes);
            let has_resized = std::mem::replace(&mut self.hurtbox_revision, revision) != revision;
            self.build(has_resized);
        }
        let first = self.listings as usize * EXAMINED_IN_TURN;
        let count = self.entries.len();
        let in_turn = (first..first + EXAMINED_IN_TURN.min(count)).map(|turn| turn % count);
        for index in std::mem::take(&mut self.unfinished).into_iter().chain(in_turn) {
            self.examine(index);
        }
    }

    fn build(&mut self, hurtboxes_changed: bool) {
        let mut known: FxHashMap<InstanceId, Entry> = self
            .entries
            .drain(..)
            .map(|entry| (entry.held.part.instance_id_unchecked(), entry))
            .collect();
        let bodies: Vec<NodeRef<Node3D>> =
            self.nodes.iter_shared().map(|node| NodeRef::from_id(node.instance_id())).collect();
        for body in bodies {
            let world = body.in_tree().and_then(|body| body.get_world_3d());
            if world.is_none_or(|world| world.instance_id() != self.world) {
                // A viewport can change its world with no change to the tree.
                self.built = Stamp::default();
                continue;
            }
            for member in Member::all_of(body) {
                let kept = member
                    .id()
                    .and_then(|id| known.remove(&id))
                    .filter(|kept| kept.held.member.body == body);
                let kept = kept.filter(|_| !(hurtboxes_changed && member.has_hurtbox()));
                self.entries
                    .extend(kept.or_else(|| Entry::new(member, &self.group, self.listings)));
            }
        }
        (self.widest, self.self_measuring, self.unfinished) = Default::default();
        (0..self.entries.len()).for_each(|index| self.note_traits(index));
    }

    /// At most once a listing.
    fn examine(&mut self, index: usize) {
        if self.entries[index].examined_in != self.listings {
            self.entries[index].examine(&self.group, self.listings);
        }
        self.note_traits(index);
    }

    fn note_traits(&mut self, index: usize) {
        let traits = self.entries[index].traits;
        self.widest = self.widest.max(traits.size.0);
        let lists = [
            (&mut self.self_measuring, traits.measures_itself),
            (&mut self.unfinished, !traits.can_be_hit),
        ];
        for (list, belongs) in lists {
            if let (true, Err(place)) = (belongs, list.binary_search(&index)) {
                list.insert(place, index);
            }
        }
    }
}

fn stamp_of(tree: &Gd<SceneTree>) -> Stamp {
    tree.get_root().map(|root| Stamp::of(&root)).unwrap_or_default()
}
