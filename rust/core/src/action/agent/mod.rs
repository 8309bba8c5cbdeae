//! What a companion and an enemy have in common: they fall, reel, choose moves and go to places.

mod care;
mod life;
mod moves;
mod spacing;
mod travel;

use std::sync::Arc;

use glam::Vec3;

pub(super) use self::care::PatientSearch;
pub(super) use self::life::{Fitness, Owners};
pub(super) use self::moves::Purpose;
pub(super) use self::spacing::Bodies;
pub(super) use self::travel::{Intent, Shared, Traveller};
use super::{Handle, Tactics};
use crate::companion::route::Route;
use crate::geometry::is_somewhere;
use crate::{Random, TargetId, Tuning};

/// The reason that is shown for a target or a move.
pub(super) const GAMES_CHOICE: &str = "The game chose it";

/// The part of a fighter that the world moves and decides for. A player makes no use of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Agent {
    /// With none, a companion swings only its weapon's first move.
    pub tactics: Option<Arc<Tactics>>,
    /// If true, it goes and attacks only as the game says.
    pub is_driven: bool,
    /// Of its body, which others keep clear of.
    pub radius: f64,
    /// How long it stays down. With 0, until something raises it.
    pub recover_time: f64,
    /// The share of its health that it then has.
    pub recover_health: f64,
    /// Whether the game answers [`Request::ChooseTarget`](super::Request::ChooseTarget).
    pub has_target_chooser: bool,
    /// Whether the game answers [`Request::ChooseMove`](super::Request::ChooseMove).
    pub has_move_chooser: bool,
    /// Its random numbers. With none, it asks for a seed when it first needs them.
    pub random: Option<Random>,
    /// Why it has its target, where its tactics, threat or the game decided that.
    #[doc(hidden)]
    pub target_reason: Option<&'static str>,
    /// Why it made its last move.
    #[doc(hidden)]
    pub move_reason: Option<&'static str>,
    pub(crate) state: AgentState,
    /// The body and the health under which the world has listed it.
    listed: Option<(TargetId, Option<Handle>)>,
}

/// What is saved of an agent.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AgentState {
    /// The seconds since it fell, while it is down.
    pub(crate) down_for: Option<f64>,
    pub(crate) knockback: Vec3,
    /// Where the game has sent it.
    pub(crate) destination: Option<Vec3>,
    pub(crate) route: Route,
    /// `None` until it wants a route. While it waits for its first, it counts as overdue.
    pub(crate) route_age: Option<f64>,
    /// How long the level has held it up on its way.
    pub(crate) stalled_for: f64,
    /// The seconds left of its way round someone. The sign gives the side.
    pub(crate) detour: f64,
    /// How many moves its string has had.
    pub(crate) string_length: u32,
    pub(crate) rest_left: f64,
    /// The ally whom it means to heal or to raise.
    pub(crate) patient: Option<TargetId>,
    pub(crate) until_patient_search: f64,
    /// How long it has been on its way to a patient.
    pub(crate) tending_for: f64,
    /// The allies whom it could not get to, each with the seconds until it tries again.
    pub(crate) passed_over: Vec<(TargetId, f64)>,
    /// Where its target stood when its swing began.
    pub(crate) aimed_at: Option<Vec3>,
}

impl Agent {
    pub(super) fn new(tuning: &Tuning) -> Self {
        Self {
            tactics: None,
            is_driven: false,
            radius: tuning.companion.body.radius,
            recover_time: 0.0,
            recover_health: 0.5,
            has_target_chooser: false,
            has_move_chooser: false,
            random: None,
            target_reason: None,
            move_reason: None,
            state: AgentState::default(),
            listed: None,
        }
    }

    /// Whether its health is spent.
    pub fn is_down(&self) -> bool {
        self.state.down_for.is_some()
    }

    /// Where it has been sent, until it arrives or finds that it cannot.
    pub fn destination(&self) -> Option<Vec3> {
        self.state.destination
    }

    /// Unlike [`Fighter::send_to`](super::Fighter::send_to), this wakes nobody who skips frames.
    pub(super) fn set_destination(&mut self, destination: Option<Vec3>) {
        let destination = destination.filter(|&it| is_somewhere(it));
        if std::mem::replace(&mut self.state.destination, destination).is_none() {
            self.state.forget_route();
        }
    }

    /// The corners still ahead of it, if it is on a path.
    #[doc(hidden)]
    pub fn route(&self) -> impl Iterator<Item = Vec3> {
        self.state.route.corners()
    }

    /// The ally whom it means to heal or to raise.
    #[doc(hidden)]
    pub fn patient(&self) -> Option<TargetId> {
        self.state.patient
    }

    /// It is in another world, or has been replaced there.
    pub(super) fn forget_listing(&mut self) {
        self.listed = None;
    }

    /// From 0 up to 1.
    pub(super) fn roll(&mut self) -> f64 {
        self.random.as_mut().map_or(0.0, Random::unit)
    }
}
