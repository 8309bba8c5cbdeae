//! FOLLOW, ENGAGE, ATTACK and REGROUP.

use std::sync::Arc;

use glam::Vec3;

use super::follow::Follower;
use super::progress::Progress;
use super::route::Route;
use super::targeting::PassedOver;
use super::{
    CombatRules, CompanionEvent, Gait, Locomotion, Mate, Motion, Order, Plan, Reason, Scan, Senses,
    State, Style, WorldSenses,
};
use crate::action::or_usual;
use crate::geometry::is_somewhere;
use crate::melee::{Swing, Weapon};
use crate::time::{reached, usable};
use crate::{Pose, TargetId, Tuning, planar_distance};

mod choosing;
mod displacement;
mod saving;
mod steering;
mod transitions;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mode {
    Follow,
    /// FOLLOW, but cut off from the trail and finding a way back to it.
    CatchUp,
    /// FOLLOW, but on hold or dismissed.
    Halt,
    Engage,
    Swing(Swing),
    /// Seconds left.
    Cooldown(f64),
    Regroup,
}

/// What the first half of a step leaves for the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pending {
    pub(crate) delta: f64,
    pub(crate) intent_moving: bool,
}

/// The inputs of one step, once there is a leader, and the events that it has given so far.
struct Frame<'a> {
    delta: f64,
    senses: &'a Senses<'a>,
    world: WorldSenses,
    leader: Pose,
    target: Option<Vec3>,
    /// From the start of a swing through its damaging frame, it faces its target exactly.
    aiming: bool,
    tuning: &'a Tuning,
    events: &'a mut Vec<CompanionEvent>,
}

/// One companion.
///
/// A step has two halves, because the clip depends on how far the body really moved:
/// [`plan`](Self::plan), move the body, [`settle`](Self::settle).
#[derive(Clone, Debug, PartialEq)]
pub struct Companion {
    /// What its next swing will use. A swing in flight keeps its own.
    pub weapon: Arc<Weapon>,
    /// For how many seconds it passes over a target that it has given up on.
    pub pass_over_time: f64,
    pub(crate) mode: Mode,
    pub(crate) target: Option<TargetId>,
    pub(crate) reason: Reason,
    pub(crate) ordered: Option<TargetId>,
    pub(crate) since_scan: f64,
    pub(crate) follower: Follower,
    pub(crate) progress: Progress,
    pub(crate) passed_over: PassedOver,
    pub(crate) route: Route,
    /// `None` until the way back has been asked for.
    pub(crate) route_age: Option<f64>,
    /// Seconds spent circling a shared target since its last swing.
    pub(crate) spread_for: f64,
    pub(crate) locomotion: Locomotion,
    pub(crate) pending: Option<Pending>,
    pub(crate) last_start: Vec3,
    pub(crate) settled_at: Vec3,
    /// It is told this in each step, so it is not saved.
    pub(crate) style: Option<Style>,
}

impl Companion {
    /// Following, with that weapon.
    pub fn new(weapon: Arc<Weapon>) -> Self {
        Self {
            weapon,
            pass_over_time: 0.0,
            mode: Mode::Follow,
            target: None,
            reason: Reason::Nearest,
            ordered: None,
            since_scan: 0.0,
            follower: Follower::default(),
            progress: Progress::default(),
            passed_over: PassedOver::default(),
            route: Route::default(),
            route_age: None,
            spread_for: 0.0,
            locomotion: Locomotion::default(),
            pending: None,
            last_start: Vec3::ZERO,
            settled_at: Vec3::ZERO,
            style: None,
        }
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        match self.mode {
            Mode::Follow | Mode::CatchUp | Mode::Halt => State::Follow,
            Mode::Engage => State::Engage,
            Mode::Swing(..) | Mode::Cooldown(_) => State::Attack,
            Mode::Regroup => State::Regroup,
        }
    }

    /// The least time until it attacks a target that is `gap` away, if it is about to.
    pub(crate) fn time_to_attack(&self, gap: f64, tuning: &Tuning) -> Option<f64> {
        match self.mode {
            Mode::Engage => {
                Some((gap - self.reach(tuning)) / self.combat_rules(tuning).engage_speed)
            }
            Mode::Cooldown(left) => Some(left),
            Mode::Follow | Mode::CatchUp | Mode::Halt | Mode::Regroup | Mode::Swing(_) => None,
        }
    }

    /// Whom it is fighting.
    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    /// Why it holds its target, if it has one.
    pub fn reason(&self) -> Option<Reason> {
        self.target.map(|_| self.reason)
    }

    /// Where the leader has lately been, oldest first.
    pub fn trail(&self) -> impl Iterator<Item = Vec3> {
        self.follower.trail()
    }

    /// Where the leader was in its last step.
    pub(crate) fn leader_last_seen(&self) -> Option<Vec3> {
        self.follower.last_seen()
    }

    /// The corners still ahead of it, if it is on a path.
    pub fn route(&self) -> impl Iterator<Item = Vec3> {
        self.route.corners().filter(|_| self.is_on_route())
    }

    /// Whether it is on its way to a target or to its leader, and not on the trail.
    pub(crate) fn is_on_route(&self) -> bool {
        matches!(self.mode, Mode::Engage | Mode::Regroup | Mode::CatchUp)
    }

    /// How near a target it stops to swing.
    pub fn reach(&self, tuning: &Tuning) -> f64 {
        let usual = || tuning.companion.combat.reach_frac * self.weapon.move_at(1).reach();
        self.style.and_then(|style| style.reach).unwrap_or_else(usual)
    }

    /// The usual rules, with what its tactics change.
    #[doc(hidden)]
    pub fn combat_rules(&self, tuning: &Tuning) -> CombatRules {
        let usual = tuning.companion.combat;
        self.style.map_or(usual, |style| CombatRules {
            leash_radius: or_usual(style.leash, usual.leash_radius),
            engage_speed: or_usual(style.speed, usual.engage_speed),
            regroup_speed: or_usual(style.return_speed, usual.regroup_speed),
            ..usual
        })
    }

    /// What the rest of its [`Party`](super::Party) sees of it, standing at `position`.
    pub fn as_mate(&self, position: Vec3, order: Order, dismissed: bool) -> Mate {
        let is_attacking = self.state() == State::Attack;
        Mate {
            position,
            target: self.target,
            is_attacking,
            is_in_file: order != Order::Hold && !dismissed,
        }
    }

    /// The place to which [`plan`](Self::plan) would like a [`Senses::path`], outside a fight.
    pub fn needs_path(&self, senses: &Senses, tuning: &Tuning) -> Option<Vec3> {
        let leader = senses.leader.filter(|_| self.is_route_stale(tuning))?.position;
        match self.mode {
            Mode::Regroup => Some(leader),
            Mode::CatchUp => Some(self.follower.place(&tuning.companion).unwrap_or(leader)),
            _ => None,
        }
    }

    /// Whether its next step may use the leader's yaw, which can be dear to find.
    pub fn needs_leaders_yaw(&self) -> bool {
        matches!(self.state(), State::Follow | State::Regroup)
    }

    /// Its locomotion clip, or `None` while a swing is in flight.
    pub fn gait(&self) -> Option<Gait> {
        (!matches!(self.mode, Mode::Swing(..))).then(|| self.locomotion.gait())
    }

    /// Decides, and says how the body is to move. Events are added to `events`.
    pub fn plan(
        &mut self,
        delta: f64,
        senses: &Senses,
        scan: Scan,
        tuning: &Tuning,
        events: &mut Vec<CompanionEvent>,
    ) -> Plan {
        self.plan_in_world(delta, (senses, WorldSenses::default()), scan, tuning, events)
    }

    pub(crate) fn plan_in_world(
        &mut self,
        delta: f64,
        (senses, world): (&Senses, WorldSenses),
        scan: Scan,
        tuning: &Tuning,
        events: &mut Vec<CompanionEvent>,
    ) -> Plan {
        let delta = usable(delta);
        let Pose { position, yaw } = senses.own;
        let stay = Plan::new(Motion::Stay, yaw, position, position.y);
        if delta == 0.0 || !senses.own.is_somewhere() {
            return stay;
        }
        let plan = match senses.leader.filter(|leader| leader.is_somewhere()) {
            Some(leader) => {
                let target = senses.target.filter(|&at| self.target.is_some() && is_somewhere(at));
                let aiming = false;
                let mut frame =
                    Frame { delta, senses, world, leader, target, aiming, tuning, events };
                self.step_with_leader(&mut frame, scan)
            }
            None => {
                self.follower.forget_trail();
                self.set_target(None, events);
                self.enter(Mode::Follow, events);
                stay
            }
        };
        let intent_moving = plan.motion.is_travel();
        (self.pending, self.last_start) = (Some(Pending { delta, intent_moving }), position);
        plan
    }

    /// Takes the position that the body came to, and chooses the locomotion clip.
    pub fn settle(&mut self, position: Vec3, tuning: &Tuning) {
        if let Some(Pending { delta, intent_moving }) = self.pending.take() {
            let position = if is_somewhere(position) { position } else { self.last_start };
            let distance = planar_distance(self.last_start, position);
            self.locomotion.update(delta, intent_moving, distance, &tuning.companion.locomotion);
            self.settled_at = position;
            if self.mode == Mode::Follow
                && !self.follower.keeps_up(self.last_start, position, &tuning.companion)
            {
                self.start_catching_up();
            }
        }
    }

    /// Tells it that a strike hit this body. That counts as progress, and the rest of the hit
    /// window spares the body.
    pub fn note_struck(&mut self, body: TargetId) {
        if let Mode::Swing(swing) = &mut self.mode {
            swing.note_struck(body);
        }
        self.note_progress();
    }

    pub(crate) fn note_progress(&mut self) {
        if self.state() == State::Attack {
            self.progress.reset();
        }
    }

    /// Tells it that the trail starts here: the leader is someone else, or has gone unwatched.
    pub fn forget_trail(&mut self) {
        self.follower.forget_trail();
    }

    fn step_with_leader(&mut self, frame: &mut Frame, scan: Scan) -> Plan {
        let senses = frame.senses;
        let has_leader_jumped = self.notice_jumps(frame);
        self.follower.record(
            frame.trail_delta(),
            frame.leader.position,
            senses.party,
            frame.world.ring,
            &frame.tuning.companion,
        );
        let state_before = self.state();
        if senses.speaking || senses.dismissed {
            self.ordered = None;
        }
        if !self.may_fight(senses) && matches!(state_before, State::Engage | State::Attack) {
            self.regroup(frame);
        } else {
            self.review_target(frame, scan);
            self.decide(frame);
        }
        let plan = self.steer(frame, self.state() == state_before);
        self.notice_separation(frame, plan, has_leader_jumped);
        plan
    }

    fn is_route_stale(&self, tuning: &Tuning) -> bool {
        self.route_age.is_none_or(|age| reached(age, tuning.companion.combat.scan_interval))
    }

    fn enter(&mut self, mode: Mode, events: &mut Vec<CompanionEvent>) {
        let from = self.state();
        if let Mode::Swing(..) = std::mem::replace(&mut self.mode, mode) {
            events.push(CompanionEvent::SwingEnded);
        }
        let to = self.state();
        if from != to {
            self.follower.leave_trail();
            events.push(CompanionEvent::StateChanged { from, to });
        }
    }
}
