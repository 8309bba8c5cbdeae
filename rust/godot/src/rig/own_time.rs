//! Running a mixer on a fighter's own time.
//!
//! `speed_scale` is the game's, a tree has none, and a change of callback mode restarts a tree. So
//! the mixer's processing is disabled and the rig advances it. That happens once in each frame of
//! the mixer's own kind, because a game reads root motion once in each.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as FrameKind;
use godot::classes::node::ProcessMode;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;
use tandem_core::ClipClock;

use crate::engine::NodeRef;

/// The mixer's own process mode is kept as metadata, so that a duplicate made meanwhile has it too.
const OWN_MODE: &str = "_tandem_process_mode";

#[derive(Default)]
pub struct OwnTime {
    pub clock: ClipClock,
    /// The mixer whose processing is disabled.
    pub mixer: NodeRef<AnimationMixer>,
    /// The last physics frame that the clock has counted.
    pub counted_frame: Option<u64>,
}

impl Drop for OwnTime {
    fn drop(&mut self) {
        restore_processing(self.mixer);
    }
}

pub fn disable_processing(mixer: NodeRef<AnimationMixer>) -> Option<()> {
    let mut mixer = mixer.get().filter(|mixer| !mixer.has_meta(OWN_MODE))?;
    let own_mode = mixer.get_process_mode();
    mixer.set_meta(OWN_MODE, &own_mode.to_variant());
    mixer.set_process_mode(ProcessMode::DISABLED);
    Some(())
}

pub fn restore_processing(mixer: NodeRef<AnimationMixer>) -> Option<()> {
    let mut mixer = mixer.get().filter(|mixer| mixer.has_meta(OWN_MODE))?;
    let own_mode = mixer.get_meta(OWN_MODE).try_to().unwrap_or(ProcessMode::INHERIT);
    mixer.remove_meta(OWN_MODE);
    mixer.set_process_mode(own_mode);
    Some(())
}

pub fn runs_in(mixer: NodeRef<AnimationMixer>, kind: FrameKind) -> bool {
    mixer.get().is_some_and(|mixer| mixer.get_callback_mode_process() == kind)
}

pub fn advance(mixer: NodeRef<AnimationMixer>, seconds: f64) -> Option<()> {
    let mut mixer = mixer.in_tree().filter(|mixer| mixer.is_active())?;
    let player = mixer.clone().try_cast::<AnimationPlayer>().ok();
    player.is_none_or(|player| player.is_playing()).then(|| mixer.advance(seconds))
}
