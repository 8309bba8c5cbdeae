//! The leader's way by distance rather than by time, which holds still while the leader does.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::planar_distance;

const SPACING: f64 = 0.3;
/// Enough for a file as long as a leader can get ahead, and for a companion's share of memory.
const MOST: usize = 256;
/// Further than this from every footprint, they show no way.
const NEAR: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Footprint {
    /// Metres that the leader had walked.
    mileage: f64,
    position: Vec3,
}

/// The last one moves with the leader until it is a whole spacing from the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Footprints(VecDeque<Footprint>);

impl Footprints {
    /// Returns the leader's mileage.
    pub(super) fn record(&mut self, position: Vec3) -> f64 {
        let count = self.0.len();
        if count >= 2 && self.0[count - 1].mileage - self.0[count - 2].mileage < SPACING {
            self.0.pop_back();
        } else if count >= MOST {
            self.0.pop_front();
        }
        let mileage = self
            .0
            .back()
            .map_or(0.0, |last| last.mileage + planar_distance(last.position, position));
        self.0.push_back(Footprint { mileage, position });
        mileage
    }

    pub(super) fn mileage(&self) -> f64 {
        self.0.back().map_or(0.0, |last| last.mileage)
    }

    /// Forgets all but where the leader is, and keeps counting.
    pub(super) fn restart(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(1));
    }

    /// Where the leader was at that mileage, unless that is forgotten.
    pub(super) fn position_at(&self, mileage: f64) -> Option<Vec3> {
        let after = self.0.partition_point(|print| print.mileage <= mileage);
        let earlier = self.0[after.checked_sub(1)?];
        Some(self.0.get(after).map_or(earlier.position, |later| {
            let share = (mileage - earlier.mileage) / (later.mileage - earlier.mileage);
            earlier.position.lerp(later.position, share as f32)
        }))
    }

    /// From `own` by the nearest footprint to that mileage; empty if none is near.
    pub(super) fn path(&self, own: Vec3, mileage: f64) -> Vec<Vec3> {
        let passed = || {
            self.0.iter().take_while(|print| print.mileage <= mileage).map(|print| print.position)
        };
        let distances = passed().map(|position| f64::from(own.distance(position))).enumerate();
        let nearest =
            distances.filter(|&(_, distance)| distance < NEAR).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or_else(Vec::new, |(index, _)| {
            std::iter::once(own).chain(passed().skip(index + 1)).collect()
        })
    }
}
