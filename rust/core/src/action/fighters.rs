//! A world's fighters, each beside an outline of what every frame has to know about it.
//!
//! Most of a crowd skips any one frame. Their outlines lie together, so the frame leaves the rest of
//! them out of the processor's cache.

use std::ops::{Index, IndexMut};

use glam::Vec3;

use super::enemy::Claim;
use super::pace::Pace;
use super::world::{OrderedMap, make_room};
use super::{Fighter, Handle};

#[derive(Debug, Default)]
pub(super) struct Fighters(OrderedMap<Handle, Slot>);

#[derive(Debug)]
pub(super) struct Slot {
    fighter: Box<Fighter>,
    /// `None` once the fighter may have changed.
    outline: Option<Outline>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// The position and the radius of an agent that is on its feet.
    pub(super) body: Option<(Vec3, f32)>,
    /// How far an enemy that is on its way still has to go.
    pub(super) way_left: Option<f32>,
    pub(super) claim: Option<Claim>,
    /// Of one who may skip the next frame. The frames are counted here until the fighter is needed.
    pub(super) pace: Option<Pace>,
}

impl Slot {
    pub(super) fn outline(&mut self) -> &mut Outline {
        self.outline.get_or_insert_with(|| {
            let (fighter, agent) = (&self.fighter, &self.fighter.agent);
            let pose = fighter.valid_pose().filter(|_| fighter.is_moved() && !agent.is_down());
            let body = pose.map(|pose| (pose.position, agent.radius as f32));
            let way_left = fighter.enemy().and_then(|enemy| enemy.mind.way_left);
            Outline { body, way_left, claim: fighter.claim(), pace: fighter.pace() }
        })
    }

    pub(super) fn fighter_mut(&mut self) -> &mut Fighter {
        if let Some(pace) = self.outline.take().and_then(|outline| outline.pace) {
            self.fighter.pace_mut().into_iter().for_each(|own| *own = pace);
        }
        &mut self.fighter
    }

    fn into_fighter(mut self) -> Fighter {
        self.fighter_mut();
        *self.fighter
    }
}

impl Fighters {
    /// Gives back the one that it replaces.
    pub(super) fn insert(&mut self, handle: Handle, fighter: Fighter) -> Option<Fighter> {
        let slot = Slot { fighter: Box::new(fighter), outline: None };
        make_room(&mut self.0);
        self.0.insert(handle, slot).map(Slot::into_fighter)
    }

    pub(super) fn remove(&mut self, handle: Handle) -> Option<Fighter> {
        self.0.shift_remove(&handle).map(Slot::into_fighter)
    }

    pub(super) fn get(&self, handle: &Handle) -> Option<&Fighter> {
        self.0.get(handle).map(|slot| &*slot.fighter)
    }

    /// With its place in the order of steps.
    pub(super) fn get_with_place(&mut self, handle: &Handle) -> Option<(usize, &mut Fighter)> {
        self.0.get_full_mut(handle).map(|(place, _, slot)| (place, slot.fighter_mut()))
    }

    pub(super) fn get_mut(&mut self, handle: &Handle) -> Option<&mut Fighter> {
        self.0.get_mut(handle).map(Slot::fighter_mut)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Fighter> {
        self.0.values().map(|slot| &*slot.fighter)
    }

    /// In the order in which they were added.
    pub(super) fn slots(&mut self) -> impl Iterator<Item = (Handle, &mut Slot)> {
        self.0.iter_mut().map(|(&handle, slot)| (handle, slot))
    }
}

impl Index<&Handle> for Fighters {
    type Output = Fighter;

    fn index(&self, handle: &Handle) -> &Fighter {
        &self.0[handle].fighter
    }
}

impl IndexMut<&Handle> for Fighters {
    fn index_mut(&mut self, handle: &Handle) -> &mut Fighter {
        self.0[handle].fighter_mut()
    }
}
