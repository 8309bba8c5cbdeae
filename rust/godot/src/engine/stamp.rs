//! Knowing that no node has entered, left or moved within the scene tree.
//!
//! Most of what a fighter checks in a step can change only with the tree, and each check is a call
//! into the engine.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};

use godot::prelude::*;

use super::in_game;

static CHANGES: AtomicU64 = AtomicU64::new(1);
static WATCHED_TREE: AtomicI64 = AtomicI64::new(0);

/// The tree as it was at some moment. The default is never current.
#[derive(Clone, Copy, Default)]
pub struct Stamp(u64);

impl Stamp {
    /// Now, for as long as `node` is in the tree. Take it before the checks that it will stand for.
    pub fn of(node: &Node) -> Self {
        if !(in_game() && node.is_inside_tree()) {
            return Self::default();
        }
        let mut tree = node.get_tree();
        let id = tree.instance_id().to_i64();
        if WATCHED_TREE.swap(id, Ordering::Relaxed) != id {
            let count = |_: &[&Variant]| _ = CHANGES.fetch_add(1, Ordering::Relaxed);
            tree.connect("tree_changed", &Callable::from_sync_fn("tandem_tree_changed", count));
        }
        Self(CHANGES.load(Ordering::Relaxed))
    }

    pub fn is_current(self) -> bool {
        self.0 == CHANGES.load(Ordering::Relaxed)
    }
}
