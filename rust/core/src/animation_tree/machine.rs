//! One state machine of an AnimationTree.

use std::rc::Rc;

use super::{Command, GraphNode, MachineId, Transition, Tree};

pub const START: &str = "Start";
pub const END: &str = "End";

#[derive(PartialEq)]
pub struct Machine {
    id: MachineId,
    /// How the parameters of the machine that takes its requests begin. Unless it is grouped, that
    /// is the machine itself.
    prefix: String,
    /// The path from that machine to this one, such as `Melee/`. Empty unless it is grouped.
    path: String,
    /// The states that are grouped machines.
    groups: Vec<(String, Rc<Machine>)>,
}

impl Machine {
    pub fn new(
        id: MachineId,
        states: &[(String, GraphNode)],
        prefix: &str,
        path: &str,
    ) -> Rc<Self> {
        let groups = states.iter().filter_map(|(name, node)| match node {
            GraphNode::Machine { id, is_grouped: true, states } => {
                Some((name.clone(), Self::new(*id, states, prefix, &format!("{path}{name}/"))))
            }
            _ => None,
        });
        Rc::new(Self { id, prefix: prefix.into(), path: path.into(), groups: groups.collect() })
    }

    /// The grouped machine in that state, if there is one.
    pub fn group(&self, state: &str) -> Option<&Rc<Self>> {
        self.groups.iter().find_map(|(name, group)| (name == state).then_some(group))
    }

    pub fn is_grouped(&self) -> bool {
        !self.path.is_empty()
    }

    /// The full name of one of its own parameters.
    pub fn parameter(&self, name: &str) -> String {
        format!("{}{}{name}", self.prefix, self.path)
    }

    pub fn has_state(&self, tree: &dyn Tree, state: &str) -> bool {
        tree.has_state(self.id, state)
    }

    /// Its state when the tree last ran. Empty if it is not playing.
    pub fn current(&self, tree: &dyn Tree) -> String {
        tree.current(&self.parameter("playback")).unwrap_or_default()
    }

    /// The current state, followed into groups, such as `Ground/Run`. `None` at Start or End.
    pub fn current_path(&self, tree: &dyn Tree) -> Option<String> {
        let state = Some(self.current(tree)).filter(|at| !["", START, END].contains(&&**at))?;
        let inner = self.group(&state).and_then(|group| group.current_path(tree));
        Some(inner.map_or(state.clone(), |inner| format!("{state}/{inner}")))
    }

    pub fn is_travelling(&self, tree: &dyn Tree) -> bool {
        tree.is_travelling(&self.parameter("playback"))
    }

    /// Where the machine goes from that state by itself.
    pub fn automatic_exit(&self, tree: &dyn Tree, state: &str) -> Option<String> {
        let mut transitions = tree.transitions(self.id).into_iter();
        transitions.find(|exit| exit.from == state && exit.is_automatic).map(|exit| exit.to)
    }

    /// The states that it goes through by itself from its current one, if they lead to End.
    pub fn states_to_end(&self, tree: &dyn Tree) -> Option<Vec<String>> {
        let mut ahead = vec![self.current(tree)];
        while ahead.last()? != END {
            let next = self.automatic_exit(tree, ahead.last()?);
            ahead.push(next.filter(|next| !ahead.contains(next))?);
        }
        Some(ahead)
    }

    /// Goes to a state with no fade, and starts it over. `path` may lead into groups.
    pub fn cut_to(&self, tree: &dyn Tree, path: &str) {
        self.send(tree, Command::Start(&format!("{}{path}", self.path)));
    }

    /// Goes to a state at once, with the graph's fade if a transition leads straight there.
    /// With `restart`, a transition that would not start the clip over is of no use.
    pub fn fade_to(&self, tree: &dyn Tree, path: &str, restart: bool) {
        let current = self.current(tree);
        let left_group = self.group(&current);
        // `next` ends a transition's wait for the clip's end, but not reliably within a group.
        let can_hurry = !self.is_grouped() && left_group.is_none();
        let is_direct = self.entry(tree, &current, path).is_some_and(|transition| {
            (can_hurry || !transition.waits_for_end) && (!restart || transition.restarts)
        });
        let can_leave = |group: &Rc<Self>| group.entry(tree, &group.current(tree), END).is_some();
        if !(is_direct && left_group.is_none_or(can_leave)) {
            return self.cut_to(tree, path);
        }
        self.send(tree, Command::Travel(&format!("{}{path}", self.path)));
        if can_hurry {
            self.send(tree, Command::Next);
        }
    }

    /// The transition from a state to the head of `path`, if each group on it starts with the rest.
    fn entry(&self, tree: &dyn Tree, from: &str, path: &str) -> Option<Transition> {
        let (head, rest) = path.split_once('/').unwrap_or((path, ""));
        if !rest.is_empty() {
            self.group(head)?.entry(tree, START, rest)?;
        }
        tree.transitions(self.id).into_iter().find(|exit| exit.from == from && exit.to == head)
    }

    /// A grouped machine takes requests only through the machine around it.
    fn send(&self, tree: &dyn Tree, command: Command) {
        tree.send(&format!("{}playback", self.prefix), command);
    }
}
