//! An enemy: it waits at a post, notices, chases, takes turns to attack, and goes home.

mod decision;
mod lookout;
mod moving;
mod step;
pub(crate) mod threat;
mod turns;

use std::collections::VecDeque;

use glam::Vec3;

pub(super) use self::lookout::Lookout;
pub(super) use self::step::EnemyStep;
use self::threat::Threats;
pub(super) use self::turns::{Claim, Turns};
use super::pace::Pace;
use super::playback::Due;
use super::walk::Walker;
use super::{Body, Event};
use crate::companion::Locomotion;
use crate::geometry::is_somewhere;
use crate::{Pose, TargetId, Tuning};

/// What an enemy is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EnemyState {
    /// At its post, or wandering near it.
    #[default]
    Idle = 0,
    /// Closing on its target, or waiting for its turn.
    Chase = 1,
    /// In the middle of a move, or of a string of them.
    Attack = 2,
    /// On its way back to its post.
    Return = 3,
    /// Its health is spent.
    Dead = 4,
}

/// The part of a fighter that guards a post.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enemy {
    /// If false, it only keeps its threats and chooses a target, for an enemy that the game moves.
    pub acts: bool,
    /// The highest step that it climbs.
    pub step_height: f64,
    /// The navigation layers that it finds paths on. With none, it goes straight.
    pub navigation_layers: u32,
    pub(crate) mind: Mind,
    /// Whether the body was last told a velocity other than zero.
    pub(crate) has_velocity: bool,
    /// As the level gave it since the enemy last looked round.
    pub(crate) body: Option<Body>,
}

/// What is saved of an enemy.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mind {
    pub(crate) state: EnemyState,
    /// `None` until its first step.
    pub(crate) post: Option<Pose>,
    /// The floor that its post is on, and moves with.
    pub(crate) posts_floor: Option<TargetId>,
    /// Where its last step left it.
    pub(crate) left_at: Option<Vec3>,
    pub(crate) target: Option<TargetId>,
    /// Whether a wall hides that target, if it has needed to know since it last looked round.
    pub(crate) is_hidden: Option<bool>,
    /// How long it has waited for that target's hurtbox to be switched on again.
    pub(crate) awaited_for: Option<f64>,
    pub(crate) threats: Threats,
    /// `None` until its first step, which gives each enemy a beat of its own.
    pub(crate) until_look: Option<f64>,
    /// The seconds left in which to begin its attack, while it has a turn.
    pub(crate) turn_left: Option<f64>,
    /// How long it has waited for a turn.
    pub(crate) waited: f64,
    /// Where it is strolling to.
    pub(crate) stroll: Option<Vec3>,
    /// The seconds that it has spent on its stroll or on its way home.
    pub(crate) walked_for: f64,
    pub(crate) walker: Walker,
    pub(crate) locomotion: Locomotion,
    pub(crate) pace: Pace,
    /// How far it still had to go after its last step, if it was on its way.
    pub(crate) way_left: Option<f32>,
}

impl Enemy {
    pub(super) fn new(tuning: &Tuning) -> Self {
        let (step_height, mind) = (tuning.companion.body.step_height, Mind::default());
        Self {
            acts: true,
            step_height,
            navigation_layers: 1,
            mind,
            has_velocity: false,
            body: None,
        }
    }

    /// What it is doing.
    pub fn state(&self) -> EnemyState {
        self.mind.state
    }

    /// Whom it is fighting.
    pub(crate) fn target(&self) -> Option<TargetId> {
        self.mind.target
    }

    /// Where it waits. Until that is set, it is where its first step finds it.
    pub fn post(&self) -> Option<Vec3> {
        self.mind.post.map(|post| post.position)
    }

    /// Gives it another post, which it walks to if it is not fighting.
    pub fn set_post(&mut self, position: Vec3) {
        if is_somewhere(position) {
            self.mind.post.get_or_insert_default().position = position;
            (self.mind.stroll, self.mind.posts_floor) = (Some(position), None);
            self.mind.pace.hurry();
        }
    }

    /// Whether it is one of those who may attack its target now.
    #[doc(hidden)]
    pub fn has_turn(&self) -> bool {
        self.mind.turn_left.is_some()
    }

    pub(super) fn set_dead(&mut self, is_dead: bool, due: &mut VecDeque<Due>) {
        self.mind.end_fight(if is_dead { EnemyState::Dead } else { EnemyState::Idle }, due);
    }
}

impl Mind {
    fn enter(&mut self, to: EnemyState, due: &mut VecDeque<Due>) {
        let from = std::mem::replace(&mut self.state, to);
        if from != to {
            (self.stroll, self.walked_for) = (None, 0.0);
            due.push_back(Due::Event(Event::EnemyStateChanged { from, to }));
        }
    }

    fn set_target(&mut self, target: Option<TargetId>, due: &mut VecDeque<Due>) {
        if std::mem::replace(&mut self.target, target) != target {
            (self.turn_left, self.waited, self.awaited_for) = (None, 0.0, None);
            due.push_back(Due::Event(Event::TargetChanged(target)));
        }
    }

    fn end_fight(&mut self, then: EnemyState, due: &mut VecDeque<Due>) {
        self.threats = Threats::default();
        self.set_target(None, due);
        self.enter(then, due);
    }

    /// On its way home it heeds nobody.
    fn is_watchful(&self) -> bool {
        !matches!(self.state, EnemyState::Return | EnemyState::Dead)
    }
}
