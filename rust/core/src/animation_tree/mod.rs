//! Playing roles on a game's own AnimationTree, and handing it back afterwards.

mod driver;
mod graph;
mod machine;

pub use driver::{TreeDriver, TreeRequest};
pub use graph::{BlendKind, GraphNode, TreeClip};

/// Identifies a state machine to the [`Tree`].
pub type MachineId = i64;

/// The running AnimationTree. A `playback` is the name of a state machine's playback parameter.
pub trait Tree {
    /// The machine's transitions that are not disabled.
    fn transitions(&self, machine: MachineId) -> Vec<Transition>;
    /// Whether the machine still has that state.
    fn has_state(&self, machine: MachineId, state: &str) -> bool;
    /// The machine's state when the tree last ran, if it is playing.
    fn current(&self, playback: &str) -> Option<String>;
    /// Whether the machine is on its way to another state.
    fn is_travelling(&self, playback: &str) -> bool;
    /// A parameter's value, where true is 1.
    fn number(&self, parameter: &str) -> Option<f64>;
    /// Stores a request in a parameter, for the tree's next run.
    fn send(&self, parameter: &str, command: Command);
}

/// What can be asked of one of the tree's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    /// A playback goes to that state with no fade, and starts it over.
    Start(&'a str),
    /// A playback follows the transitions to that state.
    Travel(&'a str),
    /// A playback stops waiting for the end of its clip.
    Next,
    /// A Transition node switches to that input.
    Select(&'a str),
    /// A OneShot node starts.
    Fire,
    /// A OneShot node fades out.
    FadeOut,
}

/// A transition of a state machine.
pub struct Transition {
    pub from: String,
    pub to: String,
    /// It is taken by itself, with no condition.
    pub is_automatic: bool,
    pub waits_for_end: bool,
    /// It plays the next state from the beginning.
    pub restarts: bool,
}
