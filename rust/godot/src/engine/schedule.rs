//! Steps nodes at the end of the physics frame, with no borrow held.
//!
//! `physics_process` is replaced by a user's script, and `on_notification` holds the node's borrow,
//! under which a `free()` from game code aborts. So the notification only books a step. All steps
//! then run in one deferred call, which also lets them share one reading of the scene.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

use super::NodeRef;

/// A node that is stepped in physics frames.
pub trait Stepped: Inherits<Node> {
    fn step(this: NodeRef<Self>, delta: f64);
}

struct Booking {
    node: InstanceId,
    delta: f64,
    step: fn(InstanceId, f64),
}

static BOOKINGS: Mutex<Vec<Booking>> = Mutex::new(Vec::new());

fn bookings() -> MutexGuard<'static, Vec<Booking>> {
    BOOKINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// To be called from a node's internal physics notification.
pub fn book<T: Stepped>(node: &Gd<impl Inherits<Node>>) {
    let booking = Booking {
        node: node.instance_id_unchecked(),
        delta: node.upcast_ref().get_physics_process_delta_time(),
        step: |id, delta| T::step(NodeRef::from_id(id), delta),
    };
    let mut bookings = bookings();
    if bookings.is_empty() {
        Callable::from_sync_fn("tandem_step", |_| run_bookings()).call_deferred(&[]);
    }
    bookings.push(booking);
}

fn run_bookings() {
    let mut due = std::mem::take(&mut *bookings());
    crate::targets::begin_pass();
    for Booking { node, delta, step } in due.drain(..) {
        step(node, delta);
    }
    // The list keeps its memory for the next frame.
    let mut bookings = bookings();
    if bookings.is_empty() {
        *bookings = due;
    }
}
