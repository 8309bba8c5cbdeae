//! What a roster remembers of one target.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::prelude::*;
use tandem_core::Target;

use super::member::Held;
use super::names::names;
use super::{Member, measures_itself};
use crate::engine::{Stamp, warn};

pub struct Entry {
    pub held: Held,
    pub traits: Traits,
    /// The listing in which `traits` were read.
    pub examined_in: u64,
    /// The pass in which it was last read, and what was found.
    seen: (u64, Option<Target>),
}

/// What seldom changes about a target, and is dear to ask.
#[derive(Clone, Copy)]
pub struct Traits {
    pub size: (f64, f64),
    /// Whether it tests the cone itself.
    pub measures_itself: bool,
    pub can_be_hit: bool,
}

thread_local! {
    static WARNED: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
}

impl Entry {
    pub fn new(member: Member, group: &StringName, listing: u64) -> Option<Self> {
        let traits = Traits::of(member, group);
        Some(Self { held: member.held()?, traits, examined_in: listing, seen: (0, None) })
    }

    pub fn examine(&mut self, group: &StringName, listing: u64) {
        (self.traits, self.examined_in) = (Traits::of(self.held.member, group), listing);
        self.seen.0 = 0;
    }

    /// As the core sees it in this pass, if it is alive.
    pub fn target(&mut self, pass: u64, present: Stamp) -> Option<Target> {
        if self.seen.0 != pass {
            let Traits { size, can_be_hit, .. } = self.traits;
            let position = can_be_hit.then(|| self.held.position(present)).flatten();
            self.seen = (pass, position.and_then(|at| self.held.member.target_at(at, size)));
        }
        self.seen.1
    }
}

impl Traits {
    fn of(member: Member, group: &StringName) -> Self {
        let measures_itself = measures_itself(member);
        let can_be_hit = measures_itself || member.can_take_hits();
        if !can_be_hit {
            warn_once_of(member, group);
        }
        Self { size: member.size(), measures_itself, can_be_hit }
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
