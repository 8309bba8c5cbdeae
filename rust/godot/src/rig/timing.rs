//! Keeping the clips in step with a fighter that is slowed, hastened or stopped.

use godot::classes::Engine;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as FrameKind;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use super::{TandemRig, own_time};
use crate::engine::NodeRef;

impl NodeRef<TandemRig> {
    /// Tells it that `own` of a fighter's seconds pass in `delta` of the world's. Where several
    /// fighters share the rig, one that `is_attacking` sets the pace.
    pub fn keep_time(self, own: f64, delta: f64, is_attacking: bool) {
        let is_new = self.with(|this| {
            let (is_new, own) = (this.own_time.is_none(), own * this.mixer_speed());
            (own != delta || !is_new).then(|| {
                this.own_time.get_or_insert_default().clock.report(own / delta, is_attacking);
                is_new
            })
        });
        if is_new.flatten() == Some(true) {
            self.defer(|rig| _ = rig.end_physics_frame());
        }
    }

    pub(super) fn end_drawn_frame(self) {
        if let Some(rig) = self.get() {
            self.run_mixer(FrameKind::IDLE, rig.get_process_delta_time());
        }
    }

    /// Must run after every fighter's step, and after the mixer's own.
    pub(super) fn end_physics_frame(self) -> Option<()> {
        let mixer = self.mixer(false).and_then(|_| self.with(|this| this.found.mixer));
        let mixer = mixer.filter(|&mixer| !own_time::runs_in(mixer, FrameKind::MANUAL));
        let (mixer, mut rig) = (mixer.unwrap_or_default(), self.get()?);
        let frame = Some(Engine::singleton().get_physics_frames());
        let delta = rig.get_physics_process_delta_time();
        let earlier = self.with(|this| {
            let time = this.own_time.as_mut().filter(|time| time.counted_frame != frame)?;
            time.counted_frame = frame;
            time.clock.end_physics_frame();
            let earlier = std::mem::replace(&mut time.mixer, mixer);
            if earlier != mixer && own_time::runs_in(mixer, FrameKind::PHYSICS) {
                time.clock.skip(delta);
            }
            Some(earlier)
        })??;
        rig.set_process_internal(true);
        if earlier == mixer {
            return self.run_mixer(FrameKind::PHYSICS, delta);
        }
        // A rig under the mixer would be disabled with it.
        if rig.get_process_mode() == ProcessMode::INHERIT
            && mixer.get().is_some_and(|mixer| mixer.is_ancestor_of(&rig))
        {
            rig.set_process_mode(ProcessMode::PAUSABLE);
        }
        own_time::restore_processing(earlier);
        own_time::disable_processing(mixer)
    }

    /// Advances the mixer if it runs in that kind of frame, and lets go once the clock is done.
    fn run_mixer(self, kind: FrameKind, delta: f64) -> Option<()> {
        let (mixer, seconds, finished) = self.with(|this| {
            let time = this.own_time.as_mut()?;
            let (mixer, is_due) = (time.mixer, own_time::runs_in(time.mixer, kind));
            let seconds = (is_due || mixer.id().is_none()).then(|| time.clock.advance(delta))?;
            Some((mixer, seconds, this.own_time.take_if(|time| time.clock.is_done())))
        })??;
        if finished.is_some() {
            drop(finished);
            self.get()?.set_process_internal(false);
        }
        own_time::advance(mixer, seconds)
    }
}
