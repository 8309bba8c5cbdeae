//! Dice that fall alike on every platform.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seeded source of rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The same seed gives the same rolls.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Uniform in [0, 1).
    pub(crate) fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// Uniform from 0 to `most`, both included.
    pub(crate) fn up_to(&mut self, most: u32) -> u32 {
        (self.unit() * (f64::from(most) + 1.0)) as u32
    }

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }
}
