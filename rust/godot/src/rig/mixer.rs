//! Finding a character's model, and the player or tree that animates it.

use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree, Skeleton3D};
use godot::prelude::*;

use super::listing;
use crate::engine::{Grace, InTree, NodeRef, RetryTimer, descendants, find_part};
use crate::tuning;

#[derive(Clone, Copy)]
pub enum Mixer {
    Player(NodeRef<AnimationPlayer>),
    Tree(NodeRef<AnimationTree>),
}

impl Mixer {
    pub fn of(mixer: NodeRef<AnimationMixer>) -> Option<Self> {
        let (player, tree) = (NodeRef::from_id(mixer.id()?), NodeRef::from_id(mixer.id()?));
        player.get().map(|_| Self::Player(player)).or_else(|| tree.get().map(|_| Self::Tree(tree)))
    }
}

/// The result of the last search.
#[derive(Default)]
pub struct FoundNodes {
    pub mixer: NodeRef<AnimationMixer>,
    pub model: NodeRef<Node3D>,
    pub retry: RetryTimer,
    /// Both nodes, since they were last seen to be in place.
    pub watched: Option<(InTree<AnimationMixer>, InTree<Node3D>)>,
    pub grace: Grace,
    pub was_ever_found: bool,
    /// The player that the rig has made for packs.
    pub own_player: NodeRef<AnimationPlayer>,
}

impl FoundNodes {
    pub fn forget(&mut self) {
        (self.mixer, self.model, self.retry, self.watched) = Default::default();
    }

    /// True if the nodes are certain to be where they were found, with no need to look.
    pub fn is_unmoved(&self) -> bool {
        self.watched
            .as_ref()
            .is_some_and(|(mixer, model)| mixer.unmoved().and(model.unmoved()).is_some())
    }
}

pub fn active_tree(body: &Node) -> Option<Gd<AnimationTree>> {
    let mut trees = descendants(body).filter_map(|node| node.try_cast::<AnimationTree>().ok());
    trees.find(|tree| tree.is_active() && tree.get_tree_root().is_some())
}

/// The player with the most roles, since a character often has another for hit flashes and the like.
pub fn best_player(
    scope: &Node,
    except: NodeRef<AnimationPlayer>,
    has_packs: bool,
) -> Option<Gd<AnimationPlayer>> {
    let (roles, player) = descendants(scope)
        .filter_map(|node| node.try_cast::<AnimationPlayer>().ok())
        .filter(|player| NodeRef::to(player) != except)
        .map(|player| (count_roles(&player), player))
        .min_by_key(|(roles, _)| std::cmp::Reverse(*roles))?;
    let is_in_model = || skinned_scene(scope).is_none_or(|model| model.is_ancestor_of(&player));
    (roles > 0 || !has_packs || is_in_model()).then_some(player)
}

fn count_roles(player: &AnimationPlayer) -> usize {
    let clips = listing::of_model(player);
    let names: Vec<&str> = clips.iter().map(|clip| &*clip.label).collect();
    let roles = tuning().rig_names.roles().chain(["atk1"]);
    roles.filter(|role| tuning().rig_names.guess_clip(role, &names).is_some()).count()
}

/// The node whose +Z is the character's forward.
pub fn model_of(body: Gd<Node3D>, mixer: Option<&Gd<AnimationMixer>>) -> Gd<Node3D> {
    let animated = mixer.and_then(|mixer| mixer.try_get_node_as::<Node3D>(&mixer.get_root_node()));
    let model = animated.filter(|root| *root != body).or_else(|| skinned_scene(&body));
    model.filter(is_upright).unwrap_or(body)
}

/// The scene under `scope` that holds its skeleton.
pub fn skinned_scene(scope: &Node) -> Option<Gd<Node3D>> {
    let skeleton = find_part::<Skeleton3D>(scope)?;
    let owner = skeleton.get_owner().filter(|owner| scope.is_ancestor_of(owner));
    owner.or_else(|| skeleton.get_parent())?.try_cast().ok()
}

/// Exporters often leave an armature lying on its back, and then its +Z says nothing of facing.
fn is_upright(node: &Gd<Node3D>) -> bool {
    let forward = node.get_basis().col_c();
    forward.y.abs() <= forward.x.hypot(forward.z)
}
