//! One hit, from the moment that it reaches a target to what it does to that target's health.

use glam::Vec3;

use super::job::{Context, Question, Resumed};
use super::vitals::HealthReport;
use super::{Event, Handle, Reply, Request, TargetState, World};
use crate::TargetId;
use crate::melee::{Element, Outcome};

/// A knockback within a degree of straight ahead or straight back counts as along the swing.
const ALONG: f32 = 0.9998;

/// Everything about one hit.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that dealt it.
    pub attacker: Option<TargetId>,
    /// Before the receiver's defense.
    pub damage: i64,
    /// The push that goes with it.
    pub knockback: Vec3,
    /// Set against the receiver's evasion.
    pub accuracy: i64,
    /// The middle of the target or, at the damaging frame, where the swing starts.
    pub position: Vec3,
    /// The combo step, from 1; 0 for a hit that came from no swing.
    pub step: i64,
    /// Whether it came from a strong attack.
    pub strong: bool,
    /// What a strong attack carries.
    pub element: Element,
}

/// A swing's hit, before it is aimed at each target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenHit {
    pub(crate) hit: Hit,
    /// The way that the attacker faced at the damaging frame.
    pub(crate) forward: Vec3,
}

impl OpenHit {
    /// The hit for a target that lies in the direction `away`. A push or a pull along the swing
    /// turns towards each target. Any other direction is the game's own, and stays.
    pub(super) fn aimed(&self, away: Vec3, position: Vec3) -> Hit {
        let flat = self.hit.knockback.with_y(0.0);
        let is_along = flat.normalize_or_zero().dot(self.forward).abs() > ALONG;
        let push =
            if is_along { away * flat.length().copysign(flat.dot(self.forward)) } else { flat };
        Hit { knockback: push.with_y(self.hit.knockback.y), position, ..self.hit.clone() }
    }
}

/// Hands a hit to a target, and rolls it against that target's health.
#[derive(Debug)]
pub(super) struct Delivery {
    /// Until it is put in the exchange, where the game can edit it.
    hit: Option<Hit>,
    /// The request that hands it over, and the body that takes it.
    target: Option<(Request, TargetId)>,
    health: Option<Handle>,
    handed_over: Question,
    seed: Question,
    roll: Option<(Outcome, HealthReport)>,
    reports: [Question; 2],
}

impl Delivery {
    pub(super) fn to_target(
        fighter: Option<Handle>,
        target: &TargetState,
        part: Option<TargetId>,
        hit: Hit,
    ) -> Self {
        let request = Request::Deliver { fighter, target: target.shape.id, part };
        Self::new(Some((request, target.shape.body)), target.health, hit)
    }

    pub(super) fn to_health(health: Handle, hit: Hit) -> Self {
        Self::new(None, Some(health), hit)
    }

    fn new(target: Option<(Request, TargetId)>, health: Option<Handle>, hit: Hit) -> Self {
        let (handed_over, seed, reports) = Default::default();
        Self { hit: Some(hit), target, health, handed_over, seed, roll: None, reports }
    }

    /// Gives the body that took the hit, unless it refused.
    pub(super) fn resume(
        &mut self,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<Option<TargetId>> {
        if let Some(hit) = self.hit.take() {
            context.exchange.hit = hit;
        }
        if let Some((request, _)) = self.target
            && self.handed_over.ask(request, context)? == Reply::Refused
        {
            return Ok(None);
        }
        if let Some(health) = self.health {
            self.roll(health, world, context)?;
            self.report(health, world, context)?;
        }
        Ok(self.target.map(|(_, body)| body))
    }

    fn roll(&mut self, handle: Handle, world: &mut World, context: &Context) -> Resumed {
        let Some(vitals) = world.healths.get_mut(&handle).filter(|_| self.roll.is_none()) else {
            return Ok(());
        };
        let random = self.seed.seeded(&mut vitals.random, handle, context)?;
        let (Hit { damage, accuracy, .. }, rules) = (&context.exchange.hit, &context.tuning.health);
        let outcome = vitals.health.take_hit(*damage, *accuracy, vitals.defenses, rules, random);
        vitals.owes_death_report |= matches!(outcome, Outcome::Damaged { killed: true, .. });
        self.roll = Some((outcome, HealthReport::new(handle)));
        Ok(())
    }

    fn report(&mut self, handle: Handle, world: &mut World, context: &Context) -> Resumed {
        let [first, last] = &mut self.reports;
        match &mut self.roll {
            Some((Outcome::Evaded, _)) => first.report(handle, Event::Evaded, context),
            Some((Outcome::Damaged { amount, critical, killed }, points)) => {
                let damaged = Event::Damaged { amount: *amount, critical: *critical };
                first.report(handle, damaged, context)?;
                points.resume(world, context)?;
                let is_reeling = world.health(handle).is_some_and(|it| it.health.is_staggered());
                if is_reeling && !*killed {
                    last.report(handle, Event::Staggered, context)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
