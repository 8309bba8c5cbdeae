//! The living members of a group in one World3D, read once and shared by every fighter.
//!
//! Crossing into the engine is the cost, so a roster is read only when a fighter needs it, and at
//! most once a pass. A pass is one round of steps: a physics frame, or one turn of a game's own
//! loop of `advance` calls.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use tandem_core::Target;

use super::names::{self, names};
use super::{Member, hurtboxes, measures_itself};
use crate::engine::{NodeRef, warn};
use crate::tuning;

/// The living, as of this pass.
#[derive(Default)]
pub struct Snapshot {
    pub targets: Vec<Target>,
    /// The bodies among them that test the cone themselves.
    pub self_measuring: Vec<InstanceId>,
}

#[derive(Clone, Copy, Default)]
struct Pass {
    number: u64,
    /// The physics and process frames in which it began.
    frames: (u64, u64),
    /// Seconds that games have advanced by hand.
    manual_time: f64,
}

#[derive(Default)]
struct Roster {
    members: Vec<(Member, (f64, f64))>,
    self_measuring: Vec<InstanceId>,
    /// The group's size and the hurtboxes' revision when it was listed.
    listed_as: Option<(i32, u64)>,
    listed_at: f64,
    read_in: u64,
    snapshot: Rc<Snapshot>,
}

thread_local! {
    static PASS: Cell<Pass> = Cell::default();
    static ROSTERS: RefCell<HashMap<(InstanceId, StringName), Roster>> = RefCell::default();
    static WARNED: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
}

fn frames() -> (u64, u64) {
    let engine = Engine::singleton();
    (engine.get_physics_frames(), engine.get_process_frames())
}

/// Whatever was read before now is stale.
pub fn begin_pass() {
    PASS.set(Pass { number: PASS.get().number + 1, frames: frames(), ..PASS.get() });
}

/// One caller from outside the physics frame's own round of steps.
#[derive(Default)]
pub struct Reader {
    last_pass: Option<u64>,
}

impl Reader {
    /// Begins a new pass if this caller has had its turn, since the game may have moved things.
    pub fn take_turn(&mut self, delta: f64) {
        let pass = PASS.get();
        if self.last_pass.is_none_or(|last| last == pass.number) || pass.frames != frames() {
            let elapsed = if delta.is_finite() { delta.clamp(0.0, 1.0) } else { 0.0 };
            PASS.set(Pass { manual_time: pass.manual_time + elapsed, ..pass });
            begin_pass();
        }
        self.last_pass = Some(PASS.get().number);
    }
}

/// The living members of `group` in the world of `asker`, which is in the tree.
pub fn read(asker: &Gd<Node3D>, group: &StringName) -> Rc<Snapshot> {
    let Some(world) = asker.get_world_3d().map(|world| world.instance_id()) else {
        return Rc::default();
    };
    let key = (world, group.clone());
    // Taken out while it is read: a game's getter may ask for it again.
    let mut roster = ROSTERS.with_borrow_mut(|rosters| {
        rosters.remove(&key).unwrap_or_else(|| {
            rosters.retain(|(world, _), _| world.lookup_validity());
            Roster::default()
        })
    });
    if roster.listed_as.is_none() || roster.read_in != PASS.get().number {
        roster.refresh(&asker.get_tree(), world, group);
    }
    let snapshot = roster.snapshot.clone();
    ROSTERS.with_borrow_mut(|rosters| rosters.insert(key, roster));
    snapshot
}

pub fn forget() {
    ROSTERS.take();
}

impl Roster {
    fn refresh(&mut self, tree: &Gd<SceneTree>, world: InstanceId, group: &StringName) {
        let pass = PASS.get();
        let ticks_per_second = Engine::singleton().get_physics_ticks_per_second();
        let now = pass.frames.0 as f64 / f64::from(ticks_per_second) + pass.manual_time;
        let state = (tree.get_node_count_in_group(group), hurtboxes::revision());
        // Godot does not signal group changes, and a swap leaves the count as it was.
        let aged = (now - self.listed_at).abs() >= tuning().companion.combat.scan_interval;
        let lost_one = || self.members.iter().any(|(member, _)| member.body.in_tree().is_none());
        if self.listed_as != Some(state) || aged || lost_one() {
            self.list(tree, world, group);
            (self.listed_as, self.listed_at) = (Some(state), now);
        }
        let targets =
            self.members.iter().filter_map(|&(member, size)| member.target(size)).collect();
        self.snapshot = Rc::new(Snapshot { targets, self_measuring: self.self_measuring.clone() });
        self.read_in = pass.number;
    }

    fn list(&mut self, tree: &Gd<SceneTree>, world: InstanceId, group: &StringName) {
        names::forget();
        let bodies: Vec<NodeRef<Node3D>> = (tree.get_nodes_in_group(group).iter_shared())
            .filter_map(|node| node.try_cast::<Node3D>().ok())
            .filter(|body| body.get_world_3d().is_some_and(|its| its.instance_id() == world))
            .map(|body| NodeRef::to(&body))
            .collect();
        self.members.clear();
        self.self_measuring.clear();
        for member in bodies.into_iter().flat_map(Member::all_of) {
            if measures_itself(member) {
                self.self_measuring.extend(member.body.id());
            } else if !member.can_take_hits() {
                warn_once_of(member, group);
                continue;
            }
            self.members.push((member, member.size()));
        }
    }
}

fn warn_once_of(member: Member, group: &StringName) {
    // A corpse may well have lost its hurtbox.
    let Some(id) = member.position().and(member.body.id()) else {
        return;
    };
    if WARNED.with_borrow_mut(|warned| warned.insert(id)) {
        WARNED.with_borrow_mut(|warned| warned.retain(|id| id.lookup_validity()));
        let method = &names().damage_method;
        let remedy = format!("Add a TandemHurtbox3D to it, or give it a {method}(amount) method.");
        warn(
            member.body,
            &format!("is in group \"{group}\" but cannot be hit, so it is passed over. {remedy}"),
        );
    }
}
