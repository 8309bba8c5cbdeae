//! What an enemy means to do in one step, in each of its states.

use std::f64::consts::TAU;

use glam::Vec3;

use super::EnemyState;
use super::turns::Queue;
use crate::action::agent::{Intent, Purpose, Traveller};
use crate::action::fighter::Role;
use crate::action::job::Context;
use crate::action::playback::Due;
use crate::action::tactics::{TacticsValues, or_usual};
use crate::action::walk::WalkInputs;
use crate::action::{Fighter, Ray};
use crate::geometry::{at_most, ease_yaw, heading, lift};
use crate::time::reached;
use crate::{Pose, Target, Tuning, planar_distance};

/// This near to its post, it is home. Someone may be standing on it, so after a while so is `NEAR_HOME`.
const HOME: f64 = 0.2;
const NEAR_HOME: f64 = 2.0;
/// How far past the ring it may be and still ask for a turn, or inside it and stay there.
const RING_WIDTH: f64 = 0.6;
/// A fighter that attacks from further away than this needs no ring to wait in.
const RANGED: f64 = 4.5;

pub(super) enum Decision {
    Go(Intent),
    /// It cannot walk home.
    Jump(Pose),
}

pub(super) fn decide(
    fighter: &mut Fighter,
    traveller: &mut Traveller,
    target: Option<(Target, &mut Queue)>,
    patient: Option<Target>,
    context: &mut Context,
) -> Option<Decision> {
    let (tactics, tuning) = (fighter.agent.tactics.clone()?, context.tuning);
    let speed = or_usual(tactics.values.speed, tuning.enemy.chase_speed);
    let aim = patient.or(target.as_ref().map(|(target, _)| *target)).map(|it| it.position);
    fighter.review_state(traveller.own, target.is_some(), &tactics.values, tuning);
    let state = fighter.enemy()?.state();
    let given = (traveller.forced(fighter, aim, tuning))
        .or_else(|| traveller.obey(fighter, speed, context))
        .or_else(|| {
            traveller.tend(
                fighter,
                patient.filter(|_| state == EnemyState::Chase)?,
                Some(speed),
                context,
            )
        });
    Some(match (given, state, target) {
        (Some(intent), ..) => {
            fighter.enemy_mut()?.mind.waited = 0.0;
            Decision::Go(intent)
        }
        (_, EnemyState::Return, _) => go_home(fighter, traveller, &tactics.values, context)?,
        (_, EnemyState::Idle, _) => {
            Decision::Go(idle(fighter, traveller, &tactics.values, context)?)
        }
        (_, _, Some(target)) => {
            Decision::Go(chase(fighter, traveller, target, &tactics.values, context)?)
        }
        (_, _, None) => Decision::Go(Intent::stand(traveller.own.yaw)),
    })
}

fn chase(
    fighter: &mut Fighter,
    traveller: &mut Traveller,
    (target, queue): (Target, &mut Queue),
    tactics: &TacticsValues,
    context: &mut Context,
) -> Option<Intent> {
    let (own, tuning, rules) = (traveller.own.position, context.tuning, &context.tuning.enemy);
    let facing = |traveller: &Traveller| Intent::stand(traveller.facing(target.position, tuning));
    let gap = planar_distance(own, target.position);
    let Some(band) = fighter.band_from(gap, traveller.fitness, tuning) else {
        return Some(facing(traveller));
    };
    let is_rested = fighter.agent.state.rest_left == 0.0;
    let has_ring = queue.is_crowded(tuning) && band.far < RANGED;
    let ring = band.far + if has_ring { rules.ring_gap } else { 0.0 };

    let eyes = fighter.attacker(traveller.walk.handle).stopped_by_walls();
    let mind = &mut fighter.enemy_mut()?.mind;
    let is_on_level =
        band.far >= RANGED || f64::from((target.position.y - own.y).abs()) <= band.far;
    // From further off it closes in either way, and so casts no ray.
    let is_near = is_on_level && gap <= ring + RING_WIDTH;
    let look = || !eyes.can_see(traveller.own, &target, context);
    let (is_hidden, post) =
        (!is_near || *mind.is_hidden.get_or_insert_with(look), mind.post?.position);
    let wants_turn = is_rested && !is_hidden && mind.turn_left.is_none();
    mind.waited = if wants_turn { mind.waited + traveller.own_delta } else { 0.0 };
    if wants_turn && queue.take_turn(mind.waited, tuning) {
        (mind.turn_left, mind.waited) = (Some(rules.turn_time), 0.0);
    }
    let has_turn = mind.turn_left.is_some();
    let is_placed = has_turn && !is_hidden && at_most(gap, band.far);
    if is_placed
        && let Some(step) = fighter.pick_move(Purpose::Attack(gap), traveller.fitness, tuning)
    {
        let Role::Enemy(enemy) = &mut fighter.role else { return None };
        enemy.mind.enter(EnemyState::Attack, &mut fighter.due);
        fighter.due.push_back(Due::Pick(step));
        return Some(facing(traveller));
    }

    let (speed, leash) = (or_usual(tactics.speed, rules.chase_speed), tactics.enemy_leash(tuning));
    let state = &mut fighter.agent.state;
    if is_hidden || !at_most(gap, if has_turn { band.far } else { ring }) {
        return Some(traveller.go_to(state, target.position, speed, context));
    }
    state.forget_route();
    Some(if gap < band.near {
        traveller.back_off(target.position, speed, (post, leash), tuning)
    } else if has_ring && !has_turn && gap < ring - RING_WIDTH {
        Intent {
            yaw: facing(traveller).yaw,
            ..traveller.back_off(target.position, rules.walk_speed, (post, leash), tuning)
        }
    } else {
        facing(traveller)
    })
}

fn go_home(
    fighter: &mut Fighter,
    traveller: &mut Traveller,
    tactics: &TacticsValues,
    context: &mut Context,
) -> Option<Decision> {
    let Role::Enemy(enemy) = &mut fighter.role else { return None };
    let (mind, state, tuning) = (&mut enemy.mind, &mut fighter.agent.state, context.tuning);
    let (post, rules) = (mind.post?, &tuning.enemy);
    mind.walked_for += traveller.own_delta;
    let is_late = reached(mind.walked_for, tuning.companion.combat.longest_regroup);
    let is_stuck = is_late || reached(state.stalled_for, rules.patience);
    let near = if reached(mind.walked_for, rules.patience * 2.0) { NEAR_HOME } else { HOME };
    let own = traveller.own.position;
    let is_home = planar_distance(own, post.position) <= near
        && (f64::from((post.position.y - own.y).abs()) < NEAR_HOME
            || is_in_the_air_above(post.position, traveller.walk, context));
    if is_home || is_stuck {
        state.forget_route();
        mind.walker.forget_floor();
        mind.enter(EnemyState::Idle, &mut fighter.due);
        return Some(if is_home {
            Decision::Go(Intent::stand(traveller.own.yaw))
        } else {
            Decision::Jump(post)
        });
    }
    let speed = or_usual(tactics.return_speed, rules.return_speed);
    Some(Decision::Go(traveller.go_to(state, post.position, speed, context)))
}

/// An enemy that was dropped into the level has its post where it began to fall.
fn is_in_the_air_above(post: Vec3, walk: WalkInputs, context: &mut Context) -> bool {
    let (level, step) = (&mut context.level, Vec3::Y * walk.step_height.max(0.1));
    let layers = level.body(walk.handle).map_or(0, |body| body.layers);
    let ray = Ray {
        from: post + step,
        to: post.with_y(walk.from.y) + step,
        layers,
        ignored: [walk.body; 2],
    };
    post.y > walk.from.y && level.is_ready() && level.ray(ray).is_none()
}

fn idle(
    fighter: &mut Fighter,
    traveller: &mut Traveller,
    tactics: &TacticsValues,
    context: &mut Context,
) -> Option<Intent> {
    let Role::Enemy(enemy) = &mut fighter.role else { return None };
    let (mind, agent, own, tuning) =
        (&mut enemy.mind, &mut fighter.agent, traveller.own, context.tuning);
    let (post, rules) = (mind.post?, &tuning.enemy);
    let Some(goal) = mind.stroll else {
        if tactics.wander_radius == 0.0 {
            let rate = tuning.companion.follow.standing_turn_rate;
            return Some(Intent::stand(ease_yaw(own.yaw, post.yaw, rate, traveller.own_delta)));
        }
        if agent.state.rest_left == 0.0 {
            let offset = heading(agent.roll() * TAU) * agent.roll().sqrt() * tactics.wander_radius;
            (mind.stroll, mind.walked_for) = (Some(post.position + lift(offset)), 0.0);
        }
        return Some(Intent::stand(own.yaw));
    };
    mind.walked_for += traveller.own_delta;
    let is_late = goal != post.position && reached(mind.walked_for, rules.patience * 2.0);
    if is_late || agent.state.stalled_for > 1.0 || planar_distance(own.position, goal) <= HOME {
        agent.state.forget_route();
        (mind.stroll, agent.state.rest_left) = (None, 2.0 * agent.roll() * rules.wander_pause);
        return Some(Intent::stand(own.yaw));
    }
    Some(traveller.go_to(&mut agent.state, goal, rules.walk_speed, context))
}

impl Fighter {
    /// Whether it is an enemy that goes home by itself.
    pub(super) fn guards_post(&self) -> bool {
        self.is_moved() && !self.agent.is_driven
    }

    /// Ends an attack that has played out, and a chase that is too long or leads nowhere.
    fn review_state(
        &mut self,
        own: Pose,
        has_target: bool,
        tactics: &TacticsValues,
        tuning: &Tuning,
    ) -> Option<()> {
        let guards_post = self.guards_post();
        let Role::Enemy(enemy) = &mut self.role else { return None };
        let (mind, state) = (&mut enemy.mind, &mut self.agent.state);
        if mind.state == EnemyState::Attack && self.combo.step() == 0 {
            (mind.turn_left, state.rest_left) = (None, tactics.rest_time);
            mind.enter(EnemyState::Chase, &mut self.due);
            mind.until_look = Some(0.0);
        }
        if mind.state == EnemyState::Return && !guards_post {
            mind.enter(EnemyState::Idle, &mut self.due);
        }
        (mind.state == EnemyState::Chase).then_some(())?;
        let is_far =
            planar_distance(own.position, mind.post?.position) > tactics.enemy_leash(tuning);
        if guards_post && (is_far || reached(state.stalled_for, tuning.enemy.patience)) {
            mind.end_fight(EnemyState::Return, &mut self.due);
            state.forget_route();
        } else if !has_target {
            mind.until_look = Some(0.0);
        }
        Some(())
    }
}
