//! Putting the clip of a swing where its clock is, after that has jumped.

use super::TandemRig;
use super::acting::SwingClip;
use super::cues::{ClipCue, Cue};
use crate::engine::NodeRef;

/// In the clip's seconds. A clip on drawn frames and a clock on physics frames differ by less.
const UNSEEN_LAG: f64 = 0.05;

impl NodeRef<TandemRig> {
    /// For a restored state. A tree cannot be sought, so there the clip starts over.
    pub fn resume_swing(self, step: u32, fraction: f64) {
        self.start_swing(step);
        self.seek_swing(fraction, 0.0);
    }

    /// For a game that has advanced several times in one frame.
    pub fn catch_up(self, fraction: f64) {
        self.seek_swing(fraction, UNSEEN_LAG);
    }

    fn seek_swing(self, fraction: f64, tolerated_lag: f64) -> Option<()> {
        let SwingClip::Known { cue: Cue::Clip(clip), .. } =
            self.with(|this| this.swing.clone())??
        else {
            return None;
        };
        let ClipCue { player, name, section: (start, end), .. } = clip;
        let mut player = player.get()?;
        let is_current = name == player.get_current_animation().to_string().as_str();
        let due = start + (end - start) * fraction;
        if is_current && player.get_current_animation_position() < due - tolerated_lag {
            player.seek(due);
        }
        Some(())
    }
}
