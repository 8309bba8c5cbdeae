//! Carrying out an enemy's decision: past the others, and then on the mesh or with the walker.

use glam::Vec3;

use super::decision::{Decision, decide};
use super::{EnemyState, Mind};
use crate::action::agent::{Intent, Shared, Traveller};
use crate::action::fighter::Role;
use crate::action::job::Context;
use crate::action::navigation::Build;
use crate::action::pace::{Activity, LONGEST_STRIDE};
use crate::action::walk::WalkInputs;
use crate::action::{Handle, Movement, World};
use crate::companion::{Motion, Plan};
use crate::geometry::turn_between;
use crate::{Pose, planar_distance};

/// Further than this from where it was left, an enemy has been moved by the game.
const DISPLACED: f32 = 1e-3;
/// In metres. This near to its post, an enemy is on the same floor.
const AT_POST: f32 = 1.0;
/// In metres and radians. One who is stuck in a crowd makes no smaller move, and so comes to rest.
const LEAST_SHUFFLE: f32 = 0.08;
const LEAST_TURN: f64 = 0.1;
/// In metres. Where a whole stride along a wall would end in someone, it edges this far.
const EDGING: f32 = 0.1;

pub(super) fn walk(
    (handle, is_frame): (Handle, bool),
    (own_delta, delta): (f64, f64),
    world: &mut World,
    context: &mut Context,
) -> Option<(Movement, Activity)> {
    let (fighter, tuning) = (world.fighter(handle).filter(|it| it.is_moved())?, context.tuning);
    let (side, fitness, before) =
        (fighter.settings.target_side, world.fitness_of(fighter.health), fighter.valid_pose()?);
    let target = fighter.enemy()?.target().and_then(|id| world.target(side, id));
    let target = target.filter(|state| world.can_be_hit(state));
    let target = target.map(|state| tuning.melee.stand_in(&state.shape, before.position));
    let patient = fighter.agent.patient().and_then(|_| world.patient_of(handle));
    world.count_turns();

    let fighter = world.fighters.get_mut(&handle)?;
    let (body, health, enemy) = (fighter.body, fighter.health, fighter.enemy_mut()?);
    let own = enemy.mind.find_footing(before, context);
    let walk = WalkInputs::new((handle, body), own.position, delta, enemy.step_height);
    let (navigation_layers, was) = (enemy.navigation_layers, enemy.state());
    let is_slow = enemy.mind.pace.interval > 2.0 * tuning.enemy.seen_interval;
    let has_skipped = enemy.mind.pace.interval > 0.0;
    let shared = is_frame.then_some(Shared {
        budget: &mut world.path_budget,
        navigation: Some(&mut world.navigation),
    });
    let mut traveller = Traveller { own, own_delta, fitness, walk, navigation_layers, shared };
    let target = target.map(|target| (target, world.turns.queue_for(target.id)));
    let decision = match own_delta > 0.0 {
        true => decide(fighter, &mut traveller, target, patient, context)?,
        false => Decision::Go(Intent::stand(own.yaw)),
    };
    let is_still = fighter.agent.is_down() || own_delta == 0.0;
    if was == EnemyState::Return
        && fighter.guards_post()
        && fighter.enemy()?.state() == EnemyState::Idle
    {
        world.restore_health(health, 1.0);
    }

    let (mut intent, from, is_teleport) = match decision {
        Decision::Go(intent) => (intent, own.position, false),
        Decision::Jump(post) => (Intent::stand(post.yaw), post.position, true),
    };
    let (wanted, keeps_apart) = (intent.offset, !is_still && !is_teleport);
    if has_skipped {
        // One who was standing has skipped more frames than one stride may make up for.
        let last_frame = f64::from(wanted.length()) * world.audience.frame / delta;
        let longest = LONGEST_STRIDE * world.fighter(handle)?.agent.radius.max(0.0) + last_frame;
        intent.offset = wanted.clamp_length_max(longest as f32);
    }
    let meant = intent.offset;
    if keeps_apart {
        intent.offset =
            world.keep_apart((handle, from), intent, (Some(side), None), (own_delta, tuning));
    }
    let least =
        if meant == Vec3::ZERO { LEAST_SHUFFLE } else { LEAST_SHUFFLE.min(meant.length() / 3.0) };
    if is_slow && intent.offset != meant && intent.offset.length() < least {
        intent.offset = Vec3::ZERO;
    }
    let inputs = WalkInputs { from, ..walk };
    let on_mesh = is_frame.then(|| on_mesh(intent, inputs, keeps_apart, world, context)).flatten();

    let fighter = world.fighters.get_mut(&handle)?;
    let Role::Enemy(enemy) = &mut fighter.role else { return None };
    let (mind, offset) = (&mut enemy.mind, intent.offset);
    let position = on_mesh.unwrap_or_else(|| {
        let motion = if offset == Vec3::ZERO { Motion::Stay } else { Motion::Blend(from + offset) };
        let plan = Plan::new(motion, intent.yaw, intent.goal.unwrap_or(from), from.y);
        let floor = mind.walker.floor().filter(|_| !mind.walker.is_unsteady());
        let to = mind.walker.carry_out(plan, inputs, context);
        // A wall may have turned it into someone.
        if floor.is_some() && keeps_apart && !world.bodies.allows(to - from) {
            mind.walker.rest_on(floor, from, context);
            return from;
        }
        to
    });
    let (made, is_walking) = (planar_distance(from, position), intent.goal.is_some());
    if is_walking {
        // The mesh's edge holds nobody up whose way is on the mesh.
        let asked = if on_mesh.is_some() { made } else { offset.length().into() };
        fighter.agent.state.note_stride(asked, made, own_delta);
    }
    mind.way_left = intent.way_left.map(|left| left - made as f32).filter(|it| it.is_finite());
    let (gait_before, rules) = (mind.locomotion.gait(), &tuning.companion.locomotion);
    let gait = mind.locomotion.update(own_delta, is_walking, made, rules);
    let velocity = (position - from) / delta as f32;
    let had_velocity = std::mem::replace(&mut enemy.has_velocity, velocity != Vec3::ZERO);
    let is_settled = is_slow && made == 0.0 && turn_between(own.yaw, intent.yaw).abs() < LEAST_TURN;
    let yaw = if is_settled { own.yaw } else { intent.yaw };
    let activity = if mind.walker.is_unsteady() || fitness.is_reeling {
        Activity::Lively
    } else if made > 0.0 {
        Activity::Moving { speed: f64::from(wanted.length()).max(made) / delta }
    } else {
        Activity::Standing
    };
    let movement = Movement {
        turn: yaw - before.yaw,
        position: (position != before.position).then_some(position),
        is_teleport,
        velocity: (had_velocity || enemy.has_velocity).then_some(velocity),
        gait: (!is_slow || gait != gait_before).then_some(gait),
    };
    (mind.left_at, fighter.pose) = (Some(position), Some(Pose { position, yaw }));
    if keeps_apart {
        world.note_position(handle, position);
    }
    Some((movement, activity))
}

/// Where it comes to with no question to the physics, if the mesh and its patches can tell.
fn on_mesh(
    intent: Intent,
    inputs: WalkInputs,
    keeps_apart: bool,
    world: &mut World,
    context: &mut Context,
) -> Option<Vec3> {
    let (fighter, from) = (world.fighters.get_mut(&inputs.handle)?, inputs.from);
    let Role::Enemy(enemy) = &mut fighter.role else { return None };
    let (layers, walker) = (enemy.navigation_layers, &mut enemy.mind.walker);
    (!walker.is_unsteady() && world.navigation.has_mesh(layers, context.level)).then_some(())?;
    enemy.body = enemy.body.or_else(|| context.level.body(inputs.handle));
    let sole = Vec3::Y * enemy.body?.sole;
    let build = Build::new(enemy.body?, fighter.agent.radius, inputs.step_height)?;
    let mut try_stride = |offset| {
        let stride = (from + sole, offset);
        let (feet, floor) =
            world.navigation.walk((layers, &build), stride, intent.may_leave_mesh, context)?;
        // The mesh's edge may have turned it into someone.
        Some((feet - sole, floor, keeps_apart && !world.bodies.allows(feet - sole - from)))
    };
    let (to, floor, is_blocked) = match try_stride(intent.offset)? {
        (to, _, true) if intent.goal.is_some() && to.distance(from) > EDGING => {
            try_stride((to - from).clamp_length_max(EDGING))?
        }
        outcome => outcome,
    };
    if is_blocked || to.abs_diff_eq(from, DISPLACED) {
        walker.rest_on(floor.owner.filter(|_| !is_blocked).or(walker.floor()), from, context);
        return Some(from);
    }
    walker.rest_on(floor.owner, to, context);
    Some(to)
}

impl Mind {
    /// Its pose once its floor has carried it. Its post goes with that floor while it stands there.
    /// The post of one that is idle also goes where the game moves it.
    fn find_footing(&mut self, before: Pose, context: &mut Context) -> Pose {
        let mut own = before;
        let (post, is_idle) = (self.post.get_or_insert(before), self.state == EnemyState::Idle);
        match self.left_at {
            None => post.yaw = before.yaw,
            Some(left_at)
                if is_idle
                    && before.position.distance(left_at) > DISPLACED
                    && self.stroll != Some(post.position) =>
            {
                (*post, self.stroll) = (before, None);
            }
            Some(_) => {}
        }
        let floor = self.walker.floor();
        if is_idle
            || (self.posts_floor.is_none() && post.position.distance(before.position) < AT_POST)
        {
            self.posts_floor = floor;
        }
        let motion = self.walker.ride(&mut own, None, context.level);
        if let Some(motion) = motion.filter(|_| floor == self.posts_floor) {
            post.yaw += own.yaw - before.yaw;
            for point in self.stroll.iter_mut().chain([&mut post.position]) {
                *point = motion.transform_point3(*point);
            }
        }
        own
    }
}
