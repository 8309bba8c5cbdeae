//! What the motion of a clip's bones says: when a swing hits, and how fast a gait travels.
//!
//! Bones are sampled at even times, both ends included, in a space where +Y is up.

mod stride;
mod strike;

pub use stride::{GroundSpeed, Stride};
pub use strike::{forward_of, strike_fraction};

const SAMPLES_PER_SECOND: f64 = 120.0;
/// The upper limit bounds the work, however long a clip is.
const INTERVALS: (f64, f64) = (32.0, 1200.0);

/// The times at which to sample that section of a clip.
pub fn sample_times((from, to): (f64, f64)) -> Vec<f64> {
    let intervals = ((to - from) * SAMPLES_PER_SECOND).round().clamp(INTERVALS.0, INTERVALS.1);
    let time = |index| from + (to - from) * f64::from(index) / intervals;
    (0..=intervals as u32).map(time).collect()
}
