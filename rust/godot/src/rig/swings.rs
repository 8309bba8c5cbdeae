//! Playing a fighter's attacks, and telling it how long their clips last.

use tandem_core::melee::ClipReport;
use tandem_core::{attack_clip, attack_role};

use super::TandemRig;
use super::action::{SwingClip, Until};
use super::mixer::Mixer;
use super::playable::{Playable, PlayerClip};
use crate::engine::NodeRef;
use crate::tuning;

/// In the clip's seconds. A clip on drawn frames and a clock on physics frames differ by less.
const TOLERATED_LAG: f64 = 0.05;
const WIND_UP_ROLE: &str = "windup";

impl NodeRef<TandemRig> {
    pub fn wind_up(self) {
        self.with(|this| this.swing = None);
        if self.plays_attacks() {
            match self.clip_for(WIND_UP_ROLE) {
                Some(clip) => _ = self.start_action(WIND_UP_ROLE, &clip, Until::AttackEnds),
                None => self.end_attack(),
            }
        }
    }

    pub fn start_swing(self, step: u32) {
        let (role, plays_attacks) = (attack_role(step), self.plays_attacks());
        let clip = match self.mixer(true) {
            None => return self.warn_if_no_model(),
            Some(Mixer::Player(player)) if !plays_attacks => {
                self.with(|this| this.swing = Some(SwingClip::Awaited(player)));
                return;
            }
            Some(_) => attack_clip(step, |role| self.clip_for(role)),
        };
        let Some(clip) = clip else {
            let seconds = tuning().melee.fallback_swing_time;
            self.warn_of_missing(&role, &format!(", so that swing lasts {seconds} s"));
            return self.end_attack();
        };
        self.with(|this| this.swing = Some(SwingClip::of(clip.clone())));
        if plays_attacks {
            self.start_action(&role, &clip, Until::AttackEnds);
        }
    }

    pub fn end_attack(self) {
        self.with(|this| this.swing = None);
        self.end_action(|until| until == Until::AttackEnds);
    }

    /// For a loaded state, so it emits nothing. A tree cannot seek, so there the clip starts over.
    pub fn resume_swing(self, step: u32, fraction: f64) {
        self.silently(|rig| rig.start_swing(step));
        self.seek_swing(fraction, 0.0);
    }

    /// For a game that advances its fighter by hand, perhaps several times in one frame.
    pub fn catch_up(self, fraction: f64) {
        self.drive_tree(None);
        self.seek_swing(fraction, TOLERATED_LAG);
    }

    /// The clip ends in real time, so a fighter that is advanced by hand does not heed its end.
    pub fn clip_report(self, heeds_end: bool) -> Option<ClipReport> {
        let (clip, has_ended) = self.swing_clip()?;
        Some(ClipReport { seconds: clip.seconds()?, ended: has_ended && heeds_end })
    }

    /// The swing's clip, and whether it has ended.
    fn swing_clip(self) -> Option<(Playable, bool)> {
        self.with(|this| {
            if let Some(SwingClip::Awaited(player)) = this.swing {
                this.swing = Some(SwingClip::of(Playable::Player(PlayerClip::started_on(player)?)));
            }
            let Some(SwingClip::Known { clip, end }) = &this.swing else {
                return None;
            };
            Some((clip.clone(), end.as_ref().is_some_and(|end| end.has_heard())))
        })?
    }

    fn seek_swing(self, fraction: f64, tolerance: f64) {
        if let Some((Playable::Player(clip), _)) = self.swing_clip() {
            clip.catch_up(fraction, tolerance);
        }
    }

    fn plays_attacks(self) -> bool {
        self.with(|this| this.plays != TandemRig::PLAYS_NOTHING) == Some(true)
    }
}
