//! Running a rig and its mixer only in the steps of a fighter that skips frames.

use godot::classes::AnimationMixer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as FrameKind;

use super::{TandemRig, own_time};
use crate::engine::NodeRef;
use crate::engine::schedule::{Stepped, set_stepped};

pub struct Skipping {
    /// The mixer whose processing is disabled.
    pub mixer: NodeRef<AnimationMixer>,
    /// The mixer's seconds to one of the world's.
    pub rate: f64,
}

impl Drop for Skipping {
    fn drop(&mut self) {
        own_time::restore_processing(self.mixer);
    }
}

impl NodeRef<TandemRig> {
    /// Catches up with a step in which `own` of a fighter's seconds pass in `delta` of the world's.
    pub fn step_with_fighter(self, own: f64, delta: f64) -> Option<()> {
        let (held, own) = self.with(|this| {
            let own = own * this.mixer_speed();
            let is_held =
                |it: &&mut Skipping| this.found.is_unmoved() && it.mixer == this.found.mixer;
            let held = this.skipping.as_mut().filter(is_held).map(|skipping| {
                skipping.rate = own / delta;
                skipping.mixer
            });
            (held, own)
        })?;
        if held.is_none() {
            self.begin_skipping(own / delta);
        }
        TandemRig::step(self, delta);
        own_time::advance(held?, own)
    }

    /// Has it run by itself again.
    pub fn stop_skipping(self) -> Option<()> {
        drop(self.with(|this| this.skipping.take())??);
        set_stepped(&self.get()?, true);
        Some(())
    }

    /// A mixer that the game advances is left to the game.
    fn begin_skipping(self, rate: f64) -> Option<()> {
        self.stop_skipping();
        let mixer = self.mixer(false).and_then(|_| self.with(|this| this.found.mixer));
        let mixer = mixer.filter(|&mixer| !own_time::runs_in(mixer, FrameKind::MANUAL));
        drop(self.with(|this| this.own_time.take()));
        let (mixer, mut rig) = (mixer.unwrap_or_default(), self.get()?);
        rig.set_process_internal(false);
        set_stepped(&rig, false);
        self.with(|this| this.skipping = Some(Skipping { mixer, rate }));
        own_time::disable_processing(mixer)
    }
}
