//! Which fighters have a node in the scene.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use godot::prelude::*;
use tandem_core::tick::Refusal;

use super::TandemTickWorld;
use crate::engine::NodeRef;
use crate::tick::fighter::TandemTickFighter3D;

pub const WORLDS: &str = "tandem_tick_worlds";

/// The world that shares the nearest ancestor with `node`, or is that ancestor.
pub fn nearest_world(node: &Node) -> Option<Gd<TandemTickWorld>> {
    let worlds = node.is_inside_tree().then(|| node.get_tree().get_nodes_in_group(WORLDS))?;
    std::iter::successors(node.get_parent(), |ancestor| ancestor.get_parent()).find_map(
        |ancestor| {
            let mut within = worlds
                .iter_shared()
                .filter(|world| *world == ancestor || ancestor.is_ancestor_of(world));
            within.find_map(|world| world.try_cast().ok())
        },
    )
}

/// By id, so that a body finds its fighter again in a state that is loaded.
#[derive(Default)]
pub struct Bodies {
    by_id: BTreeMap<Rc<str>, NodeRef<TandemTickFighter3D>>,
    /// Bodies that have left the tree, and may be on their way to a new parent.
    departed: Vec<Rc<str>>,
}

impl Bodies {
    pub fn of(&self, id: &str) -> Option<NodeRef<TandemTickFighter3D>> {
        self.by_id.get(id).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub fn add(&mut self, id: Rc<str>, body: NodeRef<TandemTickFighter3D>) {
        self.by_id.insert(id, body);
    }

    /// The fighter stays if its body is back in the tree before the world next acts.
    pub fn note_departure(&mut self, id: Rc<str>) {
        self.departed.push(id);
    }
}

impl TandemTickWorld {
    pub(in crate::tick) fn dismiss_departed(&mut self) {
        for id in std::mem::take(&mut self.bodies.departed) {
            if self.bodies.of(&id).is_some_and(|body| body.in_tree().is_none()) {
                self.dismiss(&id).ok();
            }
        }
    }

    /// The signals wait for the world's next act.
    pub(in crate::tick) fn dismiss(&mut self, id: &str) -> Result<(), Refusal> {
        self.bodies.by_id.remove(id);
        self.core.remove(id).inspect(|()| self.post_events())
    }
}

impl NodeRef<TandemTickWorld> {
    pub(super) fn show_bodies(self, frame: f64) -> Option<()> {
        let mut after = Bound::Unbounded;
        // One at a time, since showing a body runs game code, which may add and remove others.
        loop {
            let (id, body) = self.with(|this| {
                let next = this.bodies.by_id.range((after, Bound::Unbounded)).next();
                next.map(|(id, body)| (Rc::clone(id), *body))
            })??;
            body.show(self, &id, frame);
            after = Bound::Excluded(id);
        }
    }
}
