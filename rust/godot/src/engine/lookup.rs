//! From an instance id to a node of a known class.
//!
//! gdext checks the class by comparing names up the hierarchy, which costs more than most steps
//! do. An object's class never changes, so each answer is kept.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{Borrowed, Shared};

const FIRST_SWEEP: usize = 1024;

#[derive(Default)]
struct Answers {
    /// Each is an `Option<Gd<T>>` or a `Weak`, and so keeps nothing alive.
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
    answer(id, || Gd::<T>::try_from_instance_id(id).ok())
}

/// The inner value of one of our nodes.
pub fn inner<T: Borrowed, Inner: 'static>(
    id: InstanceId,
    field: fn(&T) -> &Shared<Inner>,
) -> Option<Shared<Inner>> {
    let find = || node::<T>(id).map(|node| Rc::downgrade(field(&node.bind())));
    answer(id, || find().unwrap_or_default()).upgrade()
}

fn answer<A: Clone + 'static>(id: InstanceId, find: impl FnOnce() -> A) -> A {
    let key = (id, TypeId::of::<A>());
    let known = ANSWERS.with_borrow(|answers| answers.by_node.get(&key)?.downcast_ref().cloned());
    known.unwrap_or_else(|| {
        let found = find();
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
