//! Knowing that a node is still in the scene tree, without asking the engine in every frame.
//!
//! The tree signals each node that leaves it, so a node that comes or goes costs one look-up and
//! leaves all others alone.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::callbacks::callable;
use super::in_game;

/// A node that was in the tree when this was made.
pub struct InTree<T: GodotClass> {
    node: Gd<T>,
    /// Cleared as the node leaves. With `None`, the engine has to be asked.
    has_stayed: Option<Rc<Cell<bool>>>,
}

#[derive(Default)]
struct Watch {
    tree: Option<InstanceId>,
    flags: FxHashMap<InstanceId, Rc<Cell<bool>>>,
    /// A node counts as in the tree for a moment after its removal is signalled, so one that has
    /// left in this frame cannot be watched.
    just_left: FxHashSet<InstanceId>,
    frame: u64,
}

thread_local! {
    static WATCH: RefCell<Watch> = RefCell::default();
}

impl<T: Inherits<Node>> InTree<T> {
    pub fn of(node: Gd<T>) -> Option<Self> {
        node.upcast_ref::<Node>().is_inside_tree().then_some(())?;
        // The editor unloads the library under its tree, which must then have nothing to call.
        let can_watch = in_game() && is_main_thread();
        let has_stayed =
            can_watch.then(|| WATCH.with_borrow_mut(|watch| watch.flag(&node))).flatten();
        Some(Self { node, has_stayed })
    }

    /// The node, unless it has left.
    pub fn get(&self) -> Option<&Gd<T>> {
        let is_there = match &self.has_stayed {
            Some(has_stayed) => has_stayed.get(),
            None => self.node.is_instance_valid() && self.node.upcast_ref().is_inside_tree(),
        };
        is_there.then_some(&self.node)
    }

    /// The node, if it is certain to have kept its parents.
    pub fn unmoved(&self) -> Option<&Gd<T>> {
        self.has_stayed.as_ref().filter(|has_stayed| has_stayed.get()).map(|_| &self.node)
    }
}

impl<T: GodotClass> Clone for InTree<T> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), has_stayed: self.has_stayed.clone() }
    }
}

impl Watch {
    fn flag(&mut self, node: &Gd<impl Inherits<Node>>) -> Option<Rc<Cell<bool>>> {
        if !self.tree.is_some_and(InstanceId::lookup_validity) {
            let mut tree = node.upcast_ref().get_tree();
            tree.connect("node_removed", &callable("tandem_node_removed", note_removal));
            self.tree = Some(tree.instance_id());
        }
        let id = node.instance_id_unchecked();
        let flag = || Rc::new(Cell::new(true));
        (!self.just_left().contains(&id)).then(|| self.flags.entry(id).or_insert_with(flag).clone())
    }

    fn just_left(&mut self) -> &mut FxHashSet<InstanceId> {
        let frame = Engine::singleton().get_process_frames();
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.just_left.clear();
        }
        &mut self.just_left
    }
}

fn note_removal(arguments: &[&Variant]) {
    if let Some(id) = arguments.first().and_then(|node| node.object_id_unchecked()) {
        WATCH.with_borrow_mut(|watch| {
            watch.just_left().insert(id);
            if let Some(has_stayed) = watch.flags.remove(&id) {
                has_stayed.set(false);
            }
        });
    }
}
