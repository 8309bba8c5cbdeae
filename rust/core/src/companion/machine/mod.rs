//! FOLLOW, ENGAGE, ATTACK and REGROUP.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::follow::Follower;
use super::progress::Progress;
use super::targeting::Strays;
use super::{CompanionEvent, Gait, Locomotion, Motion, Plan, Scan, Senses, State, within_leash};
use crate::melee::{Swing, Weapon};
use crate::time::{reached, usable};
use crate::{Pose, TargetId, Tuning, planar_distance};

mod steering;
mod transitions;

/// Further than this from where it was left, the companion has been moved by the game.
const DISPLACED: f32 = 1e-3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mode {
    Follow,
    Engage,
    Swing(Swing),
    /// Seconds left.
    Cooldown(f64),
    Regroup,
}

/// What the first half of a step leaves for the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Pending {
    delta: f64,
    from: Vec3,
    intent_moving: bool,
}

/// The inputs of one step, once there is a leader, and the events that it has given so far.
struct Frame<'a> {
    delta: f64,
    senses: &'a Senses,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Companion {
    /// What its next swing will use. A swing in flight keeps its own.
    pub weapon: Arc<Weapon>,
    mode: Mode,
    target: Option<TargetId>,
    since_scan: f64,
    follower: Follower,
    progress: Progress,
    strays: Strays,
    locomotion: Locomotion,
    pending: Option<Pending>,
    settled_at: Vec3,
}

impl Companion {
    /// Following, with that weapon.
    pub fn new(weapon: Arc<Weapon>) -> Self {
        Self {
            weapon,
            mode: Mode::Follow,
            target: None,
            since_scan: 0.0,
            follower: Follower::default(),
            progress: Progress::default(),
            strays: Strays::default(),
            locomotion: Locomotion::default(),
            pending: None,
            settled_at: Vec3::ZERO,
        }
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        match self.mode {
            Mode::Follow => State::Follow,
            Mode::Engage => State::Engage,
            Mode::Swing(..) | Mode::Cooldown(_) => State::Attack,
            Mode::Regroup => State::Regroup,
        }
    }

    /// Whom it is fighting.
    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    /// Its locomotion clip, or `None` while a swing is in flight.
    pub fn gait(&self) -> Option<Gait> {
        (!matches!(self.mode, Mode::Swing(..))).then(|| self.locomotion.gait())
    }

    /// Whether [`plan`](Self::plan) will choose a target with these senses, and so needs a [`Scan`].
    pub fn needs_scan(&self, delta: f64, senses: &Senses, tuning: &Tuning) -> bool {
        let rules = &tuning.companion.combat;
        let Some(leader) = senses.leader else {
            return false;
        };
        let kept = senses.target.is_some_and(|target| within_leash(target, leader.position, rules));
        let due = reached(self.since_scan + usable(delta), rules.scan_interval);
        let may_choose = matches!(self.mode, Mode::Follow | Mode::Engage | Mode::Cooldown(_));
        may_choose
            && !(senses.speaking || senses.dismissed)
            && (due || (self.target.is_some() && !kept))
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
        let delta = usable(delta);
        let stay = Plan { motion: Motion::Stay, yaw: senses.own.yaw, height_without_floor: None };
        if delta == 0.0 || !is_finite(senses.own) {
            return stay;
        }
        let plan = match senses.leader.filter(|&leader| is_finite(leader)) {
            Some(leader) => {
                let target = senses.target.filter(|_| self.target.is_some());
                self.lead_step(
                    &mut Frame { delta, senses, leader, target, aiming: false, tuning, events },
                    scan,
                )
            }
            None => {
                self.follower.forget_trail();
                self.hold(None, events);
                self.enter(Mode::Follow, events);
                stay
            }
        };
        let intent_moving = matches!(plan.motion, Motion::Place(_) | Motion::Slide(_));
        self.pending = Some(Pending { delta, from: senses.own.position, intent_moving });
        plan
    }

    /// Takes the position that the body came to, and chooses the locomotion clip.
    pub fn settle(&mut self, position: Vec3, tuning: &Tuning) {
        if let Some(Pending { delta, from, intent_moving }) = self.pending.take() {
            let distance = planar_distance(from, position);
            self.locomotion.update(delta, intent_moving, distance, &tuning.companion.locomotion);
            self.settled_at = position;
        }
    }

    /// Tells it that a strike hit this body. That counts as progress, and the rest of the hit
    /// window spares the body.
    pub fn note_struck(&mut self, body: TargetId) {
        if let Mode::Swing(swing) = &mut self.mode {
            swing.note_struck(body);
        }
        if self.state() == State::Attack {
            self.progress.reset();
        }
    }

    /// Tells it that the leader is someone else, whose trail starts here.
    pub fn leader_changed(&mut self) {
        self.follower.forget_trail();
    }

    fn lead_step(&mut self, frame: &mut Frame, scan: Scan) -> Plan {
        let senses = frame.senses;
        self.follower.record(frame.delta, frame.leader.position, &frame.tuning.companion);
        if senses.own.position.distance(self.settled_at) > DISPLACED {
            self.follower.leave_trail();
        }
        let state_before = self.state();
        if (senses.speaking || senses.dismissed)
            && matches!(state_before, State::Engage | State::Attack)
        {
            self.regroup(frame);
        } else {
            self.review_target(frame, scan);
            self.decide(frame);
        }
        self.steer(frame, state_before)
    }

    fn review_target(&mut self, frame: &mut Frame, scan: Scan) {
        let rules = &frame.tuning.companion.combat;
        let chooses = self.needs_scan(frame.delta, frame.senses, frame.tuning);
        self.since_scan += frame.delta;
        self.strays.pass_time(frame.delta);
        let leader = frame.leader.position;
        if let (Some(id), Some(position)) = (self.target, frame.target)
            && !within_leash(position, leader, rules)
        {
            self.strays.add(id);
            frame.target = None;
        }
        if chooses {
            // Keeps the beat across frames that do not divide the interval.
            let late_by = self.since_scan - rules.scan_interval;
            self.since_scan = if (0.0..frame.delta.min(rules.scan_interval)).contains(&late_by) {
                late_by
            } else {
                0.0
            };
            let chosen = self.strays.select(scan, leader, frame.senses.own.position, rules);
            frame.target = chosen.map(|target| target.position);
            self.hold(chosen.map(|target| target.id), frame.events);
        } else if self.target.is_some() && frame.target.is_none() {
            // Lost mid-swing: choose again as soon as the swing is over.
            self.since_scan = rules.scan_interval;
            self.hold(None, frame.events);
        }
    }

    fn hold(&mut self, target: Option<TargetId>, events: &mut Vec<CompanionEvent>) {
        if std::mem::replace(&mut self.target, target) != target {
            events.push(CompanionEvent::TargetChanged(target));
        }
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

fn is_finite(pose: Pose) -> bool {
    pose.position.is_finite() && pose.yaw.is_finite()
}
