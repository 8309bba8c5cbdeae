//! Looking at targets and hitting them from outside any swing.

use std::rc::Rc;

use godot::init::is_main_thread;
use godot::prelude::*;
use tandem_core::action::{Hit, TargetState};

use super::member::Member;
use super::registry::{directory, home_of, space_in};
use super::state::Space;
use crate::engine::{complain_of_thread, to_core};
use crate::hit::TandemHit;

impl Member {
    /// Its state, if it can be hit. Runs game code.
    pub fn living_state(&self) -> Option<TargetState> {
        let directory = directory();
        self.examine(&directory);
        let state = self.read(&directory, true);
        let can_be_hit = self.space(&state).world.borrow().can_be_hit(&state);
        can_be_hit.then_some(state)
    }

    /// The space of its health, or else of its body, which knows of its dodges and its threats.
    fn space(&self, state: &TargetState) -> Rc<Space> {
        let own = state.health.and_then(home_of).or_else(|| space_in(self.body()?.get_world_3d()?));
        own.unwrap_or_else(|| Rc::new(Space { directory: directory(), ..Space::default() }))
    }
}

/// Lands a hit on a hurtbox or a body. Gives it back with its outcome, unless that cannot be hit.
pub fn deliver(node: InstanceId, hit: &TandemHit) -> Option<Hit> {
    if !is_main_thread() {
        complain_of_thread(node);
        return None;
    }
    let members = Member::all_of(node, &directory());
    let (member, target) = members.iter().find_map(|it| Some((it, it.living_state()?)))?;
    let mut aimed = hit.to_core();
    if let Some(attacker) = hit.attacker.in_tree().filter(|_| hit.knockback == Vector3::ZERO) {
        aimed.direction = target.shape.position - to_core(attacker.get_global_position());
    }
    let arguments = Some(hit.arguments.clone());
    let mut job =
        member.space(&target).run_with(arguments, |world| world.deliver(&target, aimed)).0;
    (!job.bodies().is_empty()).then(|| job.hit_mut().clone())
}
