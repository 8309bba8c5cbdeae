//! Finding the few of many points that are near a place.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

const CELL: f32 = 16.0;
/// Looking at every point this many times costs about as much as sorting them into cells once.
const SEARCHES_WITHOUT_CELLS: u32 = 4;
const END: u32 = u32::MAX;

/// Points on the ground plane. It keeps its memory from one filling to the next.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    points: Vec<Vec2>,
    searches: u32,
    /// A hash of cells, each the head of a chain through `next`. Empty until it pays.
    first_in_bucket: Vec<u32>,
    next: Vec<u32>,
}

impl Crowd {
    /// Replaces the points. One that is not finite is near nothing.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.points.clear();
        self.points.extend(points.into_iter().map(Vec3::xz));
        self.first_in_bucket.clear();
        self.searches = 0;
    }

    /// The indices of the points within `radius`, in order. A few just outside may be among them.
    pub fn near(&mut self, centre: Vec3, radius: f64) -> Vec<usize> {
        let centre = centre.xz();
        let radius = radius as f32 * 1.001 + 0.01;
        let is_near = |point: Vec2| point.distance_squared(centre) <= radius * radius;
        let cells_across = radius / CELL * 2.0 + 2.0;
        self.searches = self.searches.saturating_add(1);
        let cells_pay = self.searches > SEARCHES_WITHOUT_CELLS
            && cells_across * cells_across * 16.0 < self.points.len() as f32;
        let mut found = Vec::with_capacity(32);
        if !cells_pay {
            found.extend((0..self.points.len()).filter(|&index| is_near(self.points[index])));
            return found;
        }
        if self.first_in_bucket.is_empty() {
            self.sort_into_cells();
        }
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec2::new(x, y))) {
            let mut index = self.first_in_bucket[self.bucket_of(cell)] as usize;
            while let Some(&point) = self.points.get(index) {
                if is_near(point) {
                    found.push(index);
                }
                index = self.next[index] as usize;
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn sort_into_cells(&mut self) {
        self.first_in_bucket.resize(self.points.len().next_power_of_two(), END);
        self.next.clear();
        for (index, &point) in (0..).zip(&self.points) {
            let bucket = self.bucket_of(cell_of(point));
            self.next.push(std::mem::replace(&mut self.first_in_bucket[bucket], index));
        }
    }

    fn bucket_of(&self, cell: IVec2) -> usize {
        cell_hash(cell.x, cell.y) & (self.first_in_bucket.len() - 1)
    }
}

/// Towards zero, which is quicker than down and only makes the cells at the axes wider.
fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).as_ivec2()
}

pub(crate) fn cell_hash(x: i32, z: i32) -> usize {
    let hash = (x as u32).wrapping_mul(0x9E37_79B1) ^ (z as u32).wrapping_mul(0x85EB_CA77);
    (hash ^ hash >> 15) as usize
}
