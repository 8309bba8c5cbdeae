//! Finding what an AnimationTree can play: its states, its OneShot nodes, and the inputs of a
//! Transition that feeds a OneShot.

use std::rc::Rc;

use super::machine::Machine;
use super::{MachineId, Tree};
use crate::RigNames;

/// A tree's graph, from its output inwards.
pub enum GraphNode {
    /// One clip.
    Animation { name: String, length: f64 },
    /// A state machine, with its states by name.
    Machine { id: MachineId, is_grouped: bool, states: Vec<(String, GraphNode)> },
    /// A node of a blend tree, with its inputs by name.
    Blend { name: String, kind: BlendKind, inputs: Vec<(String, GraphNode)> },
    /// A node of a blend tree that has no inputs, such as a clip or a state machine.
    Source { name: String, node: Box<GraphNode> },
    /// Anything whose length is unknown, such as an input with no wire.
    Other,
}

/// What a node of a blend tree does with its inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum BlendKind {
    OneShot,
    TimeScale,
    Transition,
    Other,
}

/// A part of the graph that can play a role.
pub struct TreeClip {
    pub name: String,
    /// What roles are guessed from.
    label: String,
    pub(super) route: Route,
    timing: Option<Timing>,
}

/// What must be set, from the tree's output inwards, for a part of the graph to be seen.
#[derive(Clone, Default)]
pub(super) struct Route {
    pub states: Vec<(Rc<Machine>, String)>,
    /// How many of the states come before any OneShot. The rest play only while it does.
    pub outer_states: usize,
    /// False if a OneShot comes after the last state, which then need not start over.
    pub ends_in_state: bool,
    /// How the parameters of each OneShot node begin.
    pub shots: Vec<String>,
    /// The `transition_request` parameters of Transition nodes, each with an input's name.
    pub inputs: Vec<(String, String)>,
    /// The `scale` parameters of TimeScale nodes.
    scales: Vec<String>,
}

#[derive(Clone)]
struct Timing {
    animation: String,
    length: f64,
    scales: Vec<String>,
}

impl TreeClip {
    /// Everything that the graph can play.
    pub fn all(root: &GraphNode, names: &RigNames) -> Vec<Rc<Self>> {
        let mut search = Search { names, found: Vec::new() };
        search.node(root, "parameters/", &Route::default());
        search.found.into_iter().map(Rc::new).collect()
    }

    /// The one with the first of the `wanted` names or, given none, the one that suits the role.
    /// A name is a node's, or else that of the clip which the node plays.
    pub fn find(
        all: &[Rc<Self>],
        role: &str,
        wanted: &[String],
        names: &RigNames,
    ) -> Result<Option<Rc<Self>>, String> {
        let named = |name: &str| all.iter().find(|clip| clip.name == name);
        // A OneShot shares its clip with its first choice, but only the choice selects it.
        let playing = |name: &str| {
            let players = all.iter().rev().filter(|clip| clip.animation() == Some(name));
            players.max_by_key(|clip| (clip.route.inputs.len(), clip.route.ends_in_state))
        };
        if wanted.is_empty() {
            let labels: Vec<&str> = all.iter().map(|clip| &*clip.label).collect();
            let exact = named(role).or_else(|| playing(role).filter(|_| !names.is_listed(role)));
            return Ok(exact.or_else(|| all.get(names.guess_clip(role, &labels)?)).cloned());
        }
        let found = wanted.iter().find_map(|name| named(name));
        found
            .or_else(|| wanted.iter().find_map(|name| playing(name)))
            .cloned()
            .map(Some)
            .ok_or_else(|| {
                let wanted = wanted.join("\" or \"");
                format!("\"{wanted}\" is no state or OneShot node of the AnimationTree")
            })
    }

    /// The name of the clip that it plays, if that is known.
    pub fn animation(&self) -> Option<&str> {
        self.timing.as_ref().map(|timing| &*timing.animation)
    }

    /// How long it takes at the present time scales.
    pub fn seconds(&self, tree: &dyn Tree) -> Option<f64> {
        let timing = self.timing.as_ref()?;
        let speed: f64 = timing.scales.iter().filter_map(|name| tree.number(name)).product();
        Some(timing.length / speed.abs())
    }

    /// Where the length is unknown, as for a blend space, it is over when its OneShot is.
    pub fn is_over(&self, tree: &dyn Tree, elapsed: f64) -> bool {
        let is_set = |parameter: String| tree.number(&parameter).is_some_and(|value| value != 0.0);
        let is_active = |shot| is_set(format!("{shot}active")) || is_set(format!("{shot}request"));
        match self.seconds(tree) {
            Some(seconds) => elapsed >= seconds,
            None => !self.route.shots.iter().any(is_active),
        }
    }
}

/// A walk from the tree's output. Each step returns the timing of the first animation behind it.
struct Search<'a> {
    names: &'a RigNames,
    found: Vec<TreeClip>,
}

impl Search<'_> {
    fn node(&mut self, node: &GraphNode, prefix: &str, route: &Route) -> Option<Timing> {
        match node {
            GraphNode::Animation { name, length } => Some(Timing {
                animation: name.clone(),
                length: *length,
                scales: route.scales.clone(),
            }),
            GraphNode::Machine { id, states, .. } => {
                self.states(&Machine::new(*id, states, prefix, ""), states, route);
                None
            }
            GraphNode::Blend { name, kind, inputs } => {
                let ports = 0..inputs.len();
                let input = |port| self.input((name, *kind), port, &inputs[port], prefix, route);
                ports.map(input).reduce(|first, _| first)?
            }
            GraphNode::Source { name, node } => self.node(node, &format!("{prefix}{name}/"), route),
            GraphNode::Other => None,
        }
    }

    fn states(&mut self, machine: &Rc<Machine>, states: &[(String, GraphNode)], route: &Route) {
        for (state, node) in states {
            let mut route = Route { ends_in_state: true, ..route.clone() };
            route.states.push((machine.clone(), state.clone()));
            route.outer_states += usize::from(route.shots.is_empty());
            let (index, prefix) = (self.found.len(), machine.parameter(&format!("{state}/")));
            if let (Some(group), GraphNode::Machine { states, .. }) = (machine.group(state), node) {
                self.states(group, states, &route);
            } else if let Some(timing) = self.node(node, &prefix, &route) {
                self.add(index, state, route, Some(timing));
            }
        }
    }

    /// Follows one input of a blend tree's node.
    fn input(
        &mut self,
        (name, kind): (&str, BlendKind),
        port: usize,
        (input, source): &(String, GraphNode),
        prefix: &str,
        route: &Route,
    ) -> Option<Timing> {
        let (mut route, index) = (route.clone(), self.found.len());
        let is_shot = kind == BlendKind::OneShot && port == 1;
        let is_choice = kind == BlendKind::Transition && !route.shots.is_empty();
        if is_shot {
            route.shots.push(format!("{prefix}{name}/"));
            route.ends_in_state = false;
        } else if is_choice {
            route.inputs.push((format!("{prefix}{name}/transition_request"), input.clone()));
        } else if kind == BlendKind::TimeScale {
            route.scales.push(format!("{prefix}{name}/scale"));
        }
        let timing = self.node(source, prefix, &route);
        if is_shot || is_choice {
            self.add(index, if is_shot { name } else { input }, route, timing.clone());
        }
        if is_shot && let [shot, choices @ ..] = &mut self.found[index..] {
            let mut labels: Vec<_> = choices.iter_mut().map(|clip| &mut clip.label).collect();
            self.names.label_choices(&shot.name, &mut shot.label, &mut labels);
        }
        timing
    }

    fn add(&mut self, index: usize, name: &str, route: Route, timing: Option<Timing>) {
        let animation = timing.as_ref().filter(|_| !self.names.is_telling(name));
        let label = animation.map_or(name, |timing| &timing.animation).to_owned();
        self.found.insert(index, TreeClip { name: name.to_owned(), label, route, timing });
    }
}
