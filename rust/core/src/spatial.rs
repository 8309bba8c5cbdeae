//! The spatial index of both worlds: finding the few of many points that are near a place.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

/// A cell is 8 by 8 squares of one metre, so that one `u64` tells which of them hold a point.
const CELL_BITS: i32 = 3;
/// Looking at every point this many times costs about as much as keeping an index of them.
const SEARCHES_WITHOUT_INDEX: u32 = 128;
/// So many points are measured with no branch between them, which lets the compiler vectorise that.
const BATCH: usize = 16;
/// Looking at so many points costs about as much as looking into a cell.
const POINTS_PER_CELL: f32 = 64.0;
const END: u32 = u32::MAX;

/// Points on the ground plane. It keeps its memory from one filling to the next.
///
/// The points in one square form a chain, so a search passes over a pile of them in one step.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    points: Vec<Vec2>,
    /// The number of searches since the last filling, and the number in the filling before.
    searches: [u32; 2],
    is_indexed: bool,
    occupied: FxHashMap<IVec2, u64>,
    first_in_square: FxHashMap<IVec2, u32>,
    next_in_square: Vec<u32>,
}

impl Crowd {
    /// Replaces the points. One that is not finite is near nothing.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.points.clear();
        self.points.extend(points.into_iter().map(Vec3::xz));
        (self.searches, self.is_indexed) = ([0, self.searches[0]], false);
    }

    /// The indices of the points within `radius`, in order. A few just outside may be among them.
    pub fn near(&mut self, centre: Vec3, radius: f64) -> Vec<usize> {
        let mut found = Vec::new();
        self.near_into(centre, radius, &mut found);
        found
    }

    /// As [`near`](Self::near), into a list that the caller keeps.
    pub(crate) fn near_into(&mut self, centre: Vec3, radius: f64, found: &mut Vec<usize>) {
        let (centre, radius) = (centre.xz(), radius as f32 * 1.001 + 0.01);
        let cells_across = radius / 4.0 + 2.0;
        self.searches[0] = self.searches[0].saturating_add(1);
        let index_pays = self.searches.iter().any(|&count| count > SEARCHES_WITHOUT_INDEX)
            && cells_across * cells_across * POINTS_PER_CELL < self.points.len() as f32;
        if index_pays {
            self.index();
        }
        let is_within = |point: &Vec2| point.distance_squared(centre) <= radius * radius;
        let is_near = |&index: &usize| is_within(&self.points[index]);
        found.clear();
        if index_pays {
            let squares = self.squares(square_of(centre - radius), square_of(centre + radius));
            let touches = |square: &IVec2| {
                let corner = square.as_vec2();
                centre.max(corner).min(corner + 1.0).distance_squared(centre) <= radius * radius
            };
            let candidates = squares.filter(touches).flat_map(|square| self.in_square(square));
            found.extend(candidates.filter(is_near));
            found.sort_unstable();
        } else {
            let (batches, _) = self.points.as_chunks::<BATCH>();
            for (number, batch) in batches.iter().enumerate() {
                if batch.iter().fold(false, |any, point| any | is_within(point)) {
                    found.extend((number * BATCH..(number + 1) * BATCH).filter(is_near));
                }
            }
            found.extend((batches.len() * BATCH..self.points.len()).filter(is_near));
        }
    }

    /// Moves one point. Those in its square are then in no particular order.
    pub(crate) fn shift(&mut self, index: usize, to: Vec3) {
        let (from, to) = (std::mem::replace(&mut self.points[index], to.xz()), to.xz());
        self.is_indexed &= from.is_finite() && to.is_finite();
        let (left, entered, own) = (square_of(from), square_of(to), index as u32);
        if !self.is_indexed || left == entered {
            return;
        }
        let before = self.in_square(left).find(|&other| self.next_in_square[other] == own);
        match (before, self.next_in_square[index]) {
            (Some(before), next) => self.next_in_square[before] = next,
            (None, next) => _ = self.first_in_square.insert(left, next),
        }
        self.link(index, entered);
    }

    fn link(&mut self, index: usize, square: IVec2) {
        let next = self.first_in_square.insert(square, index as u32);
        self.next_in_square[index] = next.unwrap_or(END);
        if next.is_none() {
            *self.occupied.entry(square >> CELL_BITS).or_default() |=
                cell_mask(square >> CELL_BITS, square, square);
        }
    }

    /// Prepares for [`squares`](Self::squares) and [`in_square`](Self::in_square).
    pub(crate) fn index(&mut self) {
        if std::mem::replace(&mut self.is_indexed, true) {
            return;
        }
        let count = self.points.len();
        self.occupied.clear();
        self.first_in_square.clear();
        // With room for every point to stand alone, no later arrangement of them allocates.
        self.occupied.reserve(count);
        self.first_in_square.reserve(count);
        self.next_in_square.resize(count, END);
        for index in (0..count).rev() {
            if self.points[index].is_finite() {
                self.link(index, square_of(self.points[index]));
            }
        }
    }

    /// The squares from `low` to `high`, both included, that may hold a point.
    pub(crate) fn squares(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
        cells(low, high).flat_map(move |cell| {
            let mut bits =
                self.occupied.get(&cell).map_or(0, |bits| bits & cell_mask(cell, low, high));
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as i32)?;
                bits &= bits - 1;
                Some((cell << CELL_BITS) + IVec2::new(bit >> CELL_BITS, bit & 7))
            })
        })
    }

    /// The indices of the points in a square. They are in order until one is shifted.
    pub(crate) fn in_square(&self, square: IVec2) -> impl Iterator<Item = usize> {
        let listed = |index: u32| Some(index).filter(|&it| it != END);
        let first = self.first_in_square.get(&square).copied().and_then(listed);
        std::iter::successors(first, move |&index| listed(self.next_in_square[index as usize]))
            .map(|index| index as usize)
    }
}

fn square_of(point: Vec2) -> IVec2 {
    point.floor().as_ivec2()
}

/// The cells that the squares from `low` to `high` lie in.
pub(crate) fn cells(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    let (low, high): (IVec2, IVec2) = (low >> CELL_BITS, high >> CELL_BITS);
    (low.x..high.x + 1).flat_map(move |x| (low.y..high.y + 1).map(move |y| IVec2::new(x, y)))
}

/// The bits of a cell's squares from `low` to `high`. A square's bit is 8 x + y within its cell.
pub(crate) fn cell_mask(cell: IVec2, low: IVec2, high: IVec2) -> u64 {
    let corner: IVec2 = cell << CELL_BITS;
    if low.max(corner).cmpgt(high.min(corner + 7)).any() {
        return 0;
    }
    let [low, high] = [low, high].map(|end| end.clamp(corner, corner + 7) - corner);
    let column = (0xFF << low.y) & (0xFF >> (7 - high.y));
    (column * 0x0101_0101_0101_0101) & (u64::MAX << (8 * low.x)) & (u64::MAX >> (8 * (7 - high.x)))
}
