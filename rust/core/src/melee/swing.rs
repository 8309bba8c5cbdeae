//! The one swing clock. It counts in fractions of the clip, so a change of speed keeps them in step.

use std::sync::Arc;

use super::{MeleeRules, Move, Strike, Weapon};
use crate::TargetId;
use crate::snapshot::require;
use crate::time::reached;

/// What the clip of the swing in flight is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipReport {
    /// How long the whole clip takes at its present speed; infinite while it is frozen.
    pub seconds: f64,
    /// Whether this very clip has reported its end.
    pub ended: bool,
}

/// Whether the frame from `prev` to `elapsed` holds the damaging moment of a clip of that `length`.
pub fn crossed_damaging_frac(prev: f64, elapsed: f64, length: f64, frac: f64) -> bool {
    let moment = frac * length;
    length > 0.0 && prev < moment && moment <= elapsed
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SwingEvent {
    Strike(Strike),
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Swing {
    pub(crate) weapon: Arc<Weapon>,
    pub(crate) step: u32,
    pub(crate) strong: bool,
    pub(crate) fraction: f64,
    /// The fraction at which it last looked for targets.
    pub(crate) scanned_at: Option<f64>,
    pub(crate) struck: Vec<TargetId>,
}

impl Swing {
    pub(crate) fn new(weapon: Arc<Weapon>, step: u32, strong: bool) -> Self {
        Self { weapon, step, strong, fraction: 0.0, scanned_at: None, struck: Vec::new() }
    }

    pub(crate) fn weapon(&self) -> &Weapon {
        &self.weapon
    }

    pub(crate) fn action(&self) -> &Move {
        self.weapon.move_at(self.step)
    }

    pub(crate) fn fraction(&self) -> f64 {
        self.fraction
    }

    pub(crate) fn is_past_damaging_frame(&self) -> bool {
        self.scanned_at.is_some()
    }

    /// Nobody chose a hit time that comes from a clip, so the cancel point waits for that hit.
    pub(crate) fn cancel_point(&self) -> f64 {
        let awaits_hit = self.action().needs_hit_time() && !self.is_past_damaging_frame();
        if awaits_hit { 1.0 } else { self.action().values.cancel_at }
    }

    pub(crate) fn note_struck(&mut self, body: TargetId) {
        self.struck.push(body);
    }

    pub(crate) fn struck_mut(&mut self) -> &mut [TargetId] {
        &mut self.struck
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        require((0.0..=1.0).contains(&self.fraction), "a swing is outside its clip")
    }

    pub(crate) fn advance(&mut self, delta: f64, clip: Option<ClipReport>, rules: &MeleeRules) {
        let fraction = self.fraction + delta / self.length(clip, rules);
        let ended = clip.is_some_and(|clip| clip.ended) || reached(fraction, 1.0);
        self.fraction = if ended { 1.0 } else { fraction };
    }

    /// The seconds until it next hits, lunges, dodges or ends. It is 0 before its clip has begun.
    pub(crate) fn idle_time(
        &self,
        (clip, clip_hit_time): (Option<ClipReport>, Option<f64>),
        rules: &MeleeRules,
    ) -> f64 {
        let (action, now) = (self.action(), self.fraction);
        let windows = action.hit_windows(clip_hit_time).chain(action.other_windows());
        let starts = windows.filter(|&(_, end)| !reached(now, end)).map(|(start, _)| start);
        let next = starts.fold(1.0, f64::min);
        let is_idle = now > 0.0 && next > now && !action.is_invulnerable_at(now);
        if is_idle { (next - now) * self.length(clip, rules) } else { 0.0 }
    }

    fn length(&self, clip: Option<ClipReport>, rules: &MeleeRules) -> f64 {
        let seconds = clip.map(|clip| clip.seconds).filter(|&seconds| seconds > 0.0);
        seconds.unwrap_or(self.action().duration(rules))
    }

    /// For each hit of its move, a strike in each frame that overlaps the hit's window, and at least
    /// one. Then the end. `clip_hit_time` is when its clip's blade lands, if that is known.
    pub(crate) fn next_event(&mut self, clip_hit_time: Option<f64>) -> Option<SwingEvent> {
        let Some((is_first, end, scanned_at)) = self.due_scan(clip_hit_time) else {
            return (self.fraction >= 1.0).then_some(SwingEvent::End);
        };
        if is_first {
            self.struck.clear();
        }
        self.scanned_at = Some(scanned_at);
        Some(SwingEvent::Strike(Strike {
            is_first,
            is_last: reached(self.fraction, end),
            already_struck: self.struck.clone(),
            ..Strike::new(self.weapon.clone(), self.step, self.strong)
        }))
    }

    /// Whether the scan that is due is the first of its hit, where that hit's window ends, and how
    /// far the scan gets. It stops short of the next hit, so that a long frame skips none.
    fn due_scan(&self, clip_hit_time: Option<f64>) -> Option<(bool, f64, f64)> {
        let (action, now) = (self.action(), self.fraction);
        let has_begun = |time| {
            // A time that the clip gives may change, and must not then hit a second time.
            self.scanned_at.is_some_and(|last| reached(last, time) || action.needs_hit_time())
        };
        let mut windows = action.hit_windows(clip_hit_time).peekable();
        let open = std::iter::from_fn(|| windows.next_if(|&(time, _)| has_begun(time))).last();
        let has_room = self.struck.len() < action.values.max_targets as usize && !action.is_shot();
        let open = open
            .zip(self.scanned_at)
            .filter(|&((_, end), last)| last < now && !reached(last, end) && has_room);
        let is_due = |&(time, _): &(f64, f64)| now > 0.0 && reached(now, time);
        let (_, end) = open.map(|(window, _)| window).or_else(|| windows.next_if(is_due))?;
        Some((open.is_none(), end, if windows.next_if(is_due).is_some() { end } else { now }))
    }
}
