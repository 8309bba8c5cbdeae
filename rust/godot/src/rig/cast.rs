//! Finding the model, and the player or tree that animates it.

use super::Inner;
use godot::classes::node::InternalMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree, Skeleton3D};
use godot::prelude::*;

use super::{TandemRig, sources};
use crate::engine::{Grace, NodeRef, Pause, Stamp, body_of, descendants, find_part, in_game, text};
use crate::tuning;

#[derive(Clone, Copy)]
pub enum Mixer {
    Player(NodeRef<AnimationPlayer>),
    Tree(NodeRef<AnimationTree>),
}

#[derive(Default)]
pub struct Cast {
    mixer: NodeRef<AnimationMixer>,
    model: NodeRef<Node3D>,
    pause: Pause,
    /// Of the last time that it was found intact.
    checked: Stamp,
    pub grace: Grace,
    pub was_ever_found: bool,
    /// The player whose `animation_finished` is connected.
    heard: NodeRef<AnimationMixer>,
    own_player: NodeRef<AnimationPlayer>,
}

impl Cast {
    pub fn forget(&mut self) {
        (self.mixer, self.model, self.pause, self.checked) = Default::default();
    }
}

impl NodeRef<TandemRig> {
    /// The node that faces forward, if there is a rig and it has a model.
    pub fn model(self) -> Option<NodeRef<Node3D>> {
        self.mixer(false);
        self.with(|this| {
            [this.model, this.cast.model].into_iter().find(|model| model.get().is_some())
        })?
    }

    /// With `must_look`, a missing one is looked for now, rather than only now and then.
    pub(super) fn mixer(self, must_look: bool) -> Option<Mixer> {
        let known = self.with(|this| this.cast.checked.is_current().then_some(this.cast.mixer))?;
        let id = known.or_else(|| self.check_cast(must_look))?.id()?;
        let (player, tree) = (NodeRef::from_id(id), NodeRef::from_id(id));
        player
            .get()
            .map(|_| Mixer::Player(player))
            .or_else(|| tree.get().map(|_| Mixer::Tree(tree)))
    }

    fn check_cast(self, must_look: bool) -> Option<NodeRef<AnimationMixer>> {
        let body = body_of(&self.get()?.upcast::<Node>())?;
        let needs_recast = self.with(|this| {
            let is_intact = this.is_cast_intact(&body);
            if is_intact {
                this.cast.checked = Stamp::of(&body);
            }
            !is_intact && (this.cast.pause.is_over() || must_look)
        })?;
        if needs_recast {
            self.recast(&body);
        }
        self.with(|this| this.cast.mixer)
    }

    fn recast(self, body: &Gd<Node3D>) -> Option<()> {
        let scope = self.with(|this| this.model.get())?.unwrap_or_else(|| body.clone());
        let found = self.with(|this| this.choose_mixer(body, &scope))?;
        let mixer = found.or_else(|| Some(self.own_player(&scope)?.upcast()));
        let animated = mixer
            .as_ref()
            .and_then(|mixer| mixer.try_get_node_as::<Node3D>(&mixer.get_root_node()));
        let body = NodeRef::to(body).get()?;
        let model = animated.filter(|root| *root != body).or_else(|| skinned_scene(&body));
        let model = model.filter(is_upright).unwrap_or(body);
        let unheard = self.with(|this| {
            (this.cast.mixer, this.cast.model) = (mixer.as_ref().into(), NodeRef::to(&model));
            this.cast.was_ever_found |= mixer.is_some();
            this.cues.clear();
            this.shown = None;
            std::mem::replace(&mut this.cast.heard, this.cast.mixer) != this.cast.mixer
        })?;
        let mut mixer = mixer.filter(|_| unheard && in_game())?;
        let source = mixer.instance_id();
        super::borrowed_clock::give_back(&mut mixer);
        NodeRef::<AnimationMixer>::from_id(source).get()?;
        let on_finish = Callable::from_linked_fn("clip_finished", &self.get()?, move |arguments| {
            let clip = arguments.first().and_then(|name| text(name)).unwrap_or_default();
            self.with(|this| this.clip_finished(source, &clip));
        });
        mixer.connect("animation_finished", &on_finish);
        Some(())
    }

    /// For a model that has a skeleton and no player, when the clips come from packs.
    fn own_player(self, scope: &Gd<Node3D>) -> Option<Gd<AnimationPlayer>> {
        self.with(|this| this.has_packs() && in_game()).filter(|&needed| needed)?;
        let model = skinned_scene(scope)?;
        let mut player = self.with(|this| this.cast.own_player)?.get().or_else(|| {
            let player = AnimationPlayer::new_alloc();
            self.with(|this| this.cast.own_player = NodeRef::to(&player));
            self.get()?.add_child_ex(&player).internal(InternalMode::BACK).done();
            NodeRef::to(&player).get()
        })?;
        let path = player.get_path_to(&NodeRef::to(&model).get()?);
        player.set_root_node(&path);
        Some(player)
    }
}

impl Inner {
    /// Only what the user named may lie outside the character.
    fn is_cast_intact(&self, body: &Node) -> bool {
        let Some(mixer) = self.cast.mixer.get().filter(|_| self.cast.model.get().is_some()) else {
            return false;
        };
        [self.animation_player.id(), self.animation_tree.id()].contains(&self.cast.mixer.id())
            || body.is_ancestor_of(&mixer)
            || self.model.get().is_some_and(|model| model.is_ancestor_of(&mixer))
    }

    pub(super) fn choose_mixer(&self, body: &Node, scope: &Node) -> Option<Gd<AnimationMixer>> {
        let named = self
            .animation_tree
            .get()
            .map(Gd::upcast)
            .or(self.animation_player.get().map(Gd::upcast));
        let trees = descendants(body).filter_map(|node| node.try_cast::<AnimationTree>().ok());
        let mut running = trees.filter(|tree| tree.is_active() && tree.get_tree_root().is_some());
        named.or_else(|| running.next().map(Gd::upcast)).or_else(|| {
            // A character often has a second player, for hit flashes and the like.
            let players =
                descendants(scope).filter_map(|node| node.try_cast::<AnimationPlayer>().ok());
            let players = players.filter(|player| NodeRef::to(player) != self.cast.own_player);
            let best = players
                .map(|player| (roles_in(&player), player))
                .min_by_key(|(roles, _)| std::cmp::Reverse(*roles));
            let (roles, player) = best?;
            let in_model =
                || skinned_scene(scope).is_none_or(|model| model.is_ancestor_of(&player));
            (roles > 0 || !self.has_packs() || in_model()).then(|| player.upcast())
        })
    }
}

fn roles_in(player: &AnimationPlayer) -> usize {
    let clips = sources::of_model(player);
    let names: Vec<&str> = clips.iter().map(|clip| &*clip.label).collect();
    let roles = tuning().rig_names.roles().chain(["atk1"]);
    roles.filter(|role| tuning().rig_names.guess_clip(role, &names).is_some()).count()
}

/// The scene under `scope` that holds its skeleton.
pub(super) fn skinned_scene(scope: &Node) -> Option<Gd<Node3D>> {
    let skeleton = find_part::<Skeleton3D>(scope)?;
    let owner = skeleton.get_owner().filter(|owner| scope.is_ancestor_of(owner));
    owner.or_else(|| skeleton.get_parent())?.try_cast().ok()
}

/// Exporters often leave an armature lying on its back, and then its +Z says nothing of facing.
fn is_upright(node: &Gd<Node3D>) -> bool {
    let forward = node.get_basis().col_c();
    forward.y.abs() <= forward.x.hypot(forward.z)
}
