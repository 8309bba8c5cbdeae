//! Choosing a gait for a body that the game moves.

use crate::companion::{Gait, Locomotion};
use crate::{Tuning, Vec3, planar_distance};

/// Measures a body's speed over whole drawn frames, since a game may move it in either kind of frame.
#[derive(Default)]
pub struct GaitMeter {
    locomotion: Locomotion,
    /// The position at the last measurement, and its drawn frame.
    last: Option<(Vec3, u64)>,
    elapsed: f64,
    speed: f64,
}

impl GaitMeter {
    /// The speed over the ground at the last measurement.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Counts a physics frame. Returns the gait if this is the first one in that drawn frame.
    pub fn update(&mut self, frame: u64, delta: f64, at: Vec3, tuning: &Tuning) -> Option<Gait> {
        self.elapsed += delta;
        if self.last.is_some_and(|(_, measured_in)| measured_in == frame) {
            return None;
        }
        let elapsed = std::mem::take(&mut self.elapsed);
        let (from, _) = self.last.replace((at, frame))?;
        let distance = planar_distance(from, at);
        self.speed = if elapsed > 0.0 { distance / elapsed } else { self.speed };
        Some(self.locomotion.update(elapsed, true, distance, &tuning.companion.locomotion))
    }
}
