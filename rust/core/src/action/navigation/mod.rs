//! Enemies on a navigation mesh, who share their searches and what they know of the ground.
//!
//! Wherever this has no answer, an enemy asks the level for a path of its own, or uses the walker.

mod ground;
mod joining;
mod mesh;
mod patch;
mod search;
mod triangle;

use glam::{Vec2, Vec3, Vec3Swizzles};

use self::ground::Ground;
use self::mesh::{Mesh, Spot};
pub(super) use self::patch::Floor;
use self::search::{End, Goal, Searches};
use super::job::Context;
use super::{Body, Level};
use crate::time::reached;

/// A map that changes twice within so many seconds is not copied until it has been still for as long.
const SETTLING_TIME: f64 = 0.25;
/// The place nearest to a goal that is off the mesh is looked for within the first, then the second.
/// Beyond that, a rough answer will do.
const NEAR_MESH: f32 = 2.5;
const FAR_FROM_MESH: f32 = 6.0;
/// This near to the end of its way, an enemy may leave the mesh for a goal that is off it.
const LAST_STRETCH: f32 = 1.0;
/// A wider or taller body always uses the walker.
const LARGEST: f32 = 20.0;
/// So does a move of more paces than this.
const MOST_PACES: f32 = 16.0;

#[derive(Debug, Default)]
pub(super) struct Navigation {
    time: f64,
    checked_at: Option<f64>,
    version: Option<u64>,
    changed_at: Option<f64>,
    is_settling: bool,
    /// By their navigation layers.
    meshes: Vec<(u32, Mesh, Searches)>,
    ground: Ground,
}

/// The size of a body, rounded up so that those who are much alike share their patches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    radius: f32,
    height: f32,
    step: f32,
    layers: u32,
}

/// The next straight part of a way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) to: Vec2,
    /// Whether the way ends there. A corner may be overshot.
    pub(super) is_last: bool,
    pub(super) leaves_mesh: bool,
    /// Roughly how long the whole way is.
    pub(super) way_left: f32,
}

impl Build {
    pub(super) fn new(body: Body, radius: f64, step: f32) -> Option<Self> {
        let rounded_up = |size: f32, unit: f32| (size / unit - 1e-3).ceil().max(1.0) * unit;
        let (radius, height) = (rounded_up(radius as f32, 0.02), rounded_up(body.height, 0.1));
        (radius < LARGEST && height < LARGEST).then_some(Self {
            radius,
            height,
            step,
            layers: body.layers,
        })
    }
}

impl Navigation {
    pub(super) fn begin_frame(&mut self, time: f64) {
        self.time = time;
        self.ground.forget_unused(time);
    }

    /// `None` if the level has to be asked for a path.
    pub(super) fn leg(
        &mut self,
        layers: u32,
        (own, goal): (Vec3, Vec3),
        context: &mut Context,
    ) -> Option<Leg> {
        let place = self.find_mesh(layers, context.level)?;
        let ((_, mesh, searches), rules) =
            (&mut self.meshes[place], &context.tuning.companion.paths);
        let slack = (rules.start_slack as f32).min(LARGEST);
        let start =
            mesh.under(own).or_else(|| mesh.nearest_within(own, (slack, NEAR_MESH), None))?;
        let (island, under_goal) = (mesh.triangle(start.triangle).island, mesh.under(goal));
        let is_reachable = |end: &Spot| mesh.triangle(end.triangle).island == island;
        // With a link or a region that was not copied, only the level knows whether there is a way.
        let end = match under_goal.filter(is_reachable) {
            None if mesh.is_whole => [(NEAR_MESH, NEAR_MESH), (FAR_FROM_MESH, f32::INFINITY)]
                .into_iter()
                .find_map(|reach| mesh.nearest_within(goal, reach, Some(island))),
            None => {
                Some(mesh.nearest_within(goal, (NEAR_MESH, NEAR_MESH), None).filter(is_reachable)?)
            }
            end => end,
        };
        let ((corner, way_left), end) = match end {
            Some(end) if mesh.is_straight(start, end) => {
                ((end.at, start.at.distance(end.at)), end.at)
            }
            Some(end) => {
                let search = searches.of(Goal::new(goal, End::Triangle(end.triangle)), mesh)?;
                (search.next_corner(start, end.at, mesh)?, end.at)
            }
            None => {
                let search = searches.of(Goal::new(goal, End::Island(island)), mesh)?;
                let end = mesh.triangle(search.last_triangle).nearest(goal.xz());
                (search.next_corner(start, end, mesh)?, end)
            }
        };
        let leg = Leg { to: corner, is_last: corner == end, leaves_mesh: false, way_left };
        Some(if under_goal.is_some_and(|it| is_reachable(&it)) {
            leg
        } else {
            last_stretch((own, goal), leg)
        })
    }

    /// Where feet that move by `offset` come to, and the floor there. They keep to the mesh unless
    /// they `may_leave` it. `None` if the move is one for the walker.
    pub(super) fn walk(
        &mut self,
        (layers, build): (u32, &Build),
        (feet, offset): (Vec3, Vec3),
        may_leave: bool,
        context: &mut Context,
    ) -> Option<(Vec3, Floor)> {
        let place = self.find_mesh(layers, context.level)?;
        let mesh = &self.meshes[place].1;
        // No pace can take a body from one side of a wall to the other.
        let paces = (offset.xz().length() / (1.9 * build.radius)).ceil().max(1.0);
        (paces <= MOST_PACES).then_some(())?;
        let (mut spot, pace): (Spot, _) = (mesh.under(feet)?, offset.xz() / paces);
        let mut arrival = None;
        for _ in 0..paces as u32 {
            if pace != Vec2::ZERO {
                spot = mesh.slide(spot, pace).filter(|&(_, met_edge)| !(met_edge && may_leave))?.0;
            }
            let floor = self.ground.floor((mesh, spot), build, self.time, context)?;
            let before = arrival.map_or(feet, |(feet, _)| feet);
            let rise = mesh.triangle(spot.triangle).slope.length() * pace.length();
            ((floor.height - before.y).abs() <= build.step + rise).then_some(())?;
            arrival = Some((Vec3::new(spot.at.x, floor.height, spot.at.y), floor));
        }
        arrival
    }

    pub(super) fn has_mesh(&mut self, layers: u32, level: &mut dyn Level) -> bool {
        self.find_mesh(layers, level).is_some()
    }

    /// Its place in `meshes`.
    fn find_mesh(&mut self, layers: u32, level: &mut dyn Level) -> Option<usize> {
        if self.checked_at.replace(self.time) != Some(self.time) {
            let version = level.map_version();
            let has_rested =
                self.changed_at.is_none_or(|at| reached(self.time - at, SETTLING_TIME));
            self.is_settling &= !has_rested;
            if std::mem::replace(&mut self.version, version) != version {
                (self.changed_at, self.is_settling) = (Some(self.time), !has_rested);
                self.meshes.clear();
            }
        }
        (layers != 0 && self.version.is_some() && !self.is_settling).then_some(())?;
        Some(self.meshes.iter().position(|it| it.0 == layers).unwrap_or_else(|| {
            let mesh = Mesh::new(&level.map(layers));
            let searches = Searches::new(&mesh);
            self.meshes.push((layers, mesh, searches));
            self.meshes.len() - 1
        }))
    }
}

/// For a goal that the mesh does not reach. From the end of its way, it goes straight on.
fn last_stretch((own, goal): (Vec3, Vec3), leg: Leg) -> Leg {
    let (own, goal) = (own.xz(), goal.xz());
    let leaves_mesh = leg.is_last && own.distance(goal) < leg.to.distance(goal) + LAST_STRETCH;
    Leg { to: if leaves_mesh { goal } else { leg.to }, leaves_mesh, ..leg }
}
