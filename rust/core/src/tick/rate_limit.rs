//! How often a player may ask to attack.

use super::data::RateLimit;
use super::{Refusal, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Limiter {
    pub last_request: Tick,
    pub in_tick: u32,
    pub in_window: u32,
    pub locked_until: Tick,
}

impl Limiter {
    pub fn admit(&mut self, tick: Tick, limit: &RateLimit) -> Result<(), Refusal> {
        if tick < self.locked_until {
            return Err(Refusal::LockedOut);
        }
        if tick != self.last_request {
            self.in_tick = 0;
        }
        if tick / limit.window != self.last_request / limit.window {
            self.in_window = 0;
        }
        self.last_request = tick;
        if self.in_tick >= limit.per_tick || self.in_window >= limit.per_window {
            self.locked_until = tick + limit.lockout;
            return Err(if self.in_tick >= limit.per_tick {
                Refusal::TickLimit
            } else {
                Refusal::WindowLimit
            });
        }
        self.in_tick += 1;
        self.in_window += 1;
        Ok(())
    }
}
