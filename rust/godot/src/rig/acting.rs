//! What the rig plays from moment to moment: an action if there is one, else a gait.

use super::Inner;
use godot::classes::{AnimationPlayer, Engine};
use godot::prelude::*;
use tandem_core::companion::Gait;
use tandem_core::melee::ClipReport;
use tandem_core::{Vec3, attack_role, planar_distance};

use super::TandemRig;
use super::cast::Mixer;
use super::cues::{ClipCue, Cue};
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, body_of, to_core};
use crate::tuning;

const NO_MODEL: &str = "finds no AnimationPlayer or AnimationTree, so nothing is animated. Put an animated model beside it, or set its animation_player.";

#[derive(Clone, Copy, PartialEq)]
enum Lasts {
    ThroughTheAttack,
    Once,
    UntilReleased,
}

/// A role that plays in place of locomotion.
pub struct Action {
    pub role: String,
    cue: Cue,
    lasts: Lasts,
    /// The tree's state before the first of a run of actions.
    came_from: Option<StringName>,
}

/// The clip that times the swing in flight.
#[derive(Clone)]
pub enum SwingClip {
    Known {
        cue: Cue,
        ended: bool,
    },
    /// The game has yet to start its own clip.
    Awaited(NodeRef<AnimationPlayer>),
}

/// Measures a body's speed over whole drawn frames, since a game may move it in either kind of frame.
#[derive(Default)]
pub struct Pace {
    last: Option<(Vec3, u64)>,
    elapsed: f64,
}

impl Pace {
    /// Seconds and metres since the last measure.
    fn measure(&mut self, delta: f64, position: Vec3) -> Option<(f64, f64)> {
        let frame = Engine::singleton().get_process_frames();
        self.elapsed += delta;
        if self.last.is_some_and(|(_, measured_in)| measured_in == frame) {
            return None;
        }
        let elapsed = std::mem::take(&mut self.elapsed);
        let (from, _) = self.last.replace((position, frame))?;
        Some((elapsed, planar_distance(from, position)))
    }
}

impl Inner {
    pub(super) fn clip_finished(&mut self, player: InstanceId, name: &str) {
        if let Some(SwingClip::Known { cue: Cue::Clip(clip), ended }) = &mut self.swing {
            *ended |= clip.player.id() == Some(player) && clip.name == name;
        }
    }

    fn choose_gait(&mut self, delta: f64) -> Option<()> {
        let body = body_of(&self.own).filter(|body| body.is_inside_tree())?;
        let (locomotion, pace) = self.own_locomotion.as_mut()?;
        let (seconds, metres) = pace.measure(delta, to_core(body.get_global_position()))?;
        let rate = self.borrowed_clock.as_ref().map_or(1.0, |clock| clock.rate);
        self.gait = locomotion.update(seconds * rate, true, metres, &tuning().companion.locomotion);
        Some(())
    }
}

impl Stepped for TandemRig {
    fn step(this: NodeRef<Self>, delta: f64) {
        this.return_unused_clock();
        this.with(|this| this.choose_gait(delta));
        this.refresh();
        if this.with(|this| this.cast.grace.runs_out(delta)) == Some(true) {
            this.insist_on_model();
        }
    }
}

impl NodeRef<TandemRig> {
    /// From a companion, which chooses its own gait.
    pub fn show_gait(self, gait: Gait) {
        self.with(|this| (this.gait, this.own_locomotion) = (gait, None));
        self.refresh();
    }

    pub fn wind_up(self) {
        self.with(|this| this.swing = None);
        if self.plays_attacks() && self.act("windup", Lasts::ThroughTheAttack).is_none() {
            self.end_attack();
        }
    }

    pub fn start_swing(self, step: u32) {
        let role = attack_role(step);
        let known = |cue| SwingClip::Known { cue, ended: false };
        let swing = match self.mixer(true) {
            None => return self.insist_on_model(),
            Some(Mixer::Player(player)) if !self.plays_attacks() => {
                Some(SwingClip::Awaited(player))
            }
            Some(_) if !self.plays_attacks() => self.cue(&role).map(known),
            Some(_) => self.act(&role, Lasts::ThroughTheAttack).map(known),
        };
        if swing.is_none() {
            let seconds = tuning().melee.fallback_swing_time;
            self.lacks(&role, &format!(", so that swing lasts {seconds} s"));
            self.end_attack();
        }
        self.with(|this| this.swing = swing);
    }

    pub fn end_attack(self) {
        self.with(|this| this.swing = None);
        self.end_action(|lasts| lasts == Lasts::ThroughTheAttack);
    }

    /// The clip ends in real time, so its end is no input for a fighter that is advanced by hand.
    pub fn clip_report(self, heeds_end: bool) -> Option<ClipReport> {
        let (cue, ended) = match self.with(|this| this.swing.clone())?? {
            SwingClip::Known { cue, ended } => (cue, ended),
            SwingClip::Awaited(player) => {
                let cue = Cue::Clip(games_own_clip(player)?);
                self.with(|this| {
                    this.swing = Some(SwingClip::Known { cue: cue.clone(), ended: false })
                });
                (cue, false)
            }
        };
        let seconds = match cue {
            Cue::Slot(slot) => slot.seconds()?,
            Cue::Clip(ClipCue { player, section, speed, .. }) => {
                (section.1 - section.0) / (speed * f64::from(player.get()?.get_speed_scale())).abs()
            }
        };
        Some(ClipReport { seconds, ended: ended && heeds_end })
    }

    /// The gait that the model is really showing, whoever told it to.
    pub fn shown_gait(self) -> Option<Gait> {
        let Mixer::Player(player) = self.mixer(false)? else {
            return None;
        };
        let playing = player.get()?.get_current_animation().to_string();
        let cued = self.with(|this| {
            let plays = |gait: &Gait| matches!(this.cues.get(gait.role()), Some(Some(cue)) if cue.name() == playing.as_str());
            Gait::ALL.into_iter().find(plays)
        })?;
        cued.or_else(|| guessed_gait(&playing))
    }

    pub fn has_clip(self, role: &str) -> bool {
        self.cue(role).is_some()
    }

    pub fn play_role(self, role: &str, hold: bool) -> bool {
        let played =
            self.act(role, if hold { Lasts::UntilReleased } else { Lasts::Once }).is_some();
        if !played {
            self.lacks(role, "");
        }
        played
    }

    pub fn release(self) {
        self.end_action(|lasts| lasts != Lasts::ThroughTheAttack);
    }

    fn plays_attacks(self) -> bool {
        self.with(|this| this.plays != TandemRig::PLAYS_NOTHING) == Some(true)
    }

    fn act(self, role: &str, lasts: Lasts) -> Option<Cue> {
        let cue = self.cue(role)?;
        let entered_from = match &cue {
            Cue::Slot(slot) => slot.enter(),
            Cue::Clip(_) => None,
        };
        self.with(|this| {
            let earlier =
                this.action.take().filter(|action| action.lasts == Lasts::ThroughTheAttack);
            let came_from = earlier.and_then(|action| action.came_from).or(entered_from);
            this.action =
                Some(Action { role: role.to_owned(), cue: cue.clone(), lasts, came_from });
            this.shown = None;
        });
        self.begin(role, &cue, true);
        Some(cue)
    }

    fn end_action(self, which: impl Fn(Lasts) -> bool) {
        let ended = self.with(|this| this.action.take_if(|action| which(action.lasts))).flatten();
        if let Some(Action { cue: Cue::Slot(slot), came_from, .. }) = ended {
            slot.leave(came_from.as_ref());
        }
        self.refresh();
    }

    /// Lets a finished action go, and plays the gait if nothing else is playing.
    fn refresh(self) -> Option<()> {
        let mixer = self.mixer(false)?;
        let gait = self.with(|this| {
            this.action.take_if(|action| action.lasts == Lasts::Once && !is_running(&action.cue));
            let wanted = this.action.is_none() && this.plays == TandemRig::PLAYS_EVERYTHING;
            (wanted && this.shown != Some(this.gait)).then_some(this.gait)
        })??;
        if let Mixer::Player(_) = mixer {
            let stand_ins: &[Gait] = match gait {
                Gait::Wait => &[Gait::Wait],
                Gait::Walk => &[Gait::Walk, Gait::Run],
                Gait::Run => &[Gait::Run, Gait::Walk],
            };
            let cue = stand_ins.iter().find_map(|gait| self.cue(gait.role())).or_else(|| {
                self.lacks(gait.role(), "");
                self.cue(Gait::Wait.role())
            });
            self.with(|this| this.shown = Some(gait));
            match (cue, mixer) {
                (Some(cue), _) => self.begin(gait.role(), &cue, false),
                // Else the last gait would run on the spot.
                (None, Mixer::Player(player)) if self.shown_gait().is_some() => {
                    player.get()?.stop()
                }
                (None, _) => {}
            }
        }
        Some(())
    }

    fn begin(self, role: &str, cue: &Cue, from_the_start: bool) {
        if let Cue::Clip(ClipCue { player, name, section: (start, end), speed }) = cue
            && let Some((mut live, fade)) =
                player.get().zip(self.with(|this| this.cross_fade.max(0.0)))
        {
            let is_replay = *name == live.get_assigned_animation().to_string().as_str();
            let section = live.play_section_ex().name(name).start_time(*start).end_time(*end);
            section.custom_blend(fade).custom_speed(*speed as f32).done();
            if let Some(mut live) = player.get().filter(|_| is_replay && from_the_start) {
                live.seek(*start);
            }
        }
        self.emit("role_started", &[role.to_variant()]);
    }

    fn lacks(self, role: &str, consequence: &str) {
        if self.mixer(false).is_some() {
            self.warn_of(
                role,
                &format!(
                    "has no clip for the role \"{role}\"{consequence}. Name one in the rig's clips."
                ),
            );
        }
    }

    fn insist_on_model(self) {
        if self.mixer(true).is_none() && self.with(|this| this.cast.was_ever_found) == Some(false) {
            self.warn_of(NO_MODEL, NO_MODEL);
        }
    }
}

fn is_running(cue: &Cue) -> bool {
    match cue {
        Cue::Clip(clip) => clip
            .player
            .get()
            .is_some_and(|player| player.get_current_animation() == GString::from(&clip.name)),
        Cue::Slot(_) => false,
    }
}

fn guessed_gait(clip: &str) -> Option<Gait> {
    let names = &tuning().rig_names;
    let is_attack = names.is_attack(clip);
    Gait::ALL
        .into_iter()
        .find(|gait| !is_attack && names.guess_clip(gait.role(), &[clip]).is_some())
}

/// What the player has just started, unless that is locomotion or the tail of the last swing.
fn games_own_clip(player: NodeRef<AnimationPlayer>) -> Option<ClipCue> {
    let live = player.get().filter(|live| live.is_playing())?;
    let name = live.get_current_animation();
    let section = (live.get_section_start_time(), live.get_section_end_time());
    let is_young = live.get_current_animation_position() < section.0.midpoint(section.1);
    let speed = f64::from(live.get_playing_speed() / live.get_speed_scale());
    let is_attack = is_young && speed.is_normal() && guessed_gait(&name.to_string()).is_none();
    is_attack.then(|| ClipCue { player, name: StringName::from(&name), section, speed })
}
