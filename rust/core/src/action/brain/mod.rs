//! A companion in a world: what its state machine is told, and what becomes of its plans.

mod choose;
pub(crate) mod links;
mod order;
mod party;
mod paths;
pub(crate) mod pursuit;
mod step;

use std::collections::VecDeque;

use glam::Vec3;

use self::links::Links;
pub(super) use self::order::AttackOrder;
pub(super) use self::party::Parties;
pub(super) use self::paths::PathBudget;
use self::pursuit::Pursuit;
pub(super) use self::step::CompanionStep;
use super::Handle;
use super::playback::Due;
use super::walk::platform::LeadersFloor;
use super::walk::{WalkInputs, Walker};
use crate::companion::{Companion, Order, Senses, State};
use crate::{Pose, TargetId, Tuning};

/// A greater step height counts as this.
const HIGHEST_STEP: f64 = 100.0;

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
    /// Whether the body was last told a velocity other than zero.
    pub(crate) has_velocity: bool,
}

impl Brain {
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
    pub(super) fn is_attacking(&self) -> bool {
        self.machine.state() != State::Follow
    }

    pub(super) fn warp(&mut self, position: Vec3, due: &mut VecDeque<Due>) {
        let mut events = Vec::new();
        self.machine.warp(position, &mut events);
        self.walker.forget_floor();
        due.extend(self.links.stop().map(Due::Event));
        due.extend(events.into_iter().map(Due::from));
    }

    fn walk_inputs(&self, handle: Handle, body: TargetId, from: Vec3, delta: f64) -> WalkInputs {
        let step_height =
            if self.settings.step_height > 0.0 { self.settings.step_height } else { 0.0 };
        WalkInputs {
            handle,
            body,
            leader: self.valid_leader(),
            from,
            delta,
            step_height: step_height.min(HIGHEST_STEP) as f32,
            collides_on_trail: self.settings.collides_on_trail,
        }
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
