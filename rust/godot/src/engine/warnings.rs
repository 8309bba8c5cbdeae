//! Telling the user of a fault in the set-up, once.

use godot::prelude::*;
use tandem_core::snapshot::SnapshotError;

use super::NodeRef;

/// Names the node, so that the user can find it. `problem` ends with the remedy.
pub fn warn<T: Inherits<Node>>(node: NodeRef<T>, problem: &str) {
    if let Some(name) = name_of(node) {
        godot_warn!("Tandem: {name} {problem}");
    }
}

/// As [`warn`], for a call that was refused.
pub fn complain<T: Inherits<Node>>(node: NodeRef<T>, problem: &str) {
    if let Some(name) = name_of(node) {
        godot_error!("Tandem: {name} {problem}");
    }
}

/// For a `load_state` that was refused.
pub fn refuse_state<T: Inherits<Node>>(node: NodeRef<T>, error: &SnapshotError) {
    complain(node, &format!("keeps its state, since the data {error}."));
}

/// The node is named by its class, since its path cannot be read from another thread.
pub fn complain_of_thread(node: InstanceId) {
    if let Ok(node) = Gd::<Object>::try_from_instance_id(node) {
        let problem = "ignores a call from another thread. Call it on the main thread, as with call_deferred.";
        godot_error!("Tandem: a {} {problem}", node.get_class());
    }
}

fn name_of<T: Inherits<Node>>(node: NodeRef<T>) -> Option<String> {
    let node = node.get()?.upcast::<Node>();
    Some(if node.is_inside_tree() { node.get_path().to_string() } else { node.to_string() })
}

/// What one node has already been warned about.
#[derive(Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    /// True the first time that it is asked about `problem`.
    pub fn is_new(&mut self, problem: &str) -> bool {
        let new = self.0.iter().all(|known| known != problem);
        if new {
            self.0.push(problem.to_owned());
        }
        new
    }
}

/// Time for a game to finish its set-up, since what arrives a few frames late is no fault.
#[derive(Default)]
pub struct Grace {
    waited: f64,
}

impl Grace {
    const SECONDS: f64 = 0.25;

    /// True once.
    pub fn runs_out(&mut self, delta: f64) -> bool {
        let before = self.waited;
        self.waited += delta;
        before < Self::SECONDS && self.waited >= Self::SECONDS
    }
}
