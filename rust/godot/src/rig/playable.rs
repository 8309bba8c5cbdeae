//! What plays a role: a clip on an AnimationPlayer, or a part of an AnimationTree.

use std::rc::Rc;

use godot::classes::animation::LoopMode;
use godot::classes::{Animation, AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use tandem_core::animation_tree::TreeClip;

use super::sampling::Sampler;
use crate::engine::{Listener, NodeRef, text};
use crate::tuning;

#[derive(Clone)]
pub enum Playable {
    Player(PlayerClip),
    Tree(NodeRef<AnimationTree>, Rc<TreeClip>),
}

#[derive(Clone)]
pub struct PlayerClip {
    pub player: NodeRef<AnimationPlayer>,
    pub name: String,
    /// From and to, in the clip's own seconds.
    pub section: (f64, f64),
    pub speed: f64,
}

impl Playable {
    pub fn name(&self) -> &str {
        match self {
            Self::Player(clip) => &clip.name,
            Self::Tree(_, clip) => &clip.name,
        }
    }

    /// How long it takes at its present speed.
    pub fn seconds(&self) -> Option<f64> {
        match self {
            Self::Player(PlayerClip { player, section: (start, end), speed, .. }) => {
                Some((end - start) / (speed * f64::from(player.get()?.get_speed_scale())).abs())
            }
            Self::Tree(tree, clip) => tree.get().and(clip.seconds(tree)),
        }
    }

    /// `None` if the model has no skeleton, or if a tree's node plays no single clip.
    pub fn sampler(&self) -> Option<Sampler> {
        let (mixer, animation) = self.animation()?;
        let section = match self {
            Self::Player(clip) => clip.section,
            Self::Tree(..) => (0.0, animation.get_length().into()),
        };
        Sampler::new(animation, section, mixer.get_node_or_null(&mixer.get_root_node())?)
    }

    pub fn loops(&self) -> bool {
        self.animation().is_none_or(|(_, animation)| animation.get_loop_mode() != LoopMode::NONE)
    }

    fn animation(&self) -> Option<(Gd<AnimationMixer>, Gd<Animation>)> {
        let (mixer, name): (Gd<AnimationMixer>, &str) = match self {
            Self::Player(clip) => (clip.player.get()?.upcast(), &clip.name),
            Self::Tree(tree, clip) => (tree.get()?.upcast(), clip.animation()?),
        };
        let animation = mixer.has_animation(name).then(|| mixer.get_animation(name))??;
        Some((mixer, animation))
    }

    /// Hears when this very clip finishes. A tree does not report that reliably.
    pub fn listen_for_end(&self) -> Option<Listener> {
        let Self::Player(PlayerClip { player, name, .. }) = self.clone() else {
            return None;
        };
        Some(Listener::new(&mut player.get()?, "animation_finished", move |arguments| {
            arguments.first().and_then(|clip| text(clip)).as_ref() == Some(&name)
        }))
    }
}

impl PlayerClip {
    /// What the game has just started, unless that is locomotion or the tail of the last swing.
    pub fn started_on(player: NodeRef<AnimationPlayer>) -> Option<Self> {
        let live = player.get().filter(|live| live.is_playing())?;
        let name = live.get_current_animation().to_string();
        let section = (live.get_section_start_time(), live.get_section_end_time());
        let is_new = live.get_current_animation_position() < section.0.midpoint(section.1);
        let speed = f64::from(live.get_playing_speed() / live.get_speed_scale());
        (is_new && speed.is_normal() && tuning().rig_names.guess_gait(&name).is_none())
            .then_some(Self { player, name, section, speed })
    }

    pub fn is_playing(&self) -> bool {
        self.player.get().is_some_and(|player| player.get_current_animation() == &*self.name)
    }

    /// Without `restart`, a clip that is already playing goes on from where it is.
    pub fn play(&self, fade: f64, restart: bool) -> Option<()> {
        let mut player = self.player.get()?;
        let is_replay = player.get_assigned_animation() == &*self.name;
        let call = player.play_section_ex().name(&self.name).custom_blend(fade);
        let (start, end) = self.section;
        call.start_time(start).end_time(end).custom_speed(self.speed as f32).done();
        self.player.get().filter(|_| is_replay && restart).map(|mut player| player.seek(start))
    }

    /// Seeks forward to that fraction, if it is more than `tolerance` of its seconds behind.
    pub fn catch_up(&self, fraction: f64, tolerance: f64) -> Option<()> {
        let mut player = self.player.get().filter(|_| self.is_playing())?;
        let due = self.section.0 + (self.section.1 - self.section.0) * fraction;
        (player.get_current_animation_position() < due - tolerance).then(|| player.seek(due))
    }
}
