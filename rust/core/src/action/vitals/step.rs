//! A health's part in one step: its stagger, guard and poise wear on, and its statuses take effect.

use super::statuses::StatusEvent;
use super::{Guard, Vitals};
use crate::Tuning;
use crate::action::delivery::Delivery;
use crate::action::job::{Context, Resumed};
use crate::action::{Event, Handle, Hit, Request, World};
use crate::time::reached;

#[derive(Debug, Default)]
pub(in crate::action) struct HealthStep {
    has_time_passed: bool,
    tick: Option<Box<Delivery>>,
}

impl HealthStep {
    pub(in crate::action) fn resume(
        &mut self,
        (handle, delta): (Handle, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        if let Some(tick) = &mut self.tick {
            tick.resume(world, context)?;
            self.tick = None;
        }
        let Some(vitals) = world.healths.get_mut(&handle) else {
            return Ok(());
        };
        if !std::mem::replace(&mut self.has_time_passed, true)
            && vitals.advance(delta, context.tuning)
        {
            return Err(Request::Event(handle, Event::Recovered));
        }
        if std::mem::take(&mut vitals.is_unreported) {
            return Err(Request::Event(handle, vitals.points_event()));
        }
        let event = match vitals.condition.statuses.next_event() {
            None => return Ok(()),
            Some(StatusEvent::Tick(hit)) => {
                self.tick = Some(Box::new(Delivery::to_health(handle, hit, true)));
                Event::StatusTicked
            }
            Some(StatusEvent::Ended(status)) => {
                context.exchange.hit = Hit { status: Some(status), ..Hit::default() };
                Event::StatusEnded
            }
        };
        Err(Request::Event(handle, event))
    }
}

impl Vitals {
    /// True in the step in which a stagger ends.
    fn advance(&mut self, delta: f64, tuning: &Tuning) -> bool {
        let (condition, rules) = (&mut self.condition, &tuning.hits);
        if let Some(Guard::Parrying(age)) = condition.guard {
            let can_parry = reached(rules.parry_time, age + delta);
            condition.guard =
                Some(if can_parry { Guard::Parrying(age + delta) } else { Guard::Blocking });
        }
        condition.since_hit += delta;
        if condition.poise_drained == 0.0 || reached(condition.since_hit, rules.poise_recovery_time)
        {
            (condition.poise_drained, condition.since_hit) = (0.0, 0.0);
        }
        condition.statuses.advance(delta);
        self.health.advance(delta)
    }
}
