//! Keeping bodies out of one another.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec3};

use super::Intent;
use crate::action::fighters::Outline;
use crate::action::{Enemy, Fighter, Handle, Side, World};
use crate::companion::party::{GOLDEN_ANGLE, SAME_FLOOR};
use crate::geometry::{heading, lift, planar_offset};
use crate::{Crowd, Tuning};

/// In a pile, it heeds only so many, who are the nearest.
const MOST_NEIGHBOURS: usize = 24;
/// A body that the game moves pushes only once it is within this share of the room that they need.
/// Its collider stops it before that, so it cannot shove an enemy along.
const PUSHED_WITHIN: f64 = 0.7;
/// To get past someone, it turns by this many degrees, and keeps to that side for so many seconds.
/// Else it would dither between two who stand side by side.
const DETOUR: (f64, f64) = (80.0, 0.3);
/// A greater radius counts as this.
const WIDEST: f64 = 100.0;
/// How far a wall may turn someone into the room of another.
const GIVE: f64 = 0.02;
const TOLERANCE: f64 = 1e-3;

/// Where the companions and enemies are who stand on their feet.
#[derive(Debug, Default)]
pub(in crate::action) struct Bodies {
    filled_in: Option<u64>,
    all: Vec<Occupant>,
    widest: f64,
    index: Crowd,
    found: Vec<usize>,
    obstacles: Vec<Obstacle>,
}

#[derive(Clone, Copy, Debug)]
struct Occupant {
    handle: Handle,
    position: Vec3,
    radius: f32,
    way_left: Option<f32>,
}

/// Someone near, as seen from the one who moves.
#[derive(Clone, Copy, Debug)]
struct Obstacle {
    offset: DVec2,
    /// The distance that the two need, and the least at which this move may end.
    room: f64,
    least: f64,
    /// The distance at which their bodies all but touch, or 0 for one that the game moves.
    contact: f64,
    /// The way to go from the very same spot.
    way_out: f64,
}

impl Bodies {
    /// Whether the last to [keep apart](World::keep_apart) may end its move by `offset` instead.
    /// Its deepest overlap must not grow, or the pressure of a crowd would add up.
    pub(in crate::action) fn allows(&self, offset: Vec3) -> bool {
        let deepest = |at: DVec2| {
            self.obstacles.iter().map(|it| it.room - at.distance(it.offset)).fold(GIVE, f64::max)
        };
        let to = planar_offset(Vec3::ZERO, offset);
        let touches =
            |it: &Obstacle| to.distance(it.offset) < it.offset.length().min(it.contact - GIVE);
        deepest(to) <= deepest(DVec2::ZERO) && !self.obstacles.iter().any(touches)
    }
}

impl World {
    /// The companions and enemies that may be within `radius` of a place.
    pub(in crate::action) fn agents_near(
        &mut self,
        centre: Vec3,
        radius: f64,
        tuning: &Tuning,
    ) -> Vec<Handle> {
        self.fill_bodies(tuning);
        let Bodies { index, all, .. } = &mut self.bodies;
        index.near(centre, radius).into_iter().map(|place| all[place].handle).collect()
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
        let (fighter, margin) = (self.fighter(handle), tuning.world.body_margin);
        let radius = fighter.map_or(0.0, |it| room(it.agent.radius, tuning));
        // An enemy whose turn has come presses closer to those who wait, so they make way.
        let has_turn = fighter.and_then(Fighter::enemy).is_some_and(Enemy::has_turn);
        let usual_press = if has_turn && intent.goal.is_some() { margin / 2.0 } else { 0.0 };
        let wanted = planar_offset(Vec3::ZERO, intent.offset);
        let push = (tuning.world.make_room_speed * delta).min(1.5 * radius);
        let longest = wanted.length().max(push);
        let reach = radius + longest;
        let obstacle = |at: Vec3, own_radius: f64, (firmness, press): (f64, f64), way_out: f64| {
            let (offset, room) = (planar_offset(from, at), radius + own_radius - press);
            let (gap, is_level) = (offset.length(), (at.y - from.y).abs() < SAME_FLOOR);
            let least = (gap + push).min(room * firmness).max(gap).min(room);
            let contact = if firmness < 1.0 { 0.0 } else { room + press - 1.5 * margin };
            let obstacle = Obstacle { offset, room, least, contact, way_out };
            (is_level && gap < reach + own_radius).then_some(obstacle)
        };
        let Bodies { all, widest, index, found, obstacles, .. } = &mut self.bodies;
        let mut obstacles = std::mem::take(obstacles);
        obstacles.clear();
        index.near_into(from, reach + *widest, found);
        let own_place = found.iter().copied().find(|&place| all[place].handle == handle);
        let way_out = own_place.unwrap_or(0) as f64 * GOLDEN_ANGLE;
        let others = found.iter().map(|&place| all[place]).filter(|it| it.handle != handle);
        let others = others.filter_map(|other| {
            // It also presses those who have further to go, so they fall back. As equals, they would
            // wedge each other in a doorway for good.
            let is_ahead =
                intent.way_left.zip(other.way_left).is_some_and(|(own, theirs)| own < theirs);
            let press = if is_ahead { margin } else { usual_press };
            obstacle(other.position, room(other.radius.into(), tuning), (1.0, press), way_out)
        });
        obstacles.extend(others);
        if obstacles.len() > MOST_NEIGHBOURS {
            let clearance = |it: &Obstacle| it.offset.length() - it.room;
            obstacles.select_nth_unstable_by(MOST_NEIGHBOURS, |a, b| {
                clearance(a).total_cmp(&clearance(b))
            });
            obstacles.truncate(MOST_NEIGHBOURS);
        }
        obstacles.extend(other.and_then(|at| obstacle(at, radius, (1.0, 0.0), way_out)));
        for shape in
            side.map(|side| self.standing_targets(side, (from, reach))).into_iter().flatten()
        {
            obstacles.extend(obstacle(
                shape.position,
                shape.radius,
                (PUSHED_WITHIN, usual_press),
                way_out,
            ));
        }

        let slide = |wanted: DVec2| slide(wanted, &obstacles, longest);
        let made = match self.fighters.get_mut(&handle).filter(|_| intent.goal.is_some()) {
            Some(fighter) => {
                let detour = &mut fighter.agent.state.detour;
                get_past(wanted, (slide, obstacles.is_empty()), detour, delta)
            }
            None => slide(wanted),
        };
        self.bodies.obstacles = obstacles;
        lift(made)
    }

    /// Shows those who move later in this round where an agent went.
    pub(in crate::action) fn note_position(&mut self, handle: Handle, position: Vec3) {
        let Bodies { all, index, found, .. } = &mut self.bodies;
        if let Some(&place) = found.iter().find(|&&place| all[place].handle == handle) {
            all[place].position = position;
            index.shift(place, position);
        }
    }

    fn fill_bodies(&mut self, tuning: &Tuning) {
        let Bodies { filled_in, all, widest, index, found, .. } = &mut self.bodies;
        if filled_in.replace(self.round) == Some(self.round) {
            return;
        }
        all.clear();
        found.clear();
        all.extend(self.fighters.slots().filter_map(|(handle, slot)| {
            let Outline { body, way_left, .. } = *slot.outline();
            body.map(|(position, radius)| Occupant { handle, position, radius, way_left })
        }));
        *widest = room(all.iter().map(|it| it.radius).fold(0.0, f32::max).into(), tuning);
        index.fill(all.iter().map(|it| it.position));
    }
}

impl super::Agent {
    /// The reach that it needs to attack someone whom it keeps clear of.
    pub(in crate::action) fn least_reach(&self, tuning: &Tuning) -> f64 {
        let gap =
            room(self.radius, tuning) + tuning.melee.target_radius + 2.0 * tuning.world.body_margin;
        (gap / tuning.companion.combat.reach_frac).min(10.0 * WIDEST)
    }
}

/// The radius of the room that a body needs.
fn room(radius: f64, tuning: &Tuning) -> f64 {
    (if radius > 0.0 { radius.min(WIDEST) } else { 0.0 }) + tuning.world.body_margin
}

/// `detour` is the seconds that it has left on one side: above 0 for one, and below for the other.
fn get_past(
    wanted: DVec2,
    (slide, is_alone): (impl Fn(DVec2) -> DVec2, bool),
    detour: &mut f64,
    delta: f64,
) -> DVec2 {
    let is_blocked = |made: DVec2| made.length_squared() < wanted.length_squared() / 4.0;
    let aside =
        |side: f64| slide(heading(FRAC_PI_2 - DETOUR.0.to_radians().copysign(side)).rotate(wanted));
    let (straight, side) = (slide(wanted), detour.signum());
    let is_under_way = detour.abs() > delta;
    *detour = (detour.abs() - delta).max(0.0).copysign(side);
    if !is_blocked(straight) && (!is_under_way || straight == wanted && is_alone) {
        return straight;
    }
    let free =
        [side, -side].into_iter().map(|side| (side, aside(side))).find(|it| !is_blocked(it.1));
    let Some((free_side, made)) = free else { return straight };
    if !is_under_way || free_side != side {
        *detour = DETOUR.1.copysign(free_side);
    }
    made
}

/// The move nearest to `wanted` that ends clear of everyone. Beyond `longest` there may be others.
fn slide(wanted: DVec2, obstacles: &[Obstacle], longest: f64) -> DVec2 {
    let way_out = |at: DVec2, obstacle: &Obstacle| {
        let away = at - obstacle.offset;
        if away.length_squared() >= obstacle.least * obstacle.least {
            return DVec2::ZERO;
        }
        let depth = obstacle.least - away.length();
        let direction = || away.try_normalize().unwrap_or_else(|| heading(obstacle.way_out));
        if depth > TOLERANCE { direction() * depth } else { DVec2::ZERO }
    };
    let is_clear = |at| obstacles.iter().all(|it| way_out(at, it).length() < 3.0 * TOLERANCE);
    // Going round someone lengthens a long stride, and cutting it back may end it inside them. Half
    // a stride then gets past, where otherwise a crowd could wedge itself in a doorway for good.
    for stride in [wanted, wanted / 2.0] {
        let round = obstacles.iter().chain(obstacles).fold(stride, |to, it| to + way_out(to, it));
        let to = round.clamp_length_max(longest);
        if is_clear(to) {
            return to;
        }
        if to == round {
            break;
        }
    }
    // It is hemmed in. If it overlaps someone, it presses on the others, who then give way in turn.
    let pushes = obstacles.iter().map(|obstacle| way_out(DVec2::ZERO, obstacle));
    let (sum, greatest) =
        pushes.fold((DVec2::ZERO, 0.0), |(sum, most), it| (sum + it, it.length().max(most)));
    let pressed = sum.clamp_length_max(greatest);
    let share_until_contact = |obstacle: &Obstacle| {
        let left = obstacle.offset.length() - obstacle.contact;
        let approach = pressed.dot(obstacle.offset.normalize_or_zero());
        if left > -GIVE && approach > left.max(0.0) { left.max(0.0) / approach } else { 1.0 }
    };
    pressed * obstacles.iter().map(share_until_contact).fold(1.0, f64::min)
}
