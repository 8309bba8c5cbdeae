//! A health in a world: its points, its defenses and its reports.

use super::job::{Context, Question, Resumed};
use super::{Event, Handle, World};
use crate::Random;
use crate::melee::{Defenses, Health};

/// Hit points, with all that rolls a hit against them.
#[derive(Clone, Debug)]
pub struct Vitals {
    /// What lessens the hits that it takes.
    pub defenses: Defenses,
    /// If false, only [`World::advance`] runs its stagger down.
    pub auto_advance: bool,
    /// Its random numbers. With none, it asks for a seed when it first needs them.
    pub random: Option<Random>,
    pub(crate) health: Health,
    /// Set by a death and cleared by its report, so that each death is reported at most once.
    pub(crate) owes_death_report: bool,
}

impl Vitals {
    /// Whole, with no defense and no evasion.
    pub fn new(max: i64) -> Self {
        Self {
            defenses: Defenses { defense: 0, evasion: 0, can_evade: true, takes_criticals: true },
            auto_advance: true,
            random: None,
            health: Health::new(max),
            owes_death_report: false,
        }
    }

    /// Its points and its stagger.
    pub fn health(&self) -> &Health {
        &self.health
    }

    /// Changes its points or their maximum. True if that changed anything.
    pub fn edit(&mut self, change: impl FnOnce(&mut Health)) -> bool {
        let before = self.health.clone();
        change(&mut self.health);
        self.owes_death_report =
            !self.health.is_alive() && (before.is_alive() || self.owes_death_report);
        before != self.health
    }

    pub(super) fn wants_step(&self) -> bool {
        self.auto_advance && self.health.is_staggered()
    }
}

/// Tells of a health's points as they are now, and then of its death unless it has been revived.
#[derive(Debug)]
pub(super) struct HealthReport {
    health: Handle,
    changed: Question,
}

impl HealthReport {
    pub(super) fn new(health: Handle) -> Self {
        Self { health, changed: Question::default() }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &Context) -> Resumed {
        let Some(vitals) = world.healths.get_mut(&self.health) else {
            return Ok(());
        };
        let (points, max) = (vitals.health.points(), vitals.health.max());
        self.changed.report(self.health, Event::HealthChanged { points, max }, context)?;
        if std::mem::take(&mut vitals.owes_death_report) {
            Question::default().report(self.health, Event::Died, context)?;
        }
        Ok(())
    }
}
