//! An enemy's part in the phases of one step: it looks round, and then decides and walks.

use std::f64::consts::TAU;

use glam::Vec3;

use super::lookout::Lookout;
use super::turns::Queue;
use super::{EnemyState, Mind};
use crate::action::agent::{Intent, Traveller};
use crate::action::fighter::Role;
use crate::action::job::{Context, Question, Resumed};
use crate::action::playback::Due;
use crate::action::tactics::{TacticsValues, or_usual};
use crate::action::walk::WalkInputs;
use crate::action::{Fighter, Handle, Movement, Ray, Request, World};
use crate::companion::{Motion, Plan};
use crate::geometry::{at_most, ease_yaw, heading, lift};
use crate::time::reached;
use crate::{Pose, Target, Tuning, planar_distance};

/// This near to its post, it is home. Someone may be standing on it, so after a while so is `NEAR_HOME`.
const HOME: f64 = 0.2;
const NEAR_HOME: f64 = 2.0;
/// Further than this from where it was left, an enemy has been moved by the game.
const DISPLACED: f32 = 1e-3;
/// How far past the ring it may be and still ask for a turn, or inside it and stay there.
const RING_WIDTH: f64 = 0.6;
/// A fighter that attacks from further away than this needs no ring to wait in.
const RANGED: f64 = 4.5;

#[derive(Debug, Default)]
pub(in crate::action) struct EnemyStep {
    lookout: Option<Box<Lookout>>,
    has_time_passed: bool,
    /// The side, which it has to keep clear of, and its target.
    reads: [Question; 2],
    has_walked: bool,
}

impl EnemyStep {
    pub(in crate::action) fn choose(
        &mut self,
        (handle, delta): (Handle, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        if !std::mem::replace(&mut self.has_time_passed, true) {
            let is_due =
                world.fighter_mut(handle).and_then(|it| it.pass_time(delta, context.tuning));
            self.lookout = is_due.map(|()| Box::default());
        }
        if let Some(lookout) = &mut self.lookout {
            lookout.resume(handle, world, context)?;
            self.lookout = None;
        }
        let Some(fighter) = world.fighter(handle).filter(|it| it.is_moved() && !it.agent.is_down())
        else {
            return Ok(());
        };
        let (side, target) = (fighter.settings.target_side, fighter.target());
        self.reads[0].read_side(side, world)?;
        target.map_or(Ok(()), |id| self.reads[1].read_once_a_round(side, id, world))
    }

    pub(in crate::action) fn walk(
        &mut self,
        (handle, is_frame): (Handle, bool),
        deltas: (f64, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        let is_due = !std::mem::replace(&mut self.has_walked, true);
        let movement = is_due.then(|| walk((handle, is_frame), deltas, world, context)).flatten();
        movement.map_or(Ok(()), |movement| Err(Request::Move(handle, movement)))
    }
}

fn walk(
    (handle, is_frame): (Handle, bool),
    (own_delta, delta): (f64, f64),
    world: &mut World,
    context: &mut Context,
) -> Option<Movement> {
    let (fighter, tuning) = (world.fighter(handle).filter(|it| it.is_moved())?, context.tuning);
    let (side, fitness, before) =
        (fighter.settings.target_side, world.fitness_of(fighter.health), fighter.valid_pose()?);
    let target = fighter.enemy()?.target().and_then(|id| world.target(side, id));
    let target = target.filter(|state| world.can_be_hit(state));
    let target = target.map(|state| tuning.melee.stand_in(&state.shape, before.position));
    let patient = world.patient_of(handle);
    world.count_turns();

    let fighter = world.fighters.get_mut(&handle)?;
    let (body, health, enemy) = (fighter.body, fighter.health, fighter.enemy_mut()?);
    let own = enemy.mind.find_footing(before, context);
    let walk = WalkInputs::new((handle, body), own.position, delta, enemy.step_height);
    let (navigation_layers, was) = (enemy.navigation_layers, enemy.state());
    let budget = is_frame.then_some(&mut world.path_budget);
    let mut traveller = Traveller { own, own_delta, fitness, walk, navigation_layers, budget };
    let target = target.map(|target| (target, world.turns.queue_for(target.id)));
    let decision = match own_delta > 0.0 {
        true => decide(fighter, &mut traveller, target, patient, context)?,
        false => Decision::Go(Intent::stand(own.yaw)),
    };
    let is_still = fighter.agent.is_down() || own_delta == 0.0;
    if was == EnemyState::Return && fighter.enemy()?.state() == EnemyState::Idle {
        world.restore_health(health, 1.0);
    }

    let (intent, from, is_teleport) = match decision {
        Decision::Go(intent) => (intent, own.position, false),
        Decision::Jump(post) => (Intent::stand(post.yaw), post.position, true),
    };
    let offset = match is_still || is_teleport {
        true => intent.offset,
        false => world.keep_apart((handle, from), intent, (Some(side), None), (own_delta, tuning)),
    };
    let fighter = world.fighters.get_mut(&handle)?;
    let Role::Enemy(enemy) = &mut fighter.role else { return None };
    let motion = if offset == Vec3::ZERO { Motion::Stay } else { Motion::Blend(from + offset) };
    let plan = Plan::new(motion, intent.yaw, intent.goal.unwrap_or(from), from.y);
    let position = enemy.mind.walker.carry_out(plan, WalkInputs { from, ..walk }, context);
    let made = planar_distance(from, position);
    if intent.goal.is_some() {
        fighter.agent.state.note_stride(offset.length().into(), made, own_delta);
    }
    let gait = enemy.mind.locomotion.update(
        own_delta,
        intent.goal.is_some(),
        made,
        &tuning.companion.locomotion,
    );
    let velocity = (position - from) / delta as f32;
    let had_velocity = std::mem::replace(&mut enemy.has_velocity, velocity != Vec3::ZERO);
    let velocity = (had_velocity || enemy.has_velocity).then_some(velocity);
    (enemy.mind.left_at, fighter.pose) = (Some(position), Some(Pose { position, yaw: intent.yaw }));
    world.note_position(handle, position);
    let position = (position != before.position).then_some(position);
    Some(Movement {
        turn: intent.yaw - before.yaw,
        position,
        is_teleport,
        velocity,
        gait: Some(gait),
    })
}

enum Decision {
    Go(Intent),
    /// It cannot walk home.
    Jump(Pose),
}

fn decide(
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
    let facing = Intent::stand(traveller.facing(target.position, tuning));
    let Some(band) = fighter.band(false, traveller.fitness, tuning) else { return Some(facing) };
    let gap = planar_distance(own, target.position);
    let is_rested = fighter.agent.state.rest_left == 0.0;
    let has_ring = queue.is_crowded(tuning) && band.far < RANGED;
    let ring = band.far + if has_ring { rules.ring_gap } else { 0.0 };

    let mind = &mut fighter.enemy_mut()?.mind;
    let is_on_level =
        band.far >= RANGED || f64::from((target.position.y - own.y).abs()) <= band.far;
    let (is_hidden, post) = (mind.is_hidden || !is_on_level, mind.post?.position);
    let wants_turn =
        is_rested && !is_hidden && gap <= ring + RING_WIDTH && mind.turn_left.is_none();
    mind.waited = if wants_turn { mind.waited + traveller.own_delta } else { 0.0 };
    if wants_turn && queue.take_turn(mind.waited, tuning) {
        (mind.turn_left, mind.waited) = (Some(rules.turn_time), 0.0);
    }
    let has_turn = mind.turn_left.is_some();
    let is_placed = has_turn && !is_hidden && at_most(gap, band.far);
    if is_placed && let Some(step) = fighter.pick_move((false, gap), traveller.fitness, tuning) {
        let Role::Enemy(enemy) = &mut fighter.role else { return None };
        enemy.mind.enter(EnemyState::Attack, &mut fighter.due);
        fighter.due.push_back(Due::Pick(step));
        return Some(facing);
    }

    let (speed, leash) =
        (or_usual(tactics.speed, rules.chase_speed), or_usual(tactics.leash, rules.leash));
    let state = &mut fighter.agent.state;
    if is_hidden || !at_most(gap, if has_turn { band.far } else { ring }) {
        return Some(traveller.go_to(state, target.position, speed, context));
    }
    state.forget_route();
    Some(if gap < band.near {
        traveller.back_off(target.position, speed, (post, leash), tuning)
    } else if has_ring && !has_turn && gap < ring - RING_WIDTH {
        Intent {
            yaw: facing.yaw,
            ..traveller.back_off(target.position, rules.walk_speed, (post, leash), tuning)
        }
    } else {
        facing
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

impl Mind {
    /// Its pose once its floor has carried it. The post of one that is idle goes with it, also when
    /// the game moves it.
    fn find_footing(&mut self, before: Pose, context: &mut Context) -> Pose {
        let mut own = before;
        let (post, is_idle) = (self.post.get_or_insert(before), self.state == EnemyState::Idle);
        let moved_by = self.left_at.map_or(Vec3::ZERO, |left_at| before.position - left_at);
        if moved_by.length() > DISPLACED && is_idle && self.stroll != Some(post.position) {
            (*post, self.stroll) = (before, None);
        }
        if let Some(motion) = self.walker.ride(&mut own, None, context.level).filter(|_| is_idle) {
            *post = Pose {
                position: motion.transform_point3(post.position),
                yaw: post.yaw + own.yaw - before.yaw,
            };
        }
        own
    }
}

impl Fighter {
    /// Whether it is an enemy that goes home by itself.
    pub(super) fn guards_post(&self) -> bool {
        self.is_moved() && !self.agent.is_driven
    }

    /// `Some` if it is time to look round.
    fn pass_time(&mut self, delta: f64, tuning: &Tuning) -> Option<()> {
        let Role::Enemy(enemy) = &mut self.role else { return None };
        let (mind, interval) = (&mut enemy.mind, tuning.companion.combat.scan_interval);
        mind.threats.pass_time(delta, tuning);
        if mind.state != EnemyState::Attack {
            mind.turn_left = mind.turn_left.map(|left| left - delta).filter(|&left| left > 0.0);
        }
        let left = mind.until_look.unwrap_or_else(|| self.agent.roll() * interval) - delta;
        let is_due = reached(0.0, left);
        mind.until_look = Some(if is_due { (left + interval).max(0.0) } else { left });
        (is_due && mind.is_watchful()).then_some(())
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
        (mind.state == EnemyState::Chase).then_some(())?;
        let is_far = planar_distance(own.position, mind.post?.position)
            > or_usual(tactics.leash, tuning.enemy.leash);
        if guards_post && (is_far || reached(state.stalled_for, tuning.enemy.patience)) {
            mind.end_fight(EnemyState::Return, &mut self.due);
            state.forget_route();
        } else if !has_target {
            mind.until_look = Some(0.0);
        }
        Some(())
    }
}
