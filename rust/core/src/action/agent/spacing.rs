//! Keeping bodies out of one another.

use glam::{DVec2, Vec3};

use super::Intent;
use crate::action::{Handle, Side, World};
use crate::companion::party::{GOLDEN_ANGLE, SAME_FLOOR};
use crate::geometry::{heading, lift, planar_offset};
use crate::{Crowd, Tuning};

/// How far others may have gone since the round began, and still be found.
const SLACK: f64 = 1.0;
/// In a pile, it heeds only so many.
const MOST_NEIGHBOURS: usize = 24;
/// A body that the game moves pushes only once it is within this share of the room that they need.
/// Its collider stops it before that, so it cannot shove an enemy along.
const PUSHED_WITHIN: f64 = 0.7;
/// The turns, in degrees, that it tries in order to get past someone.
const SIDESTEPS: [f64; 4] = [50.0, -50.0, 85.0, -85.0];
const TOLERANCE: f64 = 1e-3;

/// Where the companions and enemies are who stand on their feet.
#[derive(Debug, Default)]
pub(in crate::action) struct Bodies {
    filled_in: Option<u64>,
    /// Each with the radius of the room that it needs.
    all: Vec<(Handle, Vec3, f64)>,
    widest: f64,
    index: Crowd,
    found: Vec<usize>,
    obstacles: Vec<Obstacle>,
}

/// Someone near, as seen from the one who moves.
#[derive(Clone, Copy, Debug)]
struct Obstacle {
    offset: DVec2,
    /// The least distance at which the move may end.
    least: f64,
    /// The way to go from the very same spot.
    way_out: f64,
}

impl World {
    /// The companions and enemies that may be within `radius` of a place.
    pub(in crate::action) fn agents_near(&mut self, centre: Vec3, radius: f64, tuning: &Tuning) -> Vec<Handle> {
        self.fill_bodies(tuning);
        let Bodies { index, all, .. } = &mut self.bodies;
        index.near(centre, radius + SLACK).into_iter().map(|place| all[place].0).collect()
    }

    /// The offset by which an agent at `from` may move. It keeps clear of other agents, of the
    /// targets of `side`, and of `other`.
    pub(in crate::action) fn keep_apart(
        &mut self,
        (handle, from): (Handle, Vec3),
        intent: Intent,
        (side, other): (Option<Side>, Option<Vec3>),
        (delta, tuning): (f64, &Tuning),
    ) -> Vec3 {
        self.fill_bodies(tuning);
        let radius = self.fighter(handle).map_or(0.0, |it| it.agent.room(tuning));
        let (wanted, push) = (planar_offset(Vec3::ZERO, intent.offset), tuning.world.make_room_speed * delta);
        let reach = radius + wanted.length() + push;
        let obstacle = |at: Vec3, own_radius: f64, firmness: f64, way_out: f64| {
            let (offset, room) = (planar_offset(from, at), radius + own_radius);
            let (gap, is_level) = (offset.length(), (at.y - from.y).abs() < SAME_FLOOR);
            let least = (gap + push).min(room * firmness).max(gap).min(room);
            (is_level && gap < reach + own_radius).then_some(Obstacle { offset, least, way_out })
        };
        let Bodies { all, widest, index, found, obstacles, .. } = &mut self.bodies;
        let mut obstacles = std::mem::take(obstacles);
        obstacles.clear();
        index.near_into(from, reach + *widest + SLACK, usize::MAX, found);
        let own_place = found.iter().copied().find(|&place| all[place].0 == handle);
        let way_out = own_place.unwrap_or(0) as f64 * GOLDEN_ANGLE;
        let others = found.iter().map(|&place| all[place]).filter(|it| it.0 != handle);
        let others = others.filter_map(|(_, at, room)| obstacle(at, room, 1.0, way_out));
        obstacles.extend(others.take(MOST_NEIGHBOURS));
        obstacles.extend(other.and_then(|at| obstacle(at, radius, 1.0, way_out)));
        for shape in side.into_iter().flat_map(|side| self.standing_targets(side, (from, reach))) {
            obstacles.extend(obstacle(shape.position, shape.radius, PUSHED_WITHIN, way_out));
        }

        let straight = slide(wanted, &obstacles);
        let is_blocked = |made: DVec2| made.length_squared() < wanted.length_squared() / 4.0;
        let sidesteps = SIDESTEPS.iter().filter(|_| intent.goal.is_some() && is_blocked(straight));
        let turned = |turn: &f64| heading(std::f64::consts::FRAC_PI_2 - turn.to_radians()).rotate(wanted);
        let mut sidesteps = sidesteps.map(|turn| slide(turned(turn), &obstacles));
        let made = sidesteps.find(|&made| !is_blocked(made)).unwrap_or(straight);
        self.bodies.obstacles = obstacles;
        lift(made)
    }

    /// Shows those who move later in this round where an agent went.
    pub(in crate::action) fn note_position(&mut self, handle: Handle, position: Vec3) {
        let Bodies { all, found, .. } = &mut self.bodies;
        if let Some(&place) = found.iter().find(|&&place| all[place].0 == handle) {
            all[place].1 = position;
        }
    }

    fn fill_bodies(&mut self, tuning: &Tuning) {
        let Bodies { filled_in, all, widest, index, found, .. } = &mut self.bodies;
        if filled_in.replace(self.round) == Some(self.round) {
            return;
        }
        let standing = self.fighters.iter().filter(|(_, it)| it.is_moved() && !it.agent.is_down());
        all.clear();
        found.clear();
        all.extend(standing.filter_map(|(&handle, fighter)| {
            Some((handle, fighter.valid_pose()?.position, fighter.agent.room(tuning)))
        }));
        *widest = all.iter().map(|it| it.2).fold(0.0, f64::max);
        index.fill(all.iter().map(|it| it.1));
    }
}

impl super::Agent {
    fn room(&self, tuning: &Tuning) -> f64 {
        self.radius.max(0.0).min(100.0) + tuning.world.body_margin
    }
}

/// The move nearest to `wanted` that ends clear of everyone, or none if it would only make things worse.
fn slide(wanted: DVec2, obstacles: &[Obstacle]) -> DVec2 {
    let mut to = wanted;
    for obstacle in obstacles.iter().chain(obstacles) {
        let away = to - obstacle.offset;
        if away.length() < obstacle.least - TOLERANCE {
            let direction = away.try_normalize().unwrap_or_else(|| heading(obstacle.way_out));
            to = obstacle.offset + direction * obstacle.least;
        }
    }
    let depth = |at: DVec2| -> f64 {
        obstacles.iter().map(|it| (it.least - at.distance(it.offset)).max(0.0).powi(2)).sum()
    };
    if depth(to) <= depth(DVec2::ZERO).max(TOLERANCE * TOLERANCE * 4.0) { to } else { DVec2::ZERO }
}
