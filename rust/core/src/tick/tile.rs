//! Squares of one metre, and the distances between them.

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, require};

/// Out to here, 32 bits still tell a tile's centre from its edge.
const FARTHEST: f32 = 1e6;

/// A square of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    /// Eastward.
    pub x: i32,
    /// Southward.
    pub z: i32,
}

impl Tile {
    /// Straight steps come first, so that they are preferred.
    pub(super) const STEPS: [(i32, i32); 8] =
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    /// For each of the steps, the index of the one that undoes it.
    pub(super) const OPPOSITES: [u8; 8] = [1, 0, 3, 2, 7, 6, 5, 4];

    /// The tile under a position.
    pub fn at(position: Vec3) -> Result<Self, Refusal> {
        require(position.abs().cmple(Vec3::splat(FARTHEST)).all(), Refusal::InvalidPosition)?;
        Ok(Self::under(position))
    }

    pub(super) fn under(position: Vec3) -> Self {
        Self { x: position.x.floor() as i32, z: position.z.floor() as i32 }
    }

    pub(super) fn of((x, z): (i32, i32)) -> Self {
        Self { x, z }
    }

    pub(super) fn pair(self) -> (i32, i32) {
        (self.x, self.z)
    }

    pub(super) fn vector(self) -> IVec2 {
        IVec2::new(self.x, self.z)
    }

    /// The cell of 8 by 8 tiles that it is in.
    pub(super) fn cell(self) -> IVec2 {
        IVec2::new(self.x >> 3, self.z >> 3)
    }

    pub(super) fn index_in_cell(self) -> usize {
        ((self.x & 7) * 8 + (self.z & 7)) as usize
    }

    /// Its middle, at height `y`.
    pub fn centre(self, y: f32) -> Vec3 {
        Vec3::new(self.x as f32 + 0.5, y, self.z as f32 + 0.5)
    }

    /// The Chebyshev distance: a diagonal step counts as one.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.z.abs_diff(other.z))
    }

    pub(super) fn distance_squared(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.z.abs_diff(other.z)).pow(2)
    }

    /// The tiles at exactly that distance.
    pub(super) fn ring(self, radius: i32) -> impl Iterator<Item = Self> {
        (-radius..=radius).flat_map(move |x| {
            let stride = if x.abs() == radius { 1 } else { 2 * radius as usize };
            (-radius..=radius).step_by(stride).map(move |z| self.offset((x, z)))
        })
    }

    pub(super) fn offset(self, (x, z): (i32, i32)) -> Self {
        Self { x: self.x + x, z: self.z + z }
    }

    pub(super) fn direction_to(self, other: Self) -> (i32, i32) {
        ((other.x - self.x).signum(), (other.z - self.z).signum())
    }
}

/// How far an attack carries.
#[derive(Clone, Copy)]
pub struct Reach {
    pub range: u32,
    pub is_melee: bool,
}

impl Reach {
    pub fn covers(self, from: Tile, to: Tile) -> bool {
        let is_diagonal = from.x != to.x && from.z != to.z;
        (1..=self.range).contains(&from.distance(to))
            && !(self.is_melee && self.range == 1 && is_diagonal)
    }
}
