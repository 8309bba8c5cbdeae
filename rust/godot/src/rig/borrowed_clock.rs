//! Running the clips on a fighter's own time.
//!
//! `speed_scale` is the game's, and a tree has none; a change of callback mode restarts a tree. So
//! the mixer's processing is disabled, and it is advanced by the very time that the swing clock gets.

use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::node::ProcessMode;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use super::TandemRig;
use super::cast::Mixer;
use crate::engine::NodeRef;

/// Steps of the rig without a word from the fighter, after which the mixer runs by itself again.
const PATIENCE: u8 = 2;
/// Metadata on the mixer, so that a duplicate that is made meanwhile has it too.
const OWN_MODE: &str = "_tandem_process_mode";

pub struct BorrowedClock {
    mixer: NodeRef<AnimationMixer>,
    /// The fighter's seconds to one of the world's.
    pub rate: f64,
    unused_for: u8,
}

impl Drop for BorrowedClock {
    fn drop(&mut self) {
        if let Some(mut mixer) = self.mixer.get() {
            give_back(&mut mixer);
        }
    }
}

/// Lets the mixer run by itself again, if its clock was borrowed.
pub fn give_back(mixer: &mut Gd<AnimationMixer>) {
    if mixer.has_meta(OWN_MODE) {
        let own_mode = mixer.get_meta(OWN_MODE).try_to().unwrap_or(ProcessMode::INHERIT);
        mixer.remove_meta(OWN_MODE);
        mixer.set_process_mode(own_mode);
    }
}

impl NodeRef<TandemRig> {
    /// Tells it that `own` of the fighter's seconds pass in `delta` of the world's.
    pub fn keep_time(self, own: f64, delta: f64) -> Option<()> {
        let borrowed = self.with(|this| this.borrowed_clock.take())?;
        if own == delta {
            return None;
        }
        let mut mixer: Gd<AnimationMixer> = match self.mixer(false)? {
            Mixer::Player(player) => player.get()?.upcast(),
            Mixer::Tree(tree) => tree.get()?.upcast(),
        };
        if mixer.get_callback_mode_process() == AnimationCallbackModeProcess::MANUAL {
            return None;
        }
        let (lender, own_mode) = (NodeRef::to(&mixer), mixer.get_process_mode());
        let mut clock = borrowed.filter(|clock| clock.mixer == lender).unwrap_or_else(|| {
            mixer.set_meta(OWN_MODE, &own_mode.to_variant());
            mixer.set_process_mode(ProcessMode::DISABLED);
            BorrowedClock { mixer: lender, rate: 1.0, unused_for: 0 }
        });
        (clock.rate, clock.unused_for) = (own / delta, 0);
        drop(self.with(|this| this.borrowed_clock.replace(clock)));
        let mut mixer = lender.in_tree().filter(|mixer| mixer.is_active())?;
        let player = mixer.clone().try_cast::<AnimationPlayer>();
        if player.ok().is_none_or(|player| player.is_playing()) {
            mixer.advance(own);
        }
        Some(())
    }

    /// The fighter may have been freed, or paused, with the clock still borrowed.
    pub(super) fn return_unused_clock(self) {
        drop(self.with(|this| {
            this.borrowed_clock.take_if(|clock| {
                clock.unused_for += 1;
                clock.unused_for > PATIENCE
            })
        }));
    }
}
