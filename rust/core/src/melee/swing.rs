//! The one swing clock. It counts in fractions of the clip, so a change of speed keeps them in step.

use std::sync::Arc;

use super::{MeleeRules, Strike, Weapon};
use crate::TargetId;
use crate::snapshot::require;
use crate::time::{SLACK, reached};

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

    pub(crate) fn fraction(&self) -> f64 {
        self.fraction
    }

    pub(crate) fn is_past_damaging_frame(&self) -> bool {
        self.scanned_at.is_some()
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
        let seconds = clip.map(|clip| clip.seconds).filter(|&seconds| seconds > 0.0);
        let fraction = self.fraction + delta / seconds.unwrap_or(rules.fallback_swing_time);
        let ended = clip.is_some_and(|clip| clip.ended) || reached(fraction, 1.0);
        self.fraction = if ended { 1.0 } else { fraction };
    }

    /// A strike for each frame that overlaps the hit window, and at least one; then the end.
    pub(crate) fn next_event(&mut self) -> Option<SwingEvent> {
        let figures = self.weapon.step(self.step);
        let scans = match self.scanned_at {
            None => crossed_damaging_frac(0.0, self.fraction + SLACK, 1.0, figures.damaging_frac),
            Some(last) => {
                last < self.fraction
                    && !reached(last, figures.damaging_end)
                    && self.struck.len() < figures.max_targets as usize
            }
        };
        if !scans {
            return (self.fraction >= 1.0).then_some(SwingEvent::End);
        }
        Some(SwingEvent::Strike(Strike {
            is_first: self.scanned_at.replace(self.fraction).is_none(),
            is_last: reached(self.fraction, figures.damaging_end),
            already_struck: self.struck.clone(),
            ..Strike::new(self.weapon.clone(), self.step, self.strong)
        }))
    }
}
