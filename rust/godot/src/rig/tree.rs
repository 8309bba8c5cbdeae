//! Playing attacks on a user's own AnimationTree, through its states and OneShot nodes.

use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::classes::animation_node_state_machine_transition::AdvanceMode;
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendTree, AnimationNodeOneShot,
    AnimationNodeStateMachine, AnimationNodeStateMachinePlayback, AnimationNodeTimeScale,
    AnimationTree,
};
use godot::prelude::*;

use crate::engine::{NodeRef, elements, number, text};
use crate::tuning;

/// Far deeper than any real graph, in case one holds itself.
const DEEPEST: usize = 16;

/// A state that must be current, in the machine whose parameters start with `prefix`.
#[derive(Clone)]
struct Turning {
    machine: Gd<AnimationNodeStateMachine>,
    prefix: String,
    state: StringName,
}

/// A state or OneShot node that can play a role.
#[derive(Clone)]
pub struct Slot {
    pub name: StringName,
    tree: NodeRef<AnimationTree>,
    /// From the root down. A state's own turning is the last.
    way: Vec<Turning>,
    /// The `request` parameter of a OneShot.
    request: Option<String>,
    timing: Timing,
}

#[derive(Clone, Default)]
struct Timing {
    clip: String,
    length: Option<f64>,
    /// The `scale` parameters of the TimeScale nodes on the way to the clip.
    scales: Vec<String>,
}

fn slots_of(tree: NodeRef<AnimationTree>) -> Vec<Slot> {
    let mut slots = Vec::new();
    if let Some(root) = tree.get().and_then(|tree| tree.get_tree_root()) {
        collect(tree, root.upcast(), "parameters/", &[], &mut slots);
    }
    slots
}

pub fn names(tree: NodeRef<AnimationTree>) -> Vec<String> {
    slots_of(tree).iter().map(|slot| slot.name.to_string()).collect()
}

/// The slot with one of those names or, given none, the one that suits the role.
pub fn find(
    tree: NodeRef<AnimationTree>,
    role: &str,
    names: &[String],
) -> Result<Option<Slot>, String> {
    let mut slots = slots_of(tree);
    if !names.is_empty() {
        let found =
            names.iter().find_map(|name| slots.iter().find(|slot| slot.name == name.as_str()));
        let missing = || {
            format!(
                "\"{}\" is no state or OneShot node of the AnimationTree",
                names.join("\" or \"")
            )
        };
        return found.cloned().map(Some).ok_or_else(missing);
    }
    let label = |slot: &Slot| {
        Some(slot.name.to_string())
            .filter(|name| tuning().rig_names.is_telling(name) || name == role)
    };
    let labels: Vec<String> =
        slots.iter().map(|slot| label(slot).unwrap_or_else(|| slot.timing.clip.clone())).collect();
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    Ok(tuning().rig_names.guess_clip(role, &labels).map(|index| slots.swap_remove(index)))
}

fn collect(
    tree: NodeRef<AnimationTree>,
    node: Gd<AnimationNode>,
    prefix: &str,
    way: &[Turning],
    slots: &mut Vec<Slot>,
) {
    if prefix.matches('/').count() > DEEPEST {
        return;
    }
    if let Ok(machine) = node.clone().try_cast::<AnimationNodeStateMachine>() {
        for state in machine.get_node_list().iter_shared() {
            let Some(node) = machine.get_node(&state) else { continue };
            let inner = format!("{prefix}{state}/");
            let turning = Turning {
                machine: machine.clone(),
                prefix: prefix.to_owned(),
                state: state.clone(),
            };
            let way = [way, &[turning]].concat();
            let timing = timing_of(tree, &node, &inner);
            if timing.length.is_some() {
                slots.push(Slot { name: state, tree, way: way.clone(), request: None, timing });
            }
            collect(tree, node, &inner, &way, slots);
        }
    } else if let Ok(graph) = node.try_cast::<AnimationNodeBlendTree>() {
        for name in graph.get_node_list().iter_shared() {
            let Some(node) = graph.get_node(&name) else { continue };
            if node.is_dynamic_class_of::<AnimationNodeOneShot>() {
                let timing = timing_through(tree, &graph, prefix, (name.to_string(), 1));
                let request = Some(format!("{prefix}{name}/request"));
                slots.push(Slot { name: name.clone(), tree, way: way.to_vec(), request, timing });
            }
            collect(tree, node, &format!("{prefix}{name}/"), way, slots);
        }
    }
}

fn timing_of(tree: NodeRef<AnimationTree>, node: &Gd<AnimationNode>, prefix: &str) -> Timing {
    if let Ok(leaf) = node.clone().try_cast::<AnimationNodeAnimation>() {
        let name = leaf.get_animation();
        let clip = tree
            .get()
            .filter(|tree| tree.has_animation(&name))
            .and_then(|tree| tree.get_animation(&name));
        let own_length = leaf.is_using_custom_timeline().then(|| leaf.get_timeline_length());
        let length = own_length.or(clip.map(|clip| clip.get_length().into()));
        return Timing { clip: name.to_string(), length, scales: Vec::new() };
    }
    match node.clone().try_cast::<AnimationNodeBlendTree>() {
        Ok(graph) if prefix.matches('/').count() <= DEEPEST => {
            timing_through(tree, &graph, prefix, ("output".into(), 0))
        }
        _ => Timing::default(),
    }
}

/// Follows a node's input upstream to the clip that feeds it.
fn timing_through(
    tree: NodeRef<AnimationTree>,
    graph: &AnimationNodeBlendTree,
    prefix: &str,
    mut input: (String, i64),
) -> Timing {
    let wires = elements(&graph.get("node_connections")).unwrap_or_default();
    let feeding = |(node, port): &(String, i64)| {
        let wire = wires
            .chunks_exact(3)
            .find(|wire| text(&wire[0]).as_ref() == Some(node) && wire[1] == port.to_variant());
        text(&wire?[2])
    };
    let mut scales = Vec::new();
    for _ in 0..DEEPEST {
        let Some((node, name)) =
            feeding(&input).and_then(|name| Some((graph.get_node(&name)?, name)))
        else {
            break;
        };
        let timing = timing_of(tree, &node, &format!("{prefix}{name}/"));
        if timing.length.is_some() {
            return Timing { scales: [scales, timing.scales].concat(), ..timing };
        }
        if node.is_dynamic_class_of::<AnimationNodeTimeScale>() {
            scales.push(format!("{prefix}{name}/scale"));
        }
        input = (name, 0);
    }
    Timing::default()
}

impl Slot {
    /// How long its clip takes at the present time scales.
    pub fn seconds(&self) -> Option<f64> {
        let tree = self.tree.get()?;
        let speed: f64 =
            self.timing.scales.iter().filter_map(|scale| number(&tree.get(scale))).product();
        Some(self.timing.length? / speed.abs())
    }

    /// Returns the state that it came from, if it is a state.
    pub fn enter(&self) -> Option<StringName> {
        let mut came_from = None;
        for (depth, turning) in self.way.iter().enumerate() {
            let mut playback = self.playback(turning)?;
            let current = playback.get_current_node();
            let is_the_slot = self.request.is_none() && depth + 1 == self.way.len();
            if is_the_slot || current != turning.state {
                turning.go(&mut playback, &turning.state);
            }
            came_from = is_the_slot.then_some(current);
        }
        if let Some(request) = &self.request {
            self.tree.get()?.set(request, &OneShotRequest::FIRE.to_variant());
        }
        came_from
    }

    /// Hands the tree back to the game, if the graph has not done so itself.
    pub fn leave(&self, came_from: Option<&StringName>) -> Option<()> {
        if let Some(request) = &self.request {
            self.tree.get()?.set(request, &OneShotRequest::FADE_OUT.to_variant());
            return Some(());
        }
        let turning = self.way.last()?;
        let mut playback = self
            .playback(turning)
            .filter(|playback| playback.get_current_node() == turning.state)?;
        let machine = &turning.machine;
        let exits = (0..machine.get_transition_count())
            .filter(|&index| machine.get_transition_from(index) == turning.state);
        let automatic: Vec<_> = exits
            .filter_map(|index| {
                Some((machine.get_transition(index)?, machine.get_transition_to(index)))
            })
            .filter(|(exit, _)| exit.get_advance_mode() == AdvanceMode::AUTO)
            .collect();
        let certain = automatic.iter().find(|(exit, _)| {
            exit.get_advance_condition().is_empty() && exit.get_advance_expression().is_empty()
        });
        let way_back = came_from.filter(|state| automatic.is_empty() && machine.has_node(*state));
        turning.go(&mut playback, certain.map(|(_, state)| state).or(way_back)?);
        Some(())
    }

    fn playback(&self, turning: &Turning) -> Option<Gd<AnimationNodeStateMachinePlayback>> {
        self.tree.get()?.get(&format!("{}playback", turning.prefix)).try_to().ok()
    }
}

impl Turning {
    /// At once, so that the clip keeps time with the swing; with the graph's own fade if it has one.
    fn go(&self, playback: &mut AnimationNodeStateMachinePlayback, state: &StringName) {
        let current = playback.get_current_node();
        if playback.is_playing()
            && current != *state
            && self.machine.has_transition(&current, state)
        {
            playback.travel(state);
            playback.next();
        } else {
            playback.start(state);
        }
    }
}
