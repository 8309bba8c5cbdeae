//! Saving and restoring every fighter, health and projectile under one node.

use std::rc::Rc;

use godot::prelude::*;
use tandem_core::action::Handle;
use tandem_core::snapshot::{SavedFight, SnapshotError};

use super::directory::{Directory, Kind};
use super::registry::{directory, home_of};
use super::saving::{Paths, decoded, encoded};
use super::state::Space;
use crate::engine::{NodeRef, lineage, refuse_state, warn};

/// A warning lists no more missing nodes than this.
const MOST_LISTED: usize = 5;

/// `root` must be in the tree.
pub fn save_fight(root: &Gd<Node>) -> PackedByteArray {
    let directory = directory();
    let nodes = saved_nodes(root, &directory);
    let state_of = |node: &Gd<Node>| {
        let bytes =
            node.clone().try_call("save_state", &[]).ok()?.try_to::<PackedByteArray>().ok()?;
        Some((root.get_path_to(node).to_string(), node.get_class().to_string(), bytes.to_vec()))
    };
    let states = nodes.iter().filter_map(state_of).collect();
    let (space, paths) = (space_of(&nodes), Paths { from: root.clone(), directory: &directory });
    let describe = |id, side| {
        let group = space.group(side).map(|group| group.saved_name());
        (group.unwrap_or_default(), encoded(space.shot_arguments(id), root))
    };
    space.world.borrow().save_fight(states, &paths, describe).into()
}

/// Reports the cause, and gives `None`, if it refuses. Runs game code.
pub fn load_fight(root: NodeRef<Node>, bytes: &PackedByteArray) -> Option<()> {
    let refuse = |error: &SnapshotError| refuse_state(root, error);
    let fight = SavedFight::read(bytes.as_slice()).inspect_err(refuse).ok()?;
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for (path, class, state) in fight.nodes() {
        match root.get()?.get_node_or_null(path).filter(|node| node.get_class() == class.as_str()) {
            Some(node) => found.push((NodeRef::to(&node), PackedByteArray::from(&state[..]))),
            None => missing.push(path.as_str()),
        }
    }
    if !missing.is_empty() {
        let (count, listed) = (missing.len(), missing[..missing.len().min(MOST_LISTED)].join(", "));
        warn(
            root,
            &format!(
                "lacks {count} of the saved fight's nodes, such as {listed}. Add them before load_state."
            ),
        );
    }
    let mut is_whole = true;
    for (node, state) in found {
        let answer =
            node.get().and_then(|mut node| node.try_call("load_state", vslice![state]).ok());
        is_whole &= answer.is_none_or(|answer| answer.booleanize());
    }

    let (directory, from) = (directory(), root.in_tree()?);
    let nodes = saved_nodes(&from, &directory);
    let (space, paths) = (space_of(&nodes), Paths { from, directory: &directory });
    let side_named = |group: &str| space.side_saved_as(group);
    let strays = space.world.borrow_mut().load_strays(fight, &paths, side_named);
    space.show_shots();
    let anchor = NodeRef::from(nodes.first());
    for (id, arguments) in strays.inspect_err(refuse).ok()? {
        // With all of its nodes missing there is no fight for them to fly in.
        anchor.in_tree().map(|anchor| space.add_shot(id, anchor, decoded(arguments, root)));
    }
    is_whole.then_some(())
}

/// Healths come first, since their signals may make the game change a fighter.
fn saved_nodes(root: &Gd<Node>, directory: &Directory) -> Vec<Gd<Node>> {
    let below = root.find_children_ex("*").owned(false).done();
    let kind_of = |node: &Gd<Node>| directory.kind_of(node.instance_id());
    // A whole level may be saved just after it has been queued for deletion.
    let is_left_behind = |node: &Gd<Node>| {
        lineage(node.clone()).take_while(|it| it != root).any(|it| it.is_queued_for_deletion())
    };
    let all = std::iter::once(root.clone()).chain(below.iter_shared());
    let mut nodes: Vec<_> = all.filter(|it| kind_of(it).is_some() && !is_left_behind(it)).collect();
    nodes.sort_by_key(|node| kind_of(node) != Some(Kind::Health));
    nodes
}

/// The space of the first node, whose stray projectiles go with the fight.
fn space_of(nodes: &[Gd<Node>]) -> Rc<Space> {
    nodes.first().and_then(|node| home_of(Handle(node.instance_id().to_i64()))).unwrap_or_default()
}
