//! A piece of work that stops at each request, and goes on once that has been answered.
//!
//! Each kind of work has a `resume` method, which is called again after every request. It returns
//! the next request as an `Err`, so that `?` suspends it, and keeps in its own fields what it has
//! already done. It looks everything up anew each time, since anything may have gone meanwhile.

use std::collections::VecDeque;

use super::aim::Aim;
use super::brain::AttackOrder;
use super::delivery::Delivery;
use super::lock_on::Cycling;
use super::playback::Playback;
use super::step::Step;
use super::vitals::HealthReport;
use super::{Event, Handle, Hit, Level, Reply, Request, World};
use crate::{Random, TargetId, Tuning};

/// The result of some work, or the request that it is waiting on.
pub(super) type Resumed<T = ()> = Result<T, Request>;

/// Something that a [`World`] has been asked to do. Run it with [`World::resume`].
#[derive(Debug)]
#[must_use = "a job does nothing until it is run"]
pub struct Job {
    task: Task,
    exchange: Exchange,
    bodies: Vec<TargetId>,
    is_accepted: bool,
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a job lives on the stack, and only while it runs")]
pub(super) enum Task {
    Step(Step),
    Playback(Playback),
    Reticle(Aim),
    Cycling(Cycling),
    AttackOrder(AttackOrder),
    Delivery(Delivery),
    HealthReport(HealthReport),
    Done,
}

/// What passes between a job and whoever runs it.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    reply: Reply,
    pub(super) hit: Hit,
    /// The agents that its hits have reached, whose events are reported at its end.
    pub(super) reached: VecDeque<Handle>,
}

/// Everything that work needs besides the world.
pub(super) struct Context<'a> {
    pub(super) level: &'a mut dyn Level,
    pub(super) tuning: &'a Tuning,
    pub(super) exchange: &'a mut Exchange,
}

/// One request that is made once, however often its work is resumed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Question {
    #[default]
    Unasked,
    Asked,
    Answered(Reply),
}

impl Question {
    /// Suspends the work the first time, and gives the reply from then on.
    pub(super) fn ask(&mut self, request: Request, context: &Context) -> Resumed<Reply> {
        let reply = match *self {
            Self::Unasked => {
                *self = Self::Asked;
                return Err(request);
            }
            Self::Asked => context.exchange.reply,
            Self::Answered(reply) => reply,
        };
        *self = Self::Answered(reply);
        Ok(reply)
    }

    /// Reports an event once.
    pub(super) fn report(&mut self, handle: Handle, event: Event, context: &Context) -> Resumed {
        self.ask(Request::Event(handle, event), context).map(drop)
    }

    /// The random numbers in `slot`, which are seeded on first use.
    pub(super) fn seeded<'a>(
        &mut self,
        slot: &'a mut Option<Random>,
        Handle(fallback): Handle,
        context: &Context,
    ) -> Resumed<&'a mut Random> {
        let reply = if slot.is_none() { self.ask(Request::Seed, context)? } else { Reply::None };
        let seed = if let Reply::Seed(seed) = reply { seed } else { fallback as u64 };
        Ok(slot.get_or_insert_with(|| Random::new(seed)))
    }
}

impl Job {
    pub(super) fn new(task: Task) -> Self {
        Self { task, exchange: Exchange::default(), bodies: Vec::new(), is_accepted: false }
    }

    /// Answers the last request.
    pub fn reply(&mut self, reply: Reply) {
        self.exchange.reply = reply;
    }

    /// The hit that the last request was about.
    pub fn hit_mut(&mut self) -> &mut Hit {
        &mut self.exchange.hit
    }

    /// Once it is done: the bodies under the reticle, the body that an order was accepted for, or
    /// the body that a hit was delivered to.
    pub fn bodies(&self) -> &[TargetId] {
        &self.bodies
    }

    /// Once it is done: whether a press or a move that was asked for did anything.
    pub fn is_accepted(&self) -> bool {
        self.is_accepted
    }
}

impl World {
    /// Runs a job until its next request, or with `None` until it is done.
    pub fn resume(
        &mut self,
        job: &mut Job,
        level: &mut dyn Level,
        tuning: &Tuning,
    ) -> Option<Request> {
        let context = &mut Context { level, tuning, exchange: &mut job.exchange };
        let none = |()| Vec::new();
        let outcome = match &mut job.task {
            Task::Step(step) => step.resume(self, context).map(none),
            Task::Playback(playback) => {
                let outcome = playback.resume(self, context).map(none);
                job.is_accepted = playback.is_accepted;
                outcome
            }
            Task::Cycling(cycling) => cycling.resume(self, context).map(none),
            Task::Reticle(aim) => aim.bodies(self, context),
            Task::AttackOrder(order) => order.resume(self, context).map(Vec::from_iter),
            Task::Delivery(delivery) => delivery.resume(self, context).map(Vec::from_iter),
            Task::HealthReport(report) => report.resume(self, context).map(none),
            Task::Done => Ok(std::mem::take(&mut job.bodies)),
        };
        job.exchange.reply = Reply::None;
        let ended = outcome.map(|bodies| (job.task, job.bodies) = (Task::Done, bodies));
        ended.and_then(|()| self.report_reached(&mut job.exchange.reached)).err()
    }

    /// Runs a whole job with no engine, and returns what happened.
    pub fn finish(
        &mut self,
        mut job: Job,
        level: &mut dyn Level,
        tuning: &Tuning,
    ) -> Vec<(Handle, Event)> {
        let requests = std::iter::from_fn(|| self.resume(&mut job, level, tuning));
        let events = requests.filter_map(|request| match request {
            Request::Event(handle, event) => Some((handle, event)),
            _ => None,
        });
        events.collect()
    }
}
