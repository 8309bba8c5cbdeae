//! A whole fight as bytes.

use godot::init::is_main_thread;
use godot::prelude::*;

use crate::engine::NodeRef;
use crate::space::{load_fight, save_fight};

/// Saves and restores a whole fight in one call.
///
/// That is every combo, companion, enemy, threat and health under a node, with their projectiles,
/// and the positions of the companions and enemies. Your own characters' positions are yours to save.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct TandemFight;

#[godot_api]
impl TandemFight {
    /// The state of all that is under `root`, which must be in the tree.
    #[func]
    fn save_state(root: Variant) -> PackedByteArray {
        in_tree(&root, "save_state").map(|root| save_fight(&root)).unwrap_or_default()
    }

    /// Takes back what `save_state` gave. Nodes are found by their paths from `root`: one that is
    /// missing gives a warning, and one that was not saved is left alone. Bad data is refused with an
    /// error and false.
    #[func]
    fn load_state(root: Variant, bytes: PackedByteArray) -> bool {
        let root = in_tree(&root, "load_state").map(|root| NodeRef::to(&root));
        root.and_then(|root| load_fight(root, &bytes)).is_some()
    }
}

fn in_tree(root: &Variant, method: &str) -> Option<Gd<Node>> {
    let root = root.try_to::<Gd<Node>>().ok().filter(|it| is_main_thread() && it.is_inside_tree());
    if root.is_none() {
        godot_error!(
            "Tandem: TandemFight.{method} needs a node that is in the tree, and the main thread."
        );
    }
    root
}
