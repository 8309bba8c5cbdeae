//! The leader's way by distance rather than by time, which holds still while the leader does.

use std::collections::VecDeque;

use glam::Vec3;

use crate::planar_distance;

const SPACING: f64 = 0.3;
/// Enough for a file as long as a leader can get ahead, and for a companion's share of memory.
const MOST: usize = 256;
/// Further than this from every footprint, they show no way.
const NEAR: f64 = 2.0;
/// Two bodies this near to each other have no wall between them.
const SAME_WAY: f32 = 0.5;
/// A way that is this much longer than the straight line doubles back.
const DETOUR: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    /// Metres that the leader had walked.
    pub(crate) mileage: f64,
    pub(crate) position: Vec3,
}

/// The last one moves with the leader until it is a whole spacing from the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Footprints {
    pub(crate) prints: VecDeque<Footprint>,
}

impl Footprints {
    /// Returns the leader's mileage.
    pub(super) fn record(&mut self, position: Vec3) -> f64 {
        let count = self.prints.len();
        if count >= 2 && self.prints[count - 1].mileage - self.prints[count - 2].mileage < SPACING {
            self.prints.pop_back();
        } else if count >= MOST {
            self.prints.pop_front();
        }
        let mileage = self
            .prints
            .back()
            .map_or(0.0, |last| last.mileage + planar_distance(last.position, position));
        self.prints.push_back(Footprint { mileage, position });
        mileage
    }

    pub(super) fn mileage(&self) -> f64 {
        self.prints.back().map_or(0.0, |last| last.mileage)
    }

    /// Forgets all but where the leader is, and keeps counting.
    pub(super) fn restart(&mut self) {
        self.prints.drain(..self.prints.len().saturating_sub(1));
    }

    /// Where the leader was at that mileage, unless that is forgotten.
    pub(super) fn position_at(&self, mileage: f64) -> Option<Vec3> {
        let after = self.prints.partition_point(|print| print.mileage <= mileage);
        let earlier = self.prints[after.checked_sub(1)?];
        Some(self.prints.get(after).map_or(earlier.position, |later| {
            let share = (mileage - earlier.mileage) / (later.mileage - earlier.mileage);
            earlier.position.lerp(later.position, share as f32)
        }))
    }

    /// Whether the way on from `place`, which is at that mileage, doubles back to `own`.
    pub(super) fn comes_back_to(&self, own: Vec3, place: Vec3, mileage: f64) -> bool {
        let beyond = mileage + planar_distance(place, own) + DETOUR;
        let mut later = self.prints.iter().rev().take_while(|print| print.mileage > beyond);
        later.any(|print| print.position.distance_squared(own) < SAME_WAY * SAME_WAY)
    }

    /// From `own` by the nearest footprint to that mileage; empty if none is near. Where the leader
    /// came by twice, it takes the later way.
    pub(super) fn path(&self, own: Vec3, mileage: f64) -> Vec<Vec3> {
        let passed = || {
            self.prints
                .iter()
                .take_while(|print| print.mileage <= mileage)
                .map(|print| print.position)
        };
        let distance = |position: &Vec3| f64::from(own.distance(*position));
        let near = passed().filter(|position| distance(position) < NEAR);
        let Some(nearest) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return Vec::new();
        };
        let beside = passed().enumerate().filter(|(_, it)| it.distance(nearest) < SAME_WAY);
        let onwards = passed().skip(beside.last().map_or(0, |(index, _)| index + 1));
        std::iter::once(own).chain(onwards).collect()
    }
}
