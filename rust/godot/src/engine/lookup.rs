//! From an instance id to a node of a known class.
//!
//! gdext checks the class by comparing names up the hierarchy, which costs more than most steps
//! do. An object's class never changes, so each answer is kept.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;

const FIRST_SWEEP: usize = 1024;

#[derive(Default)]
struct Answers {
    /// Each is an `Option<Gd<T>>`, which keeps nothing alive.
    by_node: FxHashMap<(InstanceId, TypeId), Box<dyn Any>>,
    sweep_at: usize,
}

thread_local! {
    static ANSWERS: RefCell<Answers> = RefCell::default();
}

pub fn node<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    if !id.lookup_validity() {
        return None;
    }
    let key = (id, TypeId::of::<T>());
    let known = ANSWERS.with_borrow(|answers| answers.by_node.get(&key)?.downcast_ref().cloned());
    known.unwrap_or_else(|| {
        let found = Gd::<T>::try_from_instance_id(id).ok();
        ANSWERS.with_borrow_mut(|answers| answers.keep(key, Box::new(found.clone())));
        found
    })
}

pub fn forget() {
    ANSWERS.take();
}

impl Answers {
    fn keep(&mut self, key: (InstanceId, TypeId), answer: Box<dyn Any>) {
        if self.by_node.len() >= self.sweep_at {
            self.by_node.retain(|(id, _), _| id.lookup_validity());
            self.sweep_at = FIRST_SWEEP.max(2 * self.by_node.len());
        }
        self.by_node.insert(key, answer);
    }
}
