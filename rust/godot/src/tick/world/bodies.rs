//! Which fighters have a node in the scene.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use godot::prelude::*;
use tandem_core::tick::{Cause, Event, Happening, Refusal};

use super::TandemTickWorld;
use crate::engine::{NodeRef, lineage};
use crate::tick::fighter::TandemTickFighter3D;

pub const WORLDS: &str = "tandem_tick_worlds";

/// Whether it, or an ancestor, is queued for deletion.
pub fn is_being_deleted(node: Gd<Node>) -> bool {
    lineage(node).any(|it| it.is_queued_for_deletion())
}

/// The world that shares the nearest ancestor with `node`, or is that ancestor.
pub fn nearest_world(node: &Node) -> Option<Gd<TandemTickWorld>> {
    let worlds = node.is_inside_tree().then(|| node.get_tree().get_nodes_in_group(WORLDS))?;
    let is_staying = |world: &Gd<TandemTickWorld>| !is_being_deleted(world.clone().upcast());
    lineage(node.get_parent()?).find_map(|ancestor| {
        let mut within = worlds
            .iter_shared()
            .filter(|world| *world == ancestor || ancestor.is_ancestor_of(world));
        within.find_map(|world| world.try_cast().ok().filter(is_staying))
    })
}

/// By id, so that a body finds its fighter again in a state that is loaded.
#[derive(Default)]
pub struct Bodies {
    by_id: BTreeMap<Rc<str>, Body>,
    /// Bodies that have left the tree, and may be on their way to a new parent.
    departed: Vec<Rc<str>>,
    /// For ids of the form `stem-2`, a number below which all of that stem have bodies.
    taken_below: BTreeMap<String, u32>,
}

/// Times are in ticks and their fractions.
#[derive(Default)]
pub struct Body {
    node: NodeRef<TandemTickFighter3D>,
    /// Seconds from the start of its swing until the blade lands, or 0 for what the rules say.
    pub contact_time: f64,
    /// Hits that it has taken and that are yet to be shown.
    pub hits: Vec<PendingHit>,
    /// Its swing waits until then for a step to end, and its death for the blade.
    pub emotes_from: f64,
}

pub struct PendingHit {
    pub lands: f64,
    pub attacker_id: GString,
    pub amount: u32,
    pub cause: Cause,
}

impl Bodies {
    pub fn of(&self, id: &str) -> Option<NodeRef<TandemTickFighter3D>> {
        Some(self.by_id.get(id)?.node)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.by_id.keys().map(|id| &**id)
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut Body> {
        self.by_id.get_mut(id)
    }

    /// The lowest number from 2 that gives the stem an id with no body. A crowd of nodes with one
    /// name would otherwise each try the ids of all before them.
    pub fn first_free_number(&mut self, stem: &str) -> u32 {
        let number = self.taken_below.entry(stem.to_owned()).or_insert(2);
        while self.by_id.contains_key(format!("{stem}-{number}").as_str()) {
            *number += 1;
        }
        *number
    }

    fn remove(&mut self, id: &str) -> Option<()> {
        self.by_id.remove(id)?;
        let (stem, number) = id.rsplit_once('-')?;
        let lowest = self.taken_below.get_mut(stem)?;
        *lowest = number.parse::<u32>().ok()?.clamp(2, *lowest);
        Some(())
    }

    pub fn forget_hits(&mut self) {
        for body in self.by_id.values_mut() {
            (body.hits, body.emotes_from) = Default::default();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub fn add(&mut self, id: Rc<str>, node: NodeRef<TandemTickFighter3D>, contact_time: f64) {
        self.by_id.insert(id, Body { node, contact_time, ..Body::default() });
    }

    /// The fighter stays if its body is back in the tree before the world next acts.
    pub fn note_departure(&mut self, id: Rc<str>) {
        self.departed.push(id);
    }
}

impl TandemTickWorld {
    pub(in crate::tick) fn remove_departed(&mut self) {
        for id in std::mem::take(&mut self.bodies.departed) {
            if self.bodies.of(&id).is_some_and(|body| body.in_tree().is_none()) {
                self.remove_with_body(&id).ok();
            }
        }
    }

    /// Books the showing of some damage, and holds back the emotes that must fit in with it.
    pub(super) fn add_hit(&mut self, event: &Event) -> Option<()> {
        let Happening::Damaged { amount, cause, health } = event.what else {
            return None;
        };
        let (now, [id, attacker_id]) =
            (self.now(), [event.subject, event.other].map(|it| self.core.id_of(it)));
        let attacker = self.bodies.get_mut(attacker_id).filter(|_| cause == Cause::Melee);
        let contact_time = attacker.as_ref().map(|it| it.contact_time).filter(|&time| time > 0.0);
        let contact_ms = contact_time.map(|time| (time.min(60.0) * 1000.0).round() as u32);
        let timing = self.core.hit_timing(event, now, contact_ms);
        attacker.into_iter().for_each(|it| it.emotes_from = it.emotes_from.max(timing.swings));
        let body = self.bodies.get_mut(id)?;
        body.hits.push(PendingHit {
            lands: timing.lands,
            attacker_id: attacker_id.into(),
            amount,
            cause,
        });
        if health == 0 {
            body.emotes_from = timing.lands;
        }
        Some(())
    }

    /// The signals wait for the world's next act.
    pub(in crate::tick) fn remove_with_body(&mut self, id: &str) -> Result<(), Refusal> {
        self.bodies.remove(id);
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
                next.map(|(id, body)| (Rc::clone(id), body.node))
            })??;
            body.show(self, &id, frame);
            after = Bound::Excluded(id);
        }
    }
}
