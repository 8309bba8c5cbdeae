//! Matching walk and run to the speed over the ground.

use std::rc::Rc;

use godot::classes::{CharacterBody3D, Skeleton3D};
use godot::prelude::*;
use tandem_core::clip_motion::{GroundSpeed, Stride};
use tandem_core::companion::Gait;
use tandem_core::gait_stand_ins;

use super::TandemRig;
use super::mixer::Mixer;
use super::playable::{Playable, PlayerClip};
use crate::engine::{NodeRef, body_of};

#[derive(Default)]
pub struct Striding {
    /// The walk's and the run's, once they have been looked for.
    pub clips: Option<[Option<GaitClip>; 2]>,
    /// Which of the two suits the speed.
    pub gait: Option<Gait>,
    /// In the player's seconds. A change of speed would cut the cross-fade short.
    pub fade_left: f64,
    speed: GroundSpeed,
}

#[derive(Clone)]
pub struct GaitClip {
    clip: PlayerClip,
    stride: Rc<Stride>,
    skeleton: NodeRef<Skeleton3D>,
}

impl GaitClip {
    /// How many metres one of the clip's units covers, at the player's `speed_scale`.
    fn scale(&self) -> Option<f64> {
        let size = self.skeleton.in_tree()?.get_global_basis().col_a().length();
        let scale = size * self.clip.player.get()?.get_speed_scale();
        (scale > 0.0).then_some(scale.into())
    }

    fn own_speed(&self) -> Option<f64> {
        Some(self.stride.speed() * self.scale()?)
    }
}

impl TandemRig {
    pub(super) fn is_matching(&self) -> bool {
        self.match_ground_speed && self.plays == Self::PLAYS_EVERYTHING
    }

    /// The playing speed at which that gait keeps up with the ground, if it is matched.
    pub(super) fn matched_rate(&self, gait: Gait) -> Option<f64> {
        let clip = self.gait_clip(gait)?;
        Some(clip.stride.mean_rate(self.striding.speed.get() / clip.scale()?))
    }

    fn gait_clip(&self, gait: Gait) -> Option<&GaitClip> {
        let [walk, run] = self.striding.clips.as_ref().filter(|_| self.is_matching())?;
        match gait {
            Gait::Wait => None,
            Gait::Walk => walk.as_ref(),
            Gait::Run => run.as_ref(),
        }
    }

    /// In metres to one of the fighter's own seconds.
    fn measured_speed(&self) -> Option<f64> {
        if let Some(meter) = &self.own_locomotion {
            return Some(meter.speed());
        }
        // A companion's velocity leaves out the motion of a floor that carries it.
        let velocity = body_of(&self.base())?.try_cast::<CharacterBody3D>().ok()?.get_velocity();
        Some(f64::from(velocity.x.hypot(velocity.z)) / self.time_rate())
    }
}

impl NodeRef<TandemRig> {
    /// Notes the body's speed, and chooses between walk and run.
    pub(super) fn measure_ground_speed(self, delta: f64) -> Option<()> {
        let Mixer::Player(_) = self.mixer(false)? else {
            return None;
        };
        if self.with(|this| this.striding.clips.is_none())? {
            let clips = [Gait::Walk, Gait::Run].map(|gait| self.find_gait_clip(gait));
            self.with(|this| this.striding.clips = Some(clips));
        }
        self.with(|this| {
            let speed = if this.gait == Gait::Wait { 0.0 } else { this.measured_speed()? };
            this.striding.speed.update(speed, delta);
            let own_speed = |gait| this.gait_clip(gait)?.own_speed();
            let (walk, run) = own_speed(Gait::Walk).zip(own_speed(Gait::Run))?;
            this.striding.gait = this.striding.speed.choose_gait(walk, run);
            Some(())
        })?
    }

    /// Sets the speed of the gait that is playing, for the coming frame.
    pub(super) fn keep_feet_planted(self, delta: f64) -> Option<()> {
        let clip = self.with(|this| {
            let gait = this.gait_clip(this.shown?)?.clone();
            let (player, (from, to)) = (gait.clip.player.get()?, gait.clip.section);
            let pace = this.time_rate() * f64::from(player.get_speed_scale());
            let is_fading = this.striding.fade_left > 0.0;
            this.striding.fade_left -= delta * pace;
            (!is_fading && gait.clip.is_playing()).then_some(())?;
            let fraction = (player.get_current_animation_position() - from) / (to - from);
            let frame = delta.max(player.get_process_delta_time()) * pace;
            let speed =
                gait.stride.rate(fraction, this.striding.speed.get() / gait.scale()?, frame);
            Some(PlayerClip { speed, ..gait.clip })
        })??;
        clip.play(0.0, false)
    }

    fn find_gait_clip(self, gait: Gait) -> Option<GaitClip> {
        let found = gait_stand_ins(gait).iter().find_map(|gait| self.clip_for(gait.role()))?;
        let measured =
            found.sampler().and_then(|it| Some((it.stride()?, NodeRef::to(&it.skeleton))));
        let (Playable::Player(clip), Some((stride, skeleton))) = (found, measured) else {
            let problem = format!(
                "cannot match \"{}\" to the ground speed, since no foot bone steps in its clip. Turn off match_ground_speed, or name another clip.",
                gait.role()
            );
            self.warn_once(&problem, &problem);
            return None;
        };
        Some(GaitClip { clip, stride, skeleton })
    }
}
