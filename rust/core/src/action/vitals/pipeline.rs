//! What a hit does to a health. In order: invulnerability, guard, evasion, resistance, defense,
//! critical, health, poise and statuses.

use super::{Guard, Vitals};
use crate::action::hit::scaled;
use crate::action::{Event, Hit, HitOutcome};
use crate::geometry::{at_most, turn_between, yaw_towards};
use crate::melee::Defenses;
use crate::{Random, Tuning, Vec3};

impl Vitals {
    /// Fills in the hit's outcome and amount, and gives what is to be reported.
    pub(in crate::action) fn take_hit(
        &mut self,
        hit: &mut Hit,
        is_dodged: bool,
        tuning: &Tuning,
        random: &mut Random,
    ) -> Vec<Event> {
        if !self.health.is_alive() || hit.healing.is_some() {
            let mut events = self.take_status_hit(hit);
            events.extend(self.apply_status(hit));
            return events;
        }
        let guard = self.condition.guard.filter(|_| self.faces(hit, tuning));
        let resistance = self.resistance(hit);
        let avoided = if is_dodged || self.condition.is_invulnerable {
            Some((HitOutcome::Dodged, Event::Dodged))
        } else if matches!(guard, Some(Guard::Parrying(_))) {
            Some((HitOutcome::Parried, Event::Parried))
        } else if self.defenses.evades(hit.accuracy, &tuning.health, random) {
            Some((HitOutcome::Evaded, Event::Evaded))
        } else {
            None
        };
        let mult = resistance * guard.map_or(1.0, |_| 1.0 - tuning.hits.guard_reduction);
        let stopped = (mult == 0.0).then_some((HitOutcome::Blocked, Event::Blocked));
        if let Some((outcome, event)) = avoided.or(stopped) {
            (hit.outcome, hit.amount) = (Some(outcome), 0);
            return vec![event];
        }

        let defense = scaled(self.defenses.defense, self.effects().defense_mult);
        let defenses = Defenses { defense, ..self.defenses };
        let (amount, critical) =
            defenses.roll_damage(scaled(hit.damage, mult), &tuning.health, random);
        let mut events = Vec::from_iter(guard.map(|_| Event::Blocked));
        events.extend(self.lose(amount, critical, hit));
        if self.health.is_alive() && guard.is_some() {
            hit.outcome = Some(HitOutcome::Blocked);
        }
        let staggers = if self.max_poise > 0.0 { self.drain_poise(hit) } else { guard.is_none() };
        if staggers && self.health.is_alive() {
            self.health.stagger(&tuning.health);
            events.push(Event::Staggered);
        }
        events.extend(guard.is_none().then(|| self.apply_status(hit)).flatten());
        events
    }

    /// For a heal, or the damage of a status, which only invulnerability and resistance lessen.
    pub(in crate::action) fn take_status_hit(&mut self, hit: &mut Hit) -> Vec<Event> {
        let missing = self.health.max() - self.health.points();
        let damage = scaled(hit.damage, self.resistance(hit));
        (hit.outcome, hit.amount) = match hit.healing {
            Some(_) if !self.health.is_alive() => (Some(HitOutcome::Healed), 0),
            Some(healing) => (Some(HitOutcome::Healed), healing.clamp(0, missing)),
            None if !self.health.is_alive() => (Some(HitOutcome::Killed), 0),
            None if self.condition.is_invulnerable => (Some(HitOutcome::Dodged), 0),
            None if damage <= 0 => (Some(HitOutcome::Blocked), 0),
            None => return self.lose(damage, false, hit).into(),
        };
        if hit.amount == 0 {
            return Vec::new();
        }
        self.health.set_points(self.health.points() + hit.amount);
        vec![Event::Healed { amount: hit.amount }, self.points_event()]
    }

    fn lose(&mut self, amount: i64, critical: bool, hit: &mut Hit) -> [Event; 2] {
        self.edit(|health| health.set_points(health.points().saturating_sub(amount)));
        let outcome = if self.health.is_alive() { HitOutcome::Damaged } else { HitOutcome::Killed };
        (hit.outcome, hit.amount) = (Some(outcome), amount);
        [Event::Damaged { amount, critical }, self.points_event()]
    }

    pub(super) fn points_event(&self) -> Event {
        Event::HealthChanged { points: self.health.points(), max: self.health.max() }
    }

    /// True if that emptied it, which also refills it.
    fn drain_poise(&mut self, hit: &Hit) -> bool {
        let condition = &mut self.condition;
        let drained =
            condition.poise_drained + (hit.amount as f64 * hit.poise_damage_mult).max(0.0);
        let is_empty = drained >= self.max_poise;
        (condition.poise_drained, condition.since_hit) =
            (if is_empty { 0.0 } else { drained }, 0.0);
        is_empty
    }

    fn apply_status(&mut self, hit: &Hit) -> Option<Event> {
        let status = hit.status.as_ref().filter(|_| self.health.is_alive())?;
        self.condition.statuses.apply(status, hit.attacker).then_some(Event::StatusApplied)
    }

    fn resistance(&self, hit: &Hit) -> f64 {
        let listed = self.resistances.iter().find(|(element, _)| *element == hit.element.name);
        listed.filter(|_| !hit.element.name.is_empty()).map_or(1.0, |&(_, mult)| mult.max(0.0))
    }

    /// A hit with no direction counts as coming from the front.
    fn faces(&self, hit: &Hit, tuning: &Tuning) -> bool {
        let source =
            [hit.direction, hit.knockback].into_iter().find_map(|way| yaw_towards(way, Vec3::ZERO));
        source.zip(self.pose).is_none_or(|(source, pose)| {
            at_most(
                turn_between(pose.yaw, source).abs(),
                (tuning.hits.guard_degrees / 2.0).to_radians(),
            )
        })
    }
}
