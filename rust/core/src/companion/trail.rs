//! Where the leader has lately been.

use std::collections::VecDeque;

use glam::Vec3;

/// Bounds the samples kept, however short the frames are.
const MIN_SPACING: f64 = 1.0 / 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) time: f64,
    pub(crate) position: Vec3,
    pub(crate) mileage: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trail {
    pub(crate) samples: VecDeque<Sample>,
}

impl Trail {
    /// Adds a position `delta` after the last, and forgets what is older than `span`.
    pub(super) fn record(&mut self, delta: f64, position: Vec3, mileage: f64, span: f64) {
        let time = self.samples.back().map_or(0.0, |last| last.time + delta);
        let count = self.samples.len();
        if count >= 2 && self.samples[count - 1].time - self.samples[count - 2].time < MIN_SPACING {
            self.samples.pop_back();
        }
        self.samples.push_back(Sample { time, position, mileage });
        while self.samples.get(1).is_some_and(|second| second.time <= time - span) {
            self.samples.pop_front();
        }
    }

    /// The position and mileage that long ago, interpolated; the oldest known if the trail is shorter.
    pub(super) fn ago(&self, seconds: f64) -> Option<(Vec3, f64)> {
        let time = self.samples.back()?.time - seconds;
        let after = self.samples.partition_point(|sample| sample.time <= time);
        let earlier = self.samples[after.saturating_sub(1)];
        Some(match self.samples.get(after) {
            Some(later) if after > 0 => {
                let share = (time - earlier.time) / (later.time - earlier.time);
                let position =
                    earlier.position + (later.position - earlier.position) * share as f32;
                (position, earlier.mileage + (later.mileage - earlier.mileage) * share)
            }
            _ => (earlier.position, earlier.mileage),
        })
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.samples.iter().map(|sample| sample.position)
    }

    pub(super) fn clear(&mut self) {
        self.samples.clear();
    }
}
