//! Searches that spread out from a goal, and so serve everyone who is bound for it.
//!
//! A search starts from a point that its key alone fixes. So it gives the same answers however
//! long it has been kept, and need not be saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec3, Vec2, Vec3};

use super::mesh::{Mesh, Spot};
use super::triangle::nearest_on;

/// Goals in one triangle, and in one cube of this size, share a search.
const SAME_GOAL: f32 = 4.0;
/// As many searches are kept as have this many triangles between them, within these bounds.
const KEPT_TRIANGLES: usize = 400_000;
const KEPT_SEARCHES: (usize, usize) = (6, 32);
/// It looks through so many triangles for the next corner.
const FARTHEST_LOOK: usize = 24;
/// It rounds a corner this far out, or a crowd would press on the door post.
const BERTH: f32 = 0.35;
/// Nearer than this to a portal, it is through.
const IN_PORTAL: f32 = 0.02;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    cube: IVec3,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Triangle(u32),
    /// The goal cannot be reached, so the search ends as near to it as this island comes.
    Island(u32),
}

#[derive(Debug, Default)]
pub(super) struct Searches {
    goals: Vec<(Option<Goal>, u64)>,
    searches: Vec<Search>,
    uses: u64,
}

#[derive(Debug)]
pub(super) struct Search {
    pub(super) last_triangle: u32,
    /// By triangle. Those from before it last began again have another `number`.
    visits: Vec<Visit>,
    number: u32,
    /// The bits of a cost, which is never negative, sort as the cost does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    number: u32,
    cost: f32,
    /// Where the way to the goal leaves this triangle, and for which other.
    exit: Vec2,
    next: u32,
    is_final: bool,
}

impl Goal {
    pub(super) fn new(position: Vec3, end: End) -> Self {
        Self { cube: (position / SAME_GOAL).floor().as_ivec3(), end }
    }

    fn origin(self, mesh: &Mesh) -> Option<Spot> {
        let middle = (self.cube.as_vec3() + 0.5) * SAME_GOAL;
        let nearest = match self.end {
            End::Triangle(index) => mesh.nearest(middle, [index].into_iter()),
            End::Island(island) => {
                let all = 0..mesh.triangles.len() as u32;
                mesh.nearest(middle, all.filter(|&it| mesh.triangle(it).island == island))
            }
        };
        nearest.map(|(spot, _)| spot)
    }
}

impl Searches {
    /// Their memory is all taken now, so that no later frame has to allocate.
    pub(super) fn new(mesh: &Mesh) -> Self {
        let size = mesh.triangles.len();
        let count = (KEPT_TRIANGLES / size.max(1)).clamp(KEPT_SEARCHES.0, KEPT_SEARCHES.1);
        let new = |_| Search {
            last_triangle: 0,
            visits: vec![Visit::default(); size],
            number: 0,
            open: BinaryHeap::with_capacity(size.min(1024)),
        };
        Self { goals: vec![(None, 0); count], searches: (0..count).map(new).collect(), uses: 0 }
    }

    /// The search for a goal. A new one takes the place of the one that has been unused the longest.
    pub(super) fn of(&mut self, goal: Goal, mesh: &Mesh) -> Option<&mut Search> {
        let kept = self.goals.iter().position(|it| it.0 == Some(goal));
        let place = kept.or_else(|| (0..self.goals.len()).min_by_key(|&it| self.goals[it].1))?;
        if kept.is_none() {
            self.searches[place].begin(goal.origin(mesh)?);
        }
        self.uses += 1;
        self.goals[place] = (Some(goal), self.uses);
        Some(&mut self.searches[place])
    }
}

impl Search {
    fn begin(&mut self, Spot { triangle, at }: Spot) {
        (self.last_triangle, self.number) = (triangle, self.number.wrapping_add(1));
        self.open.clear();
        self.open.push(Reverse((0, triangle)));
        self.visits[triangle as usize] =
            Visit { number: self.number, cost: 0.0, exit: at, next: triangle, is_final: false };
    }

    /// The point to head for from `from`, on the way to `end` in its last triangle, and roughly how
    /// long that way is.
    pub(super) fn next_corner(
        &mut self,
        from: Spot,
        end: Vec2,
        mesh: &Mesh,
    ) -> Option<(Vec2, f32)> {
        self.spread_to(from.triangle, mesh)?;
        let Visit { cost, exit, .. } = self.visits[from.triangle as usize];
        let mut index = from.triangle;
        let portals = std::iter::from_fn(|| {
            let next = self.visits[index as usize].next;
            let own = &mesh.portals[std::mem::replace(&mut index, next) as usize];
            own.iter().find(|portal| portal.to == next).map(|portal| portal.ends)
        });
        let is_reached =
            |&ends: &[Vec2; 2]| nearest_on(ends, from.at).distance(from.at) < IN_PORTAL;
        let ahead =
            portals.skip_while(is_reached).map(|ends| narrowed(ends, from.at)).chain([[end; 2]]);
        Some((first_corner(from.at, ahead.take(FARTHEST_LOOK))?, cost + exit.distance(from.at)))
    }

    /// It goes only as far as someone has asked.
    fn spread_to(&mut self, wanted: u32, mesh: &Mesh) -> Option<()> {
        let number = self.number;
        let is_final = |visit: &Visit| visit.number == number && visit.is_final;
        while !is_final(&self.visits[wanted as usize]) {
            let Reverse((_, index)) = self.open.pop()?;
            let visit = &mut self.visits[index as usize];
            if std::mem::replace(&mut visit.is_final, true) {
                continue;
            }
            let (visit, region) = (*visit, mesh.triangle(index).region);
            let (per_metre, to_enter) = mesh.costs[region as usize];
            for portal in &mesh.portals[index as usize] {
                let exit = nearest_on(portal.ends, visit.exit);
                let toll = if mesh.triangle(portal.to).region == region { 0.0 } else { to_enter };
                let cost = visit.cost + exit.distance(visit.exit) * per_metre + toll;
                let known = &mut self.visits[portal.to as usize];
                if known.number != number || (!known.is_final && cost < known.cost) {
                    *known = Visit { number, cost, exit, next: index, is_final: false };
                    self.open.push(Reverse((cost.to_bits(), portal.to)));
                }
            }
        }
        Some(())
    }
}

/// One who is close to a corner gives it less berth, or it would walk back into those behind it.
fn narrowed([from, to]: [Vec2; 2], own: Vec2) -> [Vec2; 2] {
    let width = from.distance(to);
    let inwards = |end: Vec2| (to - from) * (BERTH.min(own.distance(end) / 2.0) / width).min(0.3);
    [from + inwards(from), to - inwards(to)]
}

/// Narrows the view through each portal in turn, until one lies wholly to a side of it.
fn first_corner(from: Vec2, mut portals: impl Iterator<Item = [Vec2; 2]>) -> Option<Vec2> {
    let turn = |first: Vec2, second: Vec2| (first - from).perp_dot(second - from);
    let [mut low, mut high] = portals.next()?;
    for [next_low, next_high] in portals {
        if turn(low, next_low) >= 0.0 {
            if turn(high, next_low) > 0.0 {
                return Some(high);
            }
            low = next_low;
        }
        if turn(high, next_high) <= 0.0 {
            if turn(low, next_high) < 0.0 {
                return Some(low);
            }
            high = next_high;
        }
    }
    Some(low.midpoint(high))
}
