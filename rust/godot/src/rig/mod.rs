//! Mapping roles to a model's clips.

mod acting;
mod borrowed_clock;
mod cast;
mod clip;
mod cues;
#[cfg(feature = "editor")]
mod inspecting;
mod installing;
mod prepare;
mod rewinding;
mod settings;
mod sources;
mod tree;

mod inner;

use self::inner::Inner;
use crate::engine::{Field, Shared, borrowed, node_over};
use godot::classes::notify::NodeNotification;
use godot::classes::{AnimationPlayer, AnimationTree};
use godot::prelude::*;
use tandem_core::companion::Gait;

use crate::engine::{LooseArray, LooseDictionary, NodeRef, in_game, schedule};

/// Plays a character's clips by role: `wait`, `walk`, `run`, `atk1`, `atk2` and so on.
///
/// Put it on the character, beside the model. It finds the AnimationPlayer, guesses each role from
/// the clips' names, and is found by the character's `TandemCombo3D` or `TandemCompanion3D`.
/// On an AnimationTree it plays only the attacks, through the states or OneShot nodes named for them.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TandemRig {
    /// Corrects the guesses. Each key is a role. Each value is a clip's name, an Array of names to try,
    /// a model file, AnimationLibrary or Animation (or its path), or a `TandemClip` for speed and trim.
    #[export]
    #[var(set)]
    clips: Field<Inner, LooseDictionary>,
    /// Model files, AnimationLibraries or Animations (or their paths) to take clips from, ahead of the model's own.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = "24/17:PackedScene,AnimationLibrary,Animation")]
    packs: Field<Inner, LooseArray>,
    /// A pack that comes before the others for every role but `walk` and `run`.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "PackedScene,AnimationLibrary,Animation")]
    weapon_pack: Field<Inner, Option<Gd<Resource>>>,
    /// If true, clips whose hips travel over the ground play on the spot.
    #[export]
    strip_hip_travel: Field<Inner, bool>,
    /// How long one clip takes to blend into the next.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    cross_fade: Field<Inner, f64>,
    /// What it plays: one of the `PLAYS_` constants.
    #[export(enum = (Everything, Attacks, Nothing))]
    plays: Field<Inner, i64>,
    /// The node that faces forward. Unset, the scene that the clips animate.
    #[export_group(name = "Nodes")]
    #[export]
    #[var(set)]
    model: Field<Inner, NodeRef<Node3D>>,
    /// Unset, the character's player with the most roles. For packs it makes its own if need be.
    #[export]
    #[var(set)]
    animation_player: Field<Inner, NodeRef<AnimationPlayer>>,
    /// Unset, the character's first active tree, if `animation_player` is unset too.
    #[export]
    #[var(set)]
    animation_tree: Field<Inner, NodeRef<AnimationTree>>,
    inner: Shared<Inner>,
    base: Base<Node>,
}

borrowed!(TandemRig, Inner);

#[godot_api]
impl INode for TandemRig {
    fn init(base: Base<Node>) -> Self {
        node_over!(base, Inner::new(base.to_init_gd()); clips, packs, weapon_pack, strip_hip_travel, cross_fade, plays, model, animation_player, animation_tree; )
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.base_mut().set_physics_process_internal(in_game()),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                schedule::book::<Self>(&self.inner.borrow().own)
            }
            NodeNotification::EXIT_TREE => {
                let clock = self.inner.borrow_mut().borrowed_clock.take();
                // Giving it back notifies the mixer's children, and this may be one.
                let _reentrant = self.base_mut();
                drop(clock);
            }
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemRig {
    /// Attacks, and wait, walk or run to suit the character's speed.
    #[constant]
    const PLAYS_EVERYTHING: i64 = 0;
    /// Attacks; the game plays its own locomotion.
    #[constant]
    const PLAYS_ATTACKS: i64 = 1;
    /// The game plays its own attack clips too, and a swing lasts as long as the one that it starts.
    #[constant]
    const PLAYS_NOTHING: i64 = 2;

    /// It began to play a role.
    #[signal]
    fn role_started(role: GString);

    /// Plays a role such as `hurt` or `die` once, over locomotion. With `hold`, the last pose stays
    /// until `release`. False if there is no clip for it.
    #[func(gd_self)]
    fn play(this: Gd<Self>, role: String, #[opt(default = false)] hold: bool) -> bool {
        NodeRef::to(&this).play_role(&role, hold)
    }

    /// Ends what `play` began, and goes back to locomotion.
    #[func(gd_self)]
    fn release(this: Gd<Self>) {
        NodeRef::to(&this).release();
    }

    /// The role that it is playing, or empty.
    #[func]
    fn get_role(&self) -> GString {
        let this = &*self.inner.borrow();
        let role = this.action.as_ref().map(|action| &*action.role).or(this.shown.map(Gait::role));
        role.unwrap_or_default().into()
    }

    /// The name, on the AnimationPlayer, of the clip that plays a role; on a tree, of its node. Empty for none.
    #[func(gd_self)]
    fn get_clip_name(this: Gd<Self>, role: String) -> StringName {
        NodeRef::to(&this).cue(&role).map(|cue| cue.name()).unwrap_or_default()
    }

    #[func]
    fn set_clips(&mut self, clips: LooseDictionary) {
        let this = &mut *self.inner.borrow_mut();
        this.clips = clips;
        this.shown = None;
    }

    #[func]
    fn set_packs(&mut self, packs: LooseArray) {
        let this = &mut *self.inner.borrow_mut();
        this.packs = packs;
        this.shown = None;
    }

    #[func]
    fn set_weapon_pack(&mut self, weapon_pack: Option<Gd<Resource>>) {
        let this = &mut *self.inner.borrow_mut();
        this.weapon_pack = weapon_pack;
        this.shown = None;
    }

    #[func]
    fn set_model(&mut self, model: Variant) {
        let this = &mut *self.inner.borrow_mut();
        this.model.assign("model", &model);
        this.cast.forget();
    }

    #[func]
    fn set_animation_player(&mut self, animation_player: Variant) {
        let this = &mut *self.inner.borrow_mut();
        this.animation_player.assign("animation_player", &animation_player);
        this.cast.forget();
    }

    #[func]
    fn set_animation_tree(&mut self, animation_tree: Variant) {
        let this = &mut *self.inner.borrow_mut();
        this.animation_tree.assign("animation_tree", &animation_tree);
        this.cast.forget();
    }
}
