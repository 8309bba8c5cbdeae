//! Finding the other nodes of the same character.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::{CharacterBody3D, Skeleton3D};
use godot::prelude::*;

use super::{InTree, NodeRef, RetryTimer};

/// A node and then its ancestors.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent())
}

/// The character that a node belongs to: its nearest Node3D ancestor.
pub fn body_of(node: &Node) -> Option<Gd<Node3D>> {
    lineage(node.get_parent()?)
        .find_map(|ancestor| NodeRef::from_id(ancestor.instance_id_unchecked()).get())
}

/// Everything under `root`, shallowest first, but for other characters that hang there.
pub fn descendants(root: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    let mut waiting: VecDeque<Gd<Node>> = root.get_children().iter_shared().collect();
    std::iter::from_fn(move || {
        loop {
            let node = waiting.pop_front()?;
            if !node.is_dynamic_class_of::<CharacterBody3D>() && !node.is_queued_for_deletion() {
                waiting.extend(node.get_children().iter_shared());
                return Some(node);
            }
        }
    })
}

pub fn find_part<T: Inherits<Node>>(root: &Node) -> Option<Gd<T>> {
    descendants(root).find_map(|node| node.try_cast().ok())
}

pub fn bone_names(skeleton: &Skeleton3D) -> Vec<String> {
    (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_name(bone).to_string()).collect()
}

/// A node's transform in the space of an ancestor. Needs no tree.
pub fn transform_within(node: &Gd<Node3D>, ancestor: &Gd<Node>) -> Transform3D {
    let upwards =
        std::iter::successors(Some(node.clone()), |node| node.get_parent()?.try_cast().ok());
    let below = upwards.take_while(|node| node.instance_id() != ancestor.instance_id());
    below.fold(Transform3D::IDENTITY, |within, node| node.get_transform() * within)
}

/// Counts the nodes of one class that have entered the tree.
pub struct Arrivals(AtomicU64);

impl Arrivals {
    pub const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    pub fn note(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// The result of a search, which is kept until that node leaves the tree.
pub struct Part<T: GodotClass> {
    found: NodeRef<T>,
    watched: Option<InTree<T>>,
    retry: RetryTimer,
    /// The count of arrivals at the last search.
    arrivals: Option<u64>,
}

impl<T: Inherits<Node>> Part<T> {
    /// A missing part is looked for only now and then, unless `must_look`. Where `arrivals` of its
    /// class are counted, there must also have been one.
    pub fn find(
        &mut self,
        must_look: bool,
        arrivals: Option<&Arrivals>,
        search: impl FnOnce() -> Option<Gd<T>>,
    ) -> NodeRef<T> {
        let arrivals = arrivals.map(|it| it.0.load(Ordering::Relaxed));
        let mut is_due =
            || (arrivals.is_none() || arrivals != self.arrivals) && self.retry.is_over();
        let is_known = self.watched.as_ref().and_then(InTree::unmoved).is_some();
        if !is_known && (must_look || self.found.id().is_some() || is_due()) {
            let part = search();
            self.arrivals = arrivals;
            (self.found, self.watched) = (part.as_ref().into(), part.and_then(InTree::of));
        }
        self.found
    }
}

impl<T: GodotClass> Default for Part<T> {
    fn default() -> Self {
        Self {
            found: NodeRef::default(),
            watched: None,
            retry: RetryTimer::default(),
            arrivals: None,
        }
    }
}
