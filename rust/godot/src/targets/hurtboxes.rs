//! Which bodies have a `TandemHurtbox3D`, so that nobody has to search their children.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;

use crate::engine::NodeRef;
use crate::hurtbox::TandemHurtbox3D;

type Hurtbox = NodeRef<TandemHurtbox3D>;

thread_local! {
    static BY_BODY: RefCell<BTreeMap<InstanceId, Vec<Hurtbox>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Atomic, since a scene can be instantiated on any thread.
static REVISION: AtomicU64 = AtomicU64::new(0);

pub fn add_hurtbox(body: InstanceId, hurtbox: Hurtbox) {
    BY_BODY.with_borrow_mut(|bodies| bodies.entry(body).or_default().push(hurtbox));
    hurtboxes_changed();
}

pub fn remove_hurtbox(body: InstanceId, hurtbox: Hurtbox) {
    BY_BODY.with_borrow_mut(|bodies| {
        let hurtboxes = bodies.entry(body).or_default();
        hurtboxes.retain(|&listed| listed != hurtbox);
        if hurtboxes.is_empty() {
            bodies.remove(&body);
        }
    });
    hurtboxes_changed();
}

pub fn hurtboxes_of(body: InstanceId) -> Vec<Hurtbox> {
    BY_BODY.with_borrow(|bodies| bodies.get(&body).cloned().unwrap_or_default())
}

/// Makes every roster list its group again.
pub fn hurtboxes_changed() {
    REVISION.fetch_add(1, Ordering::Relaxed);
}

pub(super) fn revision() -> u64 {
    REVISION.load(Ordering::Relaxed)
}
