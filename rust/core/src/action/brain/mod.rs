//! A companion in a world: what its state machine is told, and what becomes of its plans.

mod choose;
pub(crate) mod links;
mod order;
mod party;
pub(super) mod paths;
pub(crate) mod pursuit;
mod step;
mod tactical;

use std::collections::VecDeque;

use glam::Vec3;

use self::links::Links;
pub(super) use self::order::AttackOrder;
pub(super) use self::party::Parties;
pub(super) use self::paths::PathBudget;
use self::paths::PathOptions;
use self::pursuit::Pursuit;
pub(super) use self::step::CompanionStep;
use super::pace::Pace;
use super::playback::Due;
use super::walk::platform::LeadersFloor;
use super::walk::{WalkInputs, Walker};
use super::{Event, Handle};
use crate::companion::{Companion, CompanionEvent, FollowRing, Motion, Order, Plan, Senses, State};
use crate::{Pose, TargetId, Tuning};

/// What a game sets on a companion.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BrainSettings {
    /// Chooses its class and its usual weapon.
    pub companion_id: String,
    /// Where in its class's table its stats are read.
    pub level: i64,
    /// What it does until further notice.
    pub order: Order,
    /// While true it does not fight.
    pub speaking: bool,
    /// Whether the game answers [`Request::Veto`](super::Request::Veto).
    pub has_veto: bool,
    /// How long it passes over a target that it has given up on.
    pub pass_over_time: f64,
    /// The highest step that it climbs.
    pub step_height: f64,
    /// The navigation layers that it finds paths on. With none, it goes straight.
    pub navigation_layers: u32,
    /// Whether its paths may use navigation links.
    pub crosses_links: bool,
    /// Whether walls stop it on the leader's trail too.
    pub collides_on_trail: bool,
    /// The ring that it follows at, in place of replaying the trail.
    pub ring: FollowRing,
}

/// Whom a companion follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leader {
    /// The leader's body. Companions with the same one form a party.
    pub id: TargetId,
    /// Where the leader is now.
    pub pose: Pose,
}

/// The part of a fighter that follows a leader and chooses its own fights.
#[derive(Clone, Debug)]
pub struct Brain {
    /// What the game has set.
    pub settings: BrainSettings,
    /// With none it stands still.
    pub leader: Option<Leader>,
    /// While true it neither fights nor follows.
    pub dismissed: bool,
    /// Its state machine.
    pub machine: Companion,
    /// The leader whose trail it has.
    pub(crate) followed: Option<TargetId>,
    /// Its place in that leader's marching order, once it has one.
    pub(crate) rank: Option<u64>,
    /// The body that the last attack order named.
    pub(crate) ordered_body: Option<TargetId>,
    pub(crate) pursuit: Pursuit,
    pub(crate) links: Links,
    pub(crate) walker: Walker,
    pub(crate) leaders_floor: LeadersFloor,
    pub(crate) pace: Pace,
    /// Whether the body was last told a velocity other than zero.
    pub(crate) has_velocity: bool,
}

impl Brain {
    /// Whether it stands on a floor that stays where it is, as does its leader.
    fn is_steady(&self) -> bool {
        !self.walker.is_unsteady()
            && !self.leaders_floor.has_lately_moved()
            && self.links == Links::default()
    }

    pub(super) fn new(tuning: &Tuning) -> Self {
        Self {
            settings: BrainSettings {
                companion_id: String::new(),
                level: 1,
                order: Order::Fight,
                speaking: false,
                has_veto: false,
                pass_over_time: 0.0,
                step_height: tuning.companion.body.step_height,
                navigation_layers: 1,
                crosses_links: false,
                collides_on_trail: false,
                ring: FollowRing::NONE,
            },
            leader: None,
            dismissed: false,
            machine: Companion::new(tuning.fallback_weapon().clone()),
            followed: None,
            rank: None,
            ordered_body: None,
            pursuit: Pursuit::default(),
            links: Links::default(),
            walker: Walker::default(),
            leaders_floor: LeadersFloor::default(),
            pace: Pace::default(),
            has_velocity: false,
        }
    }

    /// Forgets the trail, unless it is this leader's.
    pub(crate) fn follow(&mut self, leader: Option<TargetId>) {
        if std::mem::replace(&mut self.followed, leader) != leader {
            self.leaders_floor = LeadersFloor::default();
            self.machine.forget_trail();
        }
    }

    /// The body that it has been ordered to attack, while that order stands.
    pub(super) fn ordered(&self) -> Option<TargetId> {
        self.machine.ordered().and(self.ordered_body)
    }

    pub(super) fn is_willing(&self) -> bool {
        !self.settings.speaking && !self.dismissed
    }

    /// It may have left ATTACK in the very step that it struck in, but only a warp takes it to FOLLOW.
    pub(super) fn has_left_follow(&self) -> bool {
        self.machine.state() != State::Follow
    }

    pub(super) fn warp(&mut self, position: Vec3, due: &mut VecDeque<Due>) {
        let mut events = Vec::new();
        self.machine.warp(position, &mut events);
        self.walker.forget_floor();
        due.extend(self.links.stop().map(Due::Event));
        due.extend(events.into_iter().map(Due::from));
    }

    /// One who is slowed cannot keep to the trail of a faster leader, and has to regroup.
    fn limit_pace(&mut self, plan: &mut Plan, from: Vec3, delta: f64, tuning: &Tuning) {
        let stride = (tuning.companion.combat.engage_speed * delta) as f32;
        if let Motion::Place(mark) | Motion::Blend(mark) = plan.motion
            && from.distance(mark) > stride
        {
            if plan.motion == Motion::Place(mark) {
                self.machine.leave_trail();
            }
            plan.motion = Motion::Blend(from.move_towards(mark, stride));
        }
    }

    fn walk_inputs(&self, handle: Handle, body: TargetId, from: Vec3, delta: f64) -> WalkInputs {
        WalkInputs {
            leader: self.valid_leader(),
            collides_on_trail: self.settings.collides_on_trail,
            ..WalkInputs::new((handle, body), from, delta, self.settings.step_height)
        }
    }

    fn path_options(&self, tuning: &Tuning) -> PathOptions {
        let BrainSettings { navigation_layers: layers, crosses_links, .. } = self.settings;
        PathOptions { layers, crosses_links, reach: self.machine.reach(tuning) }
    }

    pub(super) fn interrupt(&mut self, due: &mut VecDeque<Due>) {
        let mut events = Vec::new();
        self.machine.interrupt(&mut events);
        due.extend(events.into_iter().map(Due::from));
    }

    /// It drops its fight as it falls, and follows when it is up.
    pub(super) fn set_down(&mut self, is_down: bool, due: &mut VecDeque<Due>) {
        let (from, mut events) = (self.machine.state(), Vec::new());
        self.machine.drop_fight(&mut events);
        events.retain(|event| !matches!(event, CompanionEvent::StateChanged { .. }));
        self.walker.is_falling |= self.links.crossing.is_some();
        due.extend(self.links.stop().map(Due::Event));
        due.extend(events.into_iter().map(Due::from));
        due.push_back(Due::Event(if is_down { Event::Downed { from } } else { Event::Revived }));
    }

    fn valid_leader(&self) -> Option<Leader> {
        self.leader.filter(|leader| leader.pose.is_somewhere())
    }

    /// Its senses, but for its target, its party and its path.
    fn senses(&self, own: Pose) -> Senses<'static> {
        Senses {
            own,
            leader: self.valid_leader().map(|leader| leader.pose),
            speaking: self.settings.speaking,
            dismissed: self.dismissed,
            order: self.settings.order,
            ..Senses::default()
        }
    }
}
