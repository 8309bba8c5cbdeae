//! Reading a game's AnimationTree for the core, and passing on the core's requests.

use std::rc::Rc;

use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::animation_node_state_machine_transition::{AdvanceMode, SwitchMode};
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendTree as BlendTree,
    AnimationNodeStateMachine as Machine, AnimationNodeStateMachinePlayback as Playback,
    AnimationTree,
};
use godot::prelude::*;
use tandem_core::animation_tree::{
    BlendKind, Command, GraphNode, MachineId, Transition, Tree, TreeClip, TreeDriver, TreeRequest,
};

use super::TandemRig;
use crate::engine::{Listener, NodeRef, elements, number, text};
use crate::tuning;

/// Far deeper than any real graph, in case one contains itself.
const MAX_DEPTH: usize = 16;

/// The core's driver, with the tree that it drives.
#[derive(Default)]
pub struct DrivenTree {
    tree: NodeRef<AnimationTree>,
    driver: TreeDriver,
    next_run: Option<Listener>,
}

impl NodeRef<TandemRig> {
    /// Sends the tree whatever is due, after noting the new request if there is one.
    pub(super) fn drive_tree(self, request: Option<(NodeRef<AnimationTree>, TreeRequest)>) {
        // It is taken out meanwhile, since a script on the tree may answer for its parameters.
        let mut driven = self.with(|this| std::mem::take(&mut this.driven)).unwrap_or_default();
        let (tree, request) = request.unzip();
        if let Some(tree) = tree.filter(|&tree| tree != driven.tree) {
            driven = DrivenTree { tree, ..Default::default() };
        }
        let has_run = driven.next_run.take().is_some_and(|run| run.has_heard());
        driven.driver.update(&driven.tree, has_run, request);
        driven.next_run =
            driven.tree.get().filter(|_| driven.driver.awaits_run()).map(|mut tree| {
                Listener::new(&mut tree, "mixer_applied", move |_| {
                    self.defer(|rig| rig.drive_tree(None));
                    true
                })
            });
        self.with(|this| this.driven = driven);
    }
}

impl NodeRef<AnimationTree> {
    pub(super) fn clips(self) -> Vec<Rc<TreeClip>> {
        let root = self.get().and_then(|tree| read(&tree, tree.get_tree_root()?.upcast(), 0));
        TreeClip::all(&root.unwrap_or(GraphNode::Other), &tuning().rig_names)
    }

    fn playback(self, name: &str) -> Option<Gd<Playback>> {
        self.get()?.get(name).try_to().ok()
    }
}

impl Tree for NodeRef<AnimationTree> {
    fn transitions(&self, id: MachineId) -> Vec<Transition> {
        let Some(machine) = machine(id) else { return Vec::new() };
        let read = |index| {
            let it = machine.get_transition(index)?;
            (it.get_advance_mode() != AdvanceMode::DISABLED).then(|| Transition {
                from: machine.get_transition_from(index).to_string(),
                to: machine.get_transition_to(index).to_string(),
                is_automatic: it.get_advance_mode() == AdvanceMode::AUTO
                    && it.get_advance_condition().is_empty()
                    && it.get_advance_expression().is_empty(),
                waits_for_end: it.get_switch_mode() == SwitchMode::AT_END,
                restarts: it.is_reset() && it.get_switch_mode() != SwitchMode::SYNC,
            })
        };
        (0..machine.get_transition_count()).filter_map(read).collect()
    }

    fn has_state(&self, id: MachineId, state: &str) -> bool {
        machine(id).is_some_and(|machine| machine.has_node(state))
    }

    fn current(&self, playback: &str) -> Option<String> {
        Some(self.playback(playback).filter(|it| it.is_playing())?.get_current_node().to_string())
    }

    fn is_travelling(&self, playback: &str) -> bool {
        self.playback(playback).is_some_and(|it| !it.get_travel_path().is_empty())
    }

    fn number(&self, parameter: &str) -> Option<f64> {
        let value = self.get()?.get(parameter);
        value.try_to::<bool>().ok().map(f64::from).or_else(|| number(&value))
    }

    fn send(&self, parameter: &str, command: Command) {
        let set = |value: Variant| self.get().map(|mut tree| tree.set(parameter, &value));
        match command {
            Command::Start(state) => self.playback(parameter).map(|mut it| it.start(state)),
            Command::Travel(state) => self.playback(parameter).map(|mut it| it.travel(state)),
            Command::Next => self.playback(parameter).map(|mut it| it.next()),
            Command::Select(input) => set(input.to_variant()),
            Command::Fire => set(OneShotRequest::FIRE.to_variant()),
            Command::FadeOut => set(OneShotRequest::FADE_OUT.to_variant()),
        };
    }
}

fn machine(id: MachineId) -> Option<Gd<Machine>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id)?).ok()
}

fn read(tree: &AnimationTree, node: Gd<AnimationNode>, depth: usize) -> Option<GraphNode> {
    (depth < MAX_DEPTH).then_some(())?;
    if let Ok(machine) = node.clone().try_cast::<Machine>() {
        let state = |name: StringName| {
            Some((name.to_string(), read(tree, machine.get_node(&name)?, depth + 1)?))
        };
        return Some(GraphNode::Machine {
            id: machine.instance_id().to_i64(),
            is_grouped: machine.get_state_machine_type() == StateMachineType::GROUPED,
            states: machine.get_node_list().iter_shared().filter_map(state).collect(),
        });
    }
    if let Ok(graph) = node.clone().try_cast::<BlendTree>() {
        return read_input(tree, &graph, ("output", 0), depth);
    }
    // The clips of a blend space, such as one swing in each direction, are timed by its first.
    if node.has_method("get_blend_point_count") {
        let mut space = node;
        space.call("get_blend_point_count", &[]).booleanize().then_some(())?;
        let first = space.call("get_blend_point_node", vslice![0]).try_to().ok()?;
        return read(tree, first, depth + 1).filter(|it| matches!(it, GraphNode::Animation { .. }));
    }
    let leaf = node.try_cast::<AnimationNodeAnimation>().ok()?;
    let name = leaf.get_animation();
    let length = if leaf.is_using_custom_timeline() {
        leaf.get_timeline_length()
    } else {
        tree.has_animation(&name).then(|| tree.get_animation(&name))??.get_length().into()
    };
    Some(GraphNode::Animation { name: name.to_string(), length })
}

/// What is wired to one input of a blend tree's node.
fn read_input(
    tree: &AnimationTree,
    graph: &BlendTree,
    (to, port): (&str, i32),
    depth: usize,
) -> Option<GraphNode> {
    let wires = elements(&graph.get("node_connections"))?;
    let wire = (wires.chunks_exact(3))
        .find(|wire| text(&wire[0]).as_deref() == Some(to) && wire[1] == port.to_variant())?;
    let name = text(&wire[2])?;
    let node = graph.get_node(&name)?;
    if node.get_input_count() == 0 {
        return Some(GraphNode::Source { name, node: Box::new(read(tree, node, depth + 1)?) });
    }
    let inputs = (0..node.get_input_count()).map(|port| {
        let source = read_input(tree, graph, (&name, port), depth);
        (node.get_input_name(port).to_string(), source.unwrap_or(GraphNode::Other))
    });
    let kind = match &*node.get_class().to_string() {
        "AnimationNodeOneShot" => BlendKind::OneShot,
        "AnimationNodeTimeScale" => BlendKind::TimeScale,
        "AnimationNodeTransition" => BlendKind::Transition,
        _ => BlendKind::Other,
    };
    Some(GraphNode::Blend { inputs: inputs.collect(), name, kind })
}
