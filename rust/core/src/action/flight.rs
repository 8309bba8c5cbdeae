//! One projectile's part in a step: it steers, flies as far as walls and bodies let it, and bursts.
//!
//! The whole way that it goes in the step is tested, so it passes through nothing at any speed.

use glam::Vec3;

use super::aim::Query;
use super::job::{Context, Question, Resumed};
use super::landing::Landing;
use super::{Attacker, Event, Projectile, ProjectileId, Ray, Reply, Request, World};
use crate::geometry::yaw_towards;
use crate::melee::Area;
use crate::{Pose, Tuning, planar_distance};

/// It stops this far short of a wall, so that its burst is on this side.
const CLEARANCE: f32 = 0.02;
/// A target's collider may stand this far out from its hurtbox, and still not count as a wall.
const COLLIDER_MARGIN: f64 = 1.0;

#[derive(Debug)]
pub(super) struct Flight {
    id: ProjectileId,
    /// The projectile, its side and its target.
    reads: [Question; 3],
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    Starting,
    /// Along `by`, at the end of which is a wall or the end of its range if it `ends`.
    Flying {
        landing: Landing,
        by: Vec3,
        ends: bool,
    },
    Bursting(Option<Landing>),
    /// It stays in the world for this event, so that the game can see where it ended.
    Ending,
}

impl Flight {
    pub(super) fn new(id: ProjectileId) -> Self {
        Self { id, reads: Default::default(), stage: Stage::Starting }
    }

    pub(super) fn resume(
        &mut self,
        delta: f64,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        while let Some(projectile) = world.projectile(self.id) {
            let (shooter, side, target) =
                (projectile.shooter(), projectile.attacker.side, projectile.target);
            self.stage = match &mut self.stage {
                Stage::Starting => {
                    let is_held = self.reads[0].ask(Request::ReadProjectile(self.id), context)?
                        == Reply::Refused;
                    if is_held || delta == 0.0 || !context.level.is_ready() {
                        return Ok(());
                    }
                    self.reads[1].read_side(side, world)?;
                    target.map_or(Ok(()), |id| self.reads[2].read_once_a_round(side, id, world))?;
                    self.steer(delta, world);
                    self.set_off(delta, world, context)
                }
                Stage::Flying { landing, by, ends } => {
                    landing.resume(world, context)?;
                    let projectile = &mut world.projectiles[&self.id];
                    let stop = landing.stopped_at.and_then(|target| target.own_distance);
                    let by = stop.map_or(*by, |distance| by.clamp_length_max(distance as f32));
                    projectile.position += by;
                    if !*ends && stop.is_none() {
                        return Ok(());
                    }
                    Stage::Bursting(projectile.burst(context.tuning))
                }
                Stage::Bursting(landing) => {
                    landing.as_mut().map_or(Ok(()), |landing| landing.resume(world, context))?;
                    self.stage = Stage::Ending;
                    return Err(Request::Event(shooter, Event::ProjectileEnded(self.id)));
                }
                Stage::Ending => {
                    world.projectiles.shift_remove(&self.id);
                    return Ok(());
                }
            };
        }
        Ok(())
    }

    /// Turns towards its target, until that has gone or been hit.
    fn steer(&self, delta: f64, world: &mut World) {
        let projectile = &world.projectiles[&self.id];
        let state = projectile.target.and_then(|id| world.hittable(&projectile.attacker, id));
        let target =
            state.map(|state| state.shape).filter(|it| !projectile.struck.contains(&it.body));
        let projectile = &mut world.projectiles[&self.id];
        projectile.target = target.map(|target| target.id);
        if let Some(wanted) =
            target.and_then(|it| (it.centre() - projectile.position).try_normalize())
            && let Some(heading) = projectile.velocity.try_normalize()
        {
            let turned = heading
                .rotate_towards(wanted, (projectile.shot.homing * delta).to_radians() as f32);
            projectile.velocity = turned.normalize_or(heading) * projectile.velocity.length();
        }
    }

    fn set_off(&self, delta: f64, world: &mut World, context: &mut Context) -> Stage {
        let projectile = &mut world.projectiles[&self.id];
        let distance = (f64::from(projectile.velocity.length()) * delta).min(projectile.range_left);
        projectile.range_left -= distance;
        let (attacker, from, is_spent) =
            (projectile.attacker, projectile.position, projectile.range_left <= 0.0);
        let mut by = projectile.velocity.normalize_or_zero() * distance as f32;
        let wall = first_wall(attacker, from, by, world, context);
        if let Some(wall) = wall {
            by = by.clamp_length_max((from.distance(wall) - CLEARANCE).max(0.0));
        }
        let projectile = &world.projectiles[&self.id];
        let path = Area::Path { by, radius: projectile.shot.radius };
        let query =
            projectile.query(Attacker { sight_layers: 0, ..attacker }, path, context.tuning);
        let landing = Landing::new(projectile.hit.clone(), query, projectile.stops_left as usize);
        Stage::Flying { landing, by, ends: is_spent || wall.is_some() }
    }
}

/// A target that is no character has a collider like a wall's, so one that is met is passed.
fn first_wall(
    attacker: Attacker,
    from: Vec3,
    by: Vec3,
    world: &mut World,
    context: &mut Context,
) -> Option<Vec3> {
    let (layers, to) = (attacker.stopped_by_walls().sight_layers, from + by);
    let mut ray = Ray { from, to, layers, ignored: [attacker.body; 2] };
    let mut passed = Vec::new();
    loop {
        let point = context.level.ray(ray)?.point;
        let near = world.targets_near(attacker.side, (point, COLLIDER_MARGIN), false);
        let gap = |target: &crate::Target| planar_distance(point, target.position) - target.radius;
        let fresh = near.map(|state| state.shape).filter(|it| !passed.contains(&it.body));
        let Some(nearest) = fresh.min_by(|a, b| gap(a).total_cmp(&gap(b))) else {
            return Some(point);
        };
        passed.push(nearest.body);
        ray.ignored[1] = nearest.body;
        ray.from = point - by.normalize_or_zero() * CLEARANCE;
        if context.level.ray(ray).is_some_and(|again| again.point.distance(point) < CLEARANCE) {
            return Some(point);
        }
    }
}

impl Projectile {
    /// An area is measured from an attacker's feet, so this stands one under the projectile.
    fn query(&self, attacker: Attacker, area: Area, tuning: &Tuning) -> Query {
        let position = self.position - Vec3::Y * tuning.melee.origin_height as f32;
        let origin = Pose { position, yaw: yaw_towards(Vec3::ZERO, self.velocity).unwrap_or(0.0) };
        Query {
            hits: self.shot.hits,
            struck: self.struck.clone(),
            ..Query::new(attacker, area, origin)
        }
    }

    /// It hits everyone near whom it has not hit already, unless a wall shields them.
    fn burst(&self, tuning: &Tuning) -> Option<Landing> {
        let attacker = self.attacker.stopped_by_walls();
        let ball = Area::circle(self.shot.burst, 2.0 * self.shot.burst);
        let landing =
            || Landing::new(self.hit.clone(), self.query(attacker, ball, tuning), usize::MAX);
        (self.shot.burst > 0.0).then(landing)
    }
}
