//! Crossing navigation links: jumps and ladders.

use glam::Vec3;

use crate::action::{Event, Link};
use crate::{Tuning, planar_distance};

/// Nearer than this to its start, a companion is at a link.
const AT_LINK: f64 = 0.3;
/// Within this it is there too if it gets no nearer: it has cut the corner, or a mate is in the way.
const BESIDE_LINK: f64 = 1.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Links {
    /// The link at which its route ends.
    pub(crate) ahead: Option<Link>,
    pub(crate) crossing: Option<Crossing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub(crate) link: Link,
    /// Where its feet left the ground. A navigation mesh floats above that.
    pub(crate) start: Vec3,
    /// From 0 to 1.
    pub(crate) progress: f64,
}

impl Links {
    /// Starts to cross the link ahead, if a walk from `from` to `to` has brought it there.
    pub(super) fn enter(&mut self, from: Vec3, to: Vec3, tuning: &Tuning) -> Option<Event> {
        let link = self.ahead.take_if(|link| {
            let [before, now] = [from, to].map(|at| planar_distance(at, link.from));
            (now <= AT_LINK.max(planar_distance(from, to))
                || (before <= BESIDE_LINK && now >= before))
                && f64::from((to.y - link.from.y).abs()) <= tuning.companion.paths.height_slack
        })?;
        self.crossing = Some(Crossing { link, start: to, progress: 0.0 });
        Some(Event::LinkEntered(link))
    }

    /// Goes on across the link that it is on, and gives where that takes it.
    pub(super) fn cross(&mut self, delta: f64, tuning: &Tuning) -> Option<Vec3> {
        let Crossing { link, start, progress } = self.crossing.as_mut()?;
        let end = link.to.with_y(link.to.y - link.from.y + start.y);
        let length = f64::from(start.distance(end)).max(f64::EPSILON);
        *progress = (*progress + tuning.world.link_speed * delta / length).min(1.0);
        let arc = tuning.world.link_arc * planar_distance(*start, end);
        let height = arc * 4.0 * *progress * (1.0 - *progress);
        Some(start.lerp(end, *progress as f32) + Vec3::Y * height as f32)
    }

    pub(super) fn is_across(&self) -> bool {
        self.crossing.is_some_and(|crossing| crossing.progress >= 1.0)
    }

    pub(super) fn stop(&mut self) -> Option<Event> {
        self.ahead = None;
        self.crossing.take().map(|crossing| Event::LinkExited(crossing.link))
    }
}
