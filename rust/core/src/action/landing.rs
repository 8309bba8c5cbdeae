//! Landing one hit on everyone whom an attack reaches, and telling the attacker what came of each.

use super::aim::{Aim, Query};
use super::delivery::Delivery;
use super::hit::{OpenHit, scaled};
use super::job::{Context, Question, Resumed};
use super::{Attacker, Event, HitOutcome, Request, World};
use crate::melee::{Area, Blow};
use crate::{Target, Vec3};

#[derive(Debug)]
pub(super) struct Landing {
    attacker: Attacker,
    hit: OpenHit,
    /// The way that a projectile flies, which stands for the way from the attacker.
    heading: Option<Vec3>,
    aim: Aim,
    blow: usize,
    /// How many times the present blow has been delivered.
    count: u32,
    read: Question,
    /// With its damage before the game's handlers and the target's defense.
    delivery: Option<(Delivery, i64)>,
    /// Last first.
    reports: Vec<Event>,
    /// How many bodies it may stop at, where that is fewer than it reaches.
    stops_left: usize,
    pub(super) has_reached_anyone: bool,
    /// The target that used up the last of those stops.
    pub(super) stopped_at: Option<Target>,
}

impl Landing {
    pub(super) fn new(hit: OpenHit, query: Query, stops: usize) -> Self {
        Self {
            attacker: query.attacker,
            hit,
            heading: match query.area {
                Area::Path { by, .. } => by.with_y(0.0).try_normalize(),
                _ => None,
            },
            aim: Aim::new(query),
            blow: 0,
            count: 0,
            read: Question::default(),
            delivery: None,
            reports: Vec::new(),
            stops_left: stops,
            has_reached_anyone: false,
            stopped_at: None,
        }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        self.aim.resume(world, context)?;
        loop {
            if let Some(event) = self.reports.pop() {
                return Err(Request::Event(self.attacker.handle, event));
            }
            let is_stopped = self.stopped_at.is_some() && self.count == 0;
            let Some(&blow) = self.aim.blows.get(self.blow).filter(|_| !is_stopped) else {
                return Ok(());
            };
            let damage =
                if self.count < blow.hits { self.deliver(blow, world, context)? } else { None };
            (self.read, self.delivery) = Default::default();
            match damage.zip(context.exchange.hit.outcome) {
                Some((damage, outcome)) => {
                    let (body, amount) = (blow.target.body, context.exchange.hit.amount);
                    self.reports.push(Event::HitResolved { body, outcome, amount });
                    self.reports
                        .extend(outcome.lands().then_some(Event::HitLanded { body, damage }));
                    if self.count == 0 {
                        self.note_reached(blow.target, outcome, world);
                    }
                    self.count += 1;
                }
                None => (self.blow, self.count) = (self.blow + 1, 0),
            }
        }
    }

    /// Gives the hit's damage, or `None` if the last hit, or a handler of it, has removed either side.
    fn deliver(
        &mut self,
        blow: Blow,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<Option<i64>> {
        if self.delivery.is_none() && world.has(&self.attacker) {
            let id = blow.target.id;
            self.read.ask(Request::ReadTarget(self.attacker.side, id), context)?;
            self.delivery = world.hittable(&self.attacker, id).map(|target| {
                let hit = self.hit.aimed(self.heading.unwrap_or(blow.away), blow.target.centre());
                let damage = scaled(hit.damage, target.damage_mult);
                (
                    Delivery::to_target(Some(self.attacker), target, self.aim.part_of(id), hit),
                    damage,
                )
            });
        }
        match &mut self.delivery {
            Some((delivery, damage)) => Ok(delivery.resume(world, context)?.map(|_| *damage)),
            None => Ok(None),
        }
    }

    fn note_reached(&mut self, target: Target, outcome: HitOutcome, world: &mut World) {
        self.has_reached_anyone = true;
        let is_stop = !outcome.passes_through();
        self.stops_left = self.stops_left.saturating_sub(is_stop.into());
        self.stopped_at = (self.stops_left == 0).then_some(target);
        if !world.has(&self.attacker) {
            return;
        }
        if let Some(id) = self.attacker.projectile {
            if let Some(projectile) = world.projectiles.get_mut(&id) {
                projectile.struck.push(target.body);
                projectile.stops_left = projectile.stops_left.saturating_sub(is_stop.into());
            }
            if let Some(brain) =
                world.fighter_mut(self.attacker.handle).and_then(|it| it.brain_mut())
            {
                brain.machine.note_progress();
            }
        } else if let Some(fighter) = world.fighters.get_mut(&self.attacker.handle) {
            fighter.note_struck(target.body);
            if is_stop && outcome != HitOutcome::Healed {
                fighter.tempo.freeze(fighter.settings.hit_stop);
            }
        }
    }
}
