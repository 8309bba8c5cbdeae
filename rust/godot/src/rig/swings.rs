//! Playing a fighter's attacks, and telling it how long their clips last.

use godot::classes::AnimationTree;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as FrameKind;
use tandem_core::attack_role;
use tandem_core::melee::{ClipReport, Move};

use super::TandemRig;
use super::action::{SwingClip, Until};
use super::mixer::Mixer;
use super::playable::{Playable, PlayerClip};
use crate::engine::NodeRef;
use crate::tuning;

/// In the clip's seconds. A clip on drawn frames and a clock on physics frames differ by less.
const TOLERATED_LAG: f64 = 0.05;
const WIND_UP_ROLE: &str = "windup";

impl TandemRig {
    /// How much faster than its fighter the mixer runs, for the swing that it shows.
    pub(super) fn mixer_speed(&self) -> f64 {
        let is_shown = self.action.as_ref().is_none_or(|action| action.until == Until::AttackEnds);
        match self.swing {
            Some(SwingClip::Known { mixer_speed, .. }) if is_shown => mixer_speed,
            _ => 1.0,
        }
    }
}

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

    pub fn start_swing(self, step: u32, action: &Move) {
        let plays_attacks = self.plays_attacks();
        let found = match self.mixer(true) {
            None => return self.warn_if_no_model(),
            Some(Mixer::Player(player)) if !plays_attacks => {
                self.with(|this| this.swing = Some(SwingClip::Awaited(player)));
                return;
            }
            Some(_) => action.find_clip(step, |role| self.clip_for(role)),
        };
        let Some((role, mut clip)) = found else {
            let consequence =
                format!(", so that swing lasts {} s", action.duration(&tuning().melee));
            match action.clip() {
                "" if !action.hits() => {}
                "" => self.warn_of_missing(&attack_role(step), &consequence),
                name => self.warn_of_missing(name, &consequence),
            }
            return self.end_attack();
        };
        if !action.clip().is_empty() && role != action.clip() {
            self.warn_of_missing(action.clip(), &format!(", so it plays \"{role}\""));
        }
        let speed = action.speed();
        let mut mixer_speed = 1.0;
        match &mut clip {
            Playable::Player(clip) => clip.speed *= speed,
            // A tree that the game advances keeps the game's pace.
            Playable::Tree(tree, _) if is_manual(*tree) => {}
            Playable::Tree(..) => mixer_speed = speed,
        }
        self.with(|this| this.swing = Some(SwingClip::of(clip.clone(), mixer_speed)));
        if plays_attacks {
            self.start_action(&role, &clip, Until::AttackEnds);
        }
    }

    /// The fraction of the swing in flight at which its blade passes in front. `None` if it has no
    /// clip, or the model has no skeleton or no hand that moves. It is cheap to ask in every frame.
    pub fn hit_fraction(self) -> Option<f64> {
        self.swing_clip()?;
        self.with(|this| {
            let Some(SwingClip::Known { clip, hit_fraction, .. }) = &this.swing else {
                return None;
            };
            *hit_fraction.get_or_init(|| clip.sampler()?.hit_fraction())
        })?
    }

    pub fn end_attack(self) {
        self.with(|this| this.swing = None);
        self.end_action(|until| until == Until::AttackEnds);
    }

    /// For a loaded state, so it emits nothing. A tree cannot seek, so there the clip starts over.
    pub fn resume_swing(self, step: u32, action: &Move, fraction: f64) {
        self.silently(|rig| rig.start_swing(step, action));
        self.seek_swing(fraction, 0.0);
    }

    /// For a game that advances its fighter by hand, perhaps several times in one frame.
    pub fn catch_up(self, fraction: f64) {
        self.drive_tree(None);
        self.seek_swing(fraction, TOLERATED_LAG);
    }

    /// The clip ends in real time, so a fighter that is advanced by hand does not heed its end.
    pub fn clip_report(self, heeds_end: bool) -> Option<ClipReport> {
        let (clip, mixer_speed, has_ended) = self.swing_clip()?;
        Some(ClipReport { seconds: clip.seconds()? / mixer_speed, ended: has_ended && heeds_end })
    }

    /// The swing's clip, the mixer's speed for it, and whether it has ended.
    fn swing_clip(self) -> Option<(Playable, f64, bool)> {
        self.with(|this| {
            if let Some(SwingClip::Awaited(player)) = this.swing {
                this.swing =
                    Some(SwingClip::of(Playable::Player(PlayerClip::started_on(player)?), 1.0));
            }
            let Some(SwingClip::Known { clip, end, mixer_speed, .. }) = &this.swing else {
                return None;
            };
            Some((clip.clone(), *mixer_speed, end.as_ref().is_some_and(|end| end.has_heard())))
        })?
    }

    fn seek_swing(self, fraction: f64, tolerance: f64) {
        if let Some((Playable::Player(clip), ..)) = self.swing_clip() {
            clip.catch_up(fraction, tolerance);
        }
    }

    fn plays_attacks(self) -> bool {
        self.with(|this| this.plays_attacks()) == Some(true)
    }
}

fn is_manual(tree: NodeRef<AnimationTree>) -> bool {
    tree.get().is_some_and(|tree| tree.get_callback_mode_process() == FrameKind::MANUAL)
}
