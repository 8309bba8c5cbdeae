//! Finding the other nodes of the same character.

use std::collections::VecDeque;

use godot::classes::{CharacterBody3D, Skeleton3D};
use godot::prelude::*;

use super::{NodeRef, Pause, Stamp};

/// The character that a node belongs to: its nearest Node3D ancestor.
pub fn body_of(node: &Node) -> Option<Gd<Node3D>> {
    std::iter::successors(node.get_parent(), |parent| parent.get_parent())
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

/// A remembered [`find_part`].
pub struct Part<T> {
    found: NodeRef<T>,
    pause: Pause,
    checked: Stamp,
}

impl<T: Inherits<Node>> Part<T> {
    /// For use in every frame: a missing part is looked for only now and then.
    pub fn of(&mut self, root: &Node) -> NodeRef<T> {
        self.search(root, false)
    }

    /// For the moments at which a part that was just added must be seen.
    pub fn now_of(&mut self, root: &Node) -> NodeRef<T> {
        self.search(root, true)
    }

    /// What [`of`](Self::of) would give, if the tree has not changed since it looked.
    pub fn known(&self) -> Option<NodeRef<T>> {
        self.checked.is_current().then_some(self.found)
    }

    fn search(&mut self, root: &Node, must_look: bool) -> NodeRef<T> {
        if let Some(known) = self.known() {
            return known;
        }
        let kept = self.found.get().is_some_and(|part| root.is_ancestor_of(&part.upcast::<Node>()));
        if !kept {
            if !(self.pause.is_over() || must_look || self.found.id().is_some()) {
                return self.found;
            }
            self.found = find_part(root).as_ref().into();
        }
        self.checked = Stamp::of(root);
        self.found
    }
}

impl<T> Default for Part<T> {
    fn default() -> Self {
        Self { found: NodeRef::default(), pause: Pause::default(), checked: Stamp::default() }
    }
}
