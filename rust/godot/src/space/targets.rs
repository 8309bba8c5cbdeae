//! Looking at targets and hitting them from outside any swing.

use std::rc::Rc;

use godot::init::is_main_thread;
use godot::prelude::*;
use tandem_core::action::{Hit, TargetState};

use super::member::Member;
use super::registry::{directory, home_of};
use super::state::Space;
use crate::engine::{complain_of_thread, to_core};
use crate::hit::TandemHit;

impl Member {
    /// Its state, if it can be hit. Runs game code.
    pub fn living_state(&self) -> Option<TargetState> {
        let directory = directory();
        self.examine(&directory);
        let state = self.read(&directory, true);
        let can_be_hit = space_for(&state).world.borrow().can_be_hit(&state);
        can_be_hit.then_some(state)
    }
}

/// Lands a hit on a hurtbox or a body. Gives it back with its outcome, unless that cannot be hit.
pub fn deliver(node: InstanceId, hit: &TandemHit) -> Option<Hit> {
    if !is_main_thread() {
        complain_of_thread(node);
        return None;
    }
    let target = Member::all_of(node, &directory()).iter().find_map(Member::living_state)?;
    let mut aimed = hit.to_core();
    if let Some(attacker) = hit.attacker.in_tree().filter(|_| hit.knockback == Vector3::ZERO) {
        aimed.direction = target.shape.position - to_core(attacker.get_global_position());
    }
    let arguments = Some(hit.arguments.clone());
    let mut job = space_for(&target).run_with(arguments, |world| world.deliver(&target, aimed)).0;
    (!job.bodies().is_empty()).then(|| job.hit_mut().clone())
}

/// The space of its health. A target with none needs nothing of a world.
fn space_for(target: &TargetState) -> Rc<Space> {
    let empty = || Rc::new(Space { directory: directory(), ..Space::default() });
    target.health.and_then(home_of).unwrap_or_else(empty)
}
