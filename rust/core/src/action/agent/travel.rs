//! Where an agent means to go in one step, and what leaves it no choice.

use glam::{Vec3, Vec3Swizzles};

use super::{AgentState, Fitness};
use crate::action::Fighter;
use crate::action::brain::paths::{PathBudget, PathFinder, PathOptions, Way};
use crate::action::job::Context;
use crate::action::navigation::{Leg, Navigation};
use crate::action::walk::WalkInputs;
use crate::companion::route::Route;
use crate::geometry::{ease_yaw, heading, is_somewhere, lift, planar_offset, yaw_towards};
use crate::time::reached;
use crate::{Pose, Tuning, planar_distance};

/// This near to where it was sent, it has arrived.
const ARRIVED: f64 = 0.2;
/// How far ahead on its way it looks, to face.
const LOOK_AHEAD: f64 = 1.0;
/// With less than this share of its stride, it has been held up.
const HELD_UP: f64 = 0.3;
/// The turns, in degrees, from straight away from a target, that it tries in order to back off.
const WAYS_BACK: [f64; 7] = [0.0, 40.0, -40.0, 75.0, -75.0, 100.0, -100.0];

/// One step's move, before others and the level have had their say.
#[derive(Clone, Copy, Debug)]
pub(in crate::action) struct Intent {
    pub(in crate::action) offset: Vec3,
    pub(in crate::action) yaw: f64,
    /// Where it is bound, if it goes on its own feet. It steps off a ledge only for a goal down there.
    pub(in crate::action) goal: Option<Vec3>,
    /// Whether its way may lead off the navigation mesh.
    pub(in crate::action) may_leave_mesh: bool,
    /// How far it has to go, if it follows a way. Whoever has less has the right of way.
    pub(in crate::action) way_left: Option<f32>,
}

/// The circumstances of one agent's step.
pub(in crate::action) struct Traveller<'a> {
    pub(in crate::action) own: Pose,
    pub(in crate::action) own_delta: f64,
    pub(in crate::action) fitness: Fitness,
    pub(in crate::action) walk: WalkInputs,
    pub(in crate::action) navigation_layers: u32,
    /// `None` for one that is advanced by hand, so that its replays stay exact.
    pub(in crate::action) shared: Option<Shared<'a>>,
}

/// What the agents of one frame share.
pub(in crate::action) struct Shared<'a> {
    pub(in crate::action) budget: &'a mut PathBudget,
    /// Only for enemies.
    pub(in crate::action) navigation: Option<&'a mut Navigation>,
}

impl Intent {
    pub(in crate::action) fn stand(yaw: f64) -> Self {
        Self { offset: Vec3::ZERO, yaw, goal: None, may_leave_mesh: false, way_left: None }
    }
}

impl AgentState {
    pub(in crate::action) fn forget_route(&mut self) {
        self.route.corners.clear();
        (self.route_age, self.stalled_for) = (None, 0.0);
    }

    /// Compares the stride that the level allowed with the one that it was asked for.
    pub(in crate::action) fn note_stride(&mut self, asked: f64, made: f64, delta: f64) {
        let change = if made < HELD_UP * asked && self.detour == 0.0 { delta } else { -delta };
        self.stalled_for = (self.stalled_for + change).max(0.0);
    }
}

impl Traveller<'_> {
    /// What it does while it is down, reeling or in the middle of a move.
    pub(in crate::action) fn forced(
        &self,
        fighter: &mut Fighter,
        target: Option<Vec3>,
        tuning: &Tuning,
    ) -> Option<Intent> {
        let target = target.filter(|&target| is_somewhere(target));
        let (own, state) = (self.own, &mut fighter.agent.state);
        state.rest_left = (state.rest_left - self.own_delta).max(0.0);
        let knockback = std::mem::take(&mut state.knockback);
        if state.down_for.is_some() || self.fitness.is_reeling {
            state.knockback =
                knockback * libm::exp(-tuning.hits.knockback_drag * self.own_delta) as f32;
            let offset = knockback.midpoint(state.knockback) * self.own_delta as f32;
            return Some(Intent { offset, ..Intent::stand(own.yaw) });
        }
        if fighter.combo.swing().is_none() {
            state.aimed_at = target;
        }
        let action = fighter.combo.current_move()?;
        let aim = target.filter(|_| action.hits() && action.values.turn_degrees > 0.0);
        let aim = aim.and_then(|target| yaw_towards(own.position, target)).unwrap_or(own.yaw);
        let swing = fighter.combo.swing().map(|(swing, _)| swing);
        let yaw = match (swing, fighter.brain()) {
            (None, None) => ease_yaw(own.yaw, aim, tuning.enemy.wind_up_turn_rate, self.own_delta),
            (_, Some(_)) if swing.is_none_or(|swing| !swing.is_past_damaging_frame()) => aim,
            _ => own.yaw,
        };
        if let Some(target) = target
            && fighter.chain(planar_distance(own.position, target), self.fitness).is_some()
        {
            fighter.agent.state.aimed_at = Some(target);
        }
        Some(Intent {
            offset: fighter.lunge.velocity * self.walk.delta as f32,
            ..Intent::stand(yaw)
        })
    }

    /// Goes where the game has sent it. One that the game drives stands if it has been sent nowhere.
    pub(in crate::action) fn obey(
        &mut self,
        fighter: &mut Fighter,
        speed: f64,
        context: &mut Context,
    ) -> Option<Intent> {
        let state = &mut fighter.agent.state;
        let is_over = |goal: &mut Vec3| {
            planar_distance(self.own.position, *goal) <= ARRIVED
                || reached(state.stalled_for, context.tuning.enemy.patience)
        };
        if state.destination.take_if(is_over).is_some() {
            state.forget_route();
        }
        match state.destination {
            Some(goal) => Some(self.go_to(state, goal, speed, context)),
            None => fighter.agent.is_driven.then(|| Intent::stand(self.own.yaw)),
        }
    }

    /// Follows a path where the level has a map, and otherwise goes straight.
    pub(in crate::action) fn go_to(
        &mut self,
        state: &mut AgentState,
        goal: Vec3,
        speed: f64,
        context: &mut Context,
    ) -> Intent {
        let (own, tuning) = (self.own.position, context.tuning);
        let stride = speed * self.own_delta;
        let navigation = self.shared.as_mut().and_then(|shared| shared.navigation.as_mut());
        let leg = navigation.and_then(|it| it.leg(self.navigation_layers, (own, goal), context));
        if let Some(leg) = leg {
            return self.follow(leg, (goal, stride), state, tuning);
        }
        state.route_age = state.route_age.map(|age| age + self.own_delta);
        if state.route_age.is_none_or(|age| reached(age, tuning.world.path_lifetime)) {
            self.renew_route(state, goal, context);
        }
        state.route.pass_corners(own, goal, stride);
        let offset = lift(planar_offset(own, state.route.ahead(own, goal, stride)));
        let yaw = self.facing(state.route.ahead(own, goal, stride + LOOK_AHEAD), tuning);
        let way_left = Some(state.route.length(own, goal) as f32);
        Intent { offset, yaw, goal: Some(goal), may_leave_mesh: true, way_left }
    }

    /// Takes a stride along a leg of a search that it shares with others.
    fn follow(
        &self,
        leg: Leg,
        (goal, stride): (Vec3, f64),
        state: &mut AgentState,
        tuning: &Tuning,
    ) -> Intent {
        let (own, stride) = (self.own.position, stride as f32);
        let (to, towards) = (Vec3::new(leg.to.x, own.y, leg.to.y), leg.to - own.xz());
        state.route_age = None;
        state.route.corners.clear();
        state.route.corners.extend((!leg.is_last).then_some(to));
        let length = if leg.is_last { stride.min(towards.length()) } else { stride };
        Intent {
            offset: (to - own).normalize_or_zero() * length,
            yaw: self.facing(to, tuning),
            goal: Some(goal),
            may_leave_mesh: leg.leaves_mesh,
            way_left: Some(leg.way_left),
        }
    }

    /// Moves away from a target, and stays within `leash` of `anchor`.
    pub(in crate::action) fn back_off(
        &self,
        target: Vec3,
        speed: f64,
        (anchor, leash): (Vec3, f64),
        tuning: &Tuning,
    ) -> Intent {
        let own = self.own.position;
        let away = yaw_towards(target, own).unwrap_or(self.own.yaw + std::f64::consts::PI);
        let limit =
            (leash - tuning.companion.combat.leash_margin).max(planar_distance(anchor, own));
        let mut ways = WAYS_BACK.iter().map(|turn| lift(heading(away + turn.to_radians())));
        match ways.find(|&way| planar_distance(anchor, own + way) <= limit) {
            Some(way) => Intent {
                offset: way * (speed * self.own_delta) as f32,
                goal: Some(own),
                ..Intent::stand(self.facing(own + way, tuning))
            },
            None => Intent::stand(self.facing(target, tuning)),
        }
    }

    /// Its yaw after one step's turn towards a point.
    pub(in crate::action) fn facing(&self, point: Vec3, tuning: &Tuning) -> f64 {
        let wanted = yaw_towards(self.own.position, point).unwrap_or(self.own.yaw);
        ease_yaw(self.own.yaw, wanted, tuning.companion.follow.moving_turn_rate, self.own_delta)
    }

    /// It uses only what is left of the frame's budget. The oldest routes come first, so that
    /// nobody starves and no queue has to be saved.
    fn renew_route(&mut self, state: &mut AgentState, goal: Vec3, context: &mut Context) {
        let is_mapped = self.navigation_layers != 0 && context.level.has_paths();
        state.route_age.get_or_insert(context.tuning.world.path_lifetime);
        if is_mapped
            && self.shared.as_mut().is_some_and(|it| !it.budget.spend_spare(self.walk.handle))
        {
            return;
        }
        let options =
            PathOptions { layers: self.navigation_layers, crosses_links: false, reach: 0.0 };
        state.route = match PathFinder::default().find(options, (self.walk, goal), None, context) {
            Way::Found(walk) => Route::along(&walk.points, goal),
            Way::Unmapped | Way::Postponed => Route::default(),
        };
        state.route_age = Some(0.0);
    }
}
