//! What is asked of an AnimationTree, and when. The engine suites check what it then shows.

use std::cell::RefCell;
use std::rc::Rc;

use tandem_core::animation_tree::{
    BlendKind, Command, GraphNode, MachineId, Transition, Tree, TreeClip, TreeDriver, TreeRequest,
};

use crate::support::tuning;

/// A tree with no transitions, whose outermost machine is in `state`.
struct Recorder {
    state: &'static str,
    sent: RefCell<Vec<String>>,
}

impl Tree for Recorder {
    fn transitions(&self, _: MachineId) -> Vec<Transition> {
        Vec::new()
    }

    fn has_state(&self, _: MachineId, _: &str) -> bool {
        true
    }

    fn current(&self, playback: &str) -> Option<String> {
        (playback == "parameters/playback").then(|| self.state.into())
    }

    fn is_travelling(&self, _: &str) -> bool {
        false
    }

    fn number(&self, _: &str) -> Option<f64> {
        None
    }

    fn send(&self, parameter: &str, command: Command) {
        let parameter = parameter.trim_start_matches("parameters/");
        self.sent.borrow_mut().push(format!("{parameter} {command:?}").replace('"', ""));
    }
}

/// What the driver sends, given the tree's state, whether it has run, and a new request.
fn sent(
    driver: &mut TreeDriver,
    state: &'static str,
    has_run: bool,
    request: Option<TreeRequest>,
) -> String {
    let tree = Recorder { state, sent: RefCell::default() };
    driver.update(&tree, has_run, request);
    tree.sent.take().join(", ")
}

fn clip(name: &str) -> (String, GraphNode) {
    (name.into(), GraphNode::Animation { name: name.into(), length: 1.0 })
}

fn with_inner_machine(is_grouped: bool) -> GraphNode {
    let melee = GraphNode::Machine { id: 2, is_grouped, states: vec![clip("atk1"), clip("atk2")] };
    let states = vec![clip("idle"), ("Melee".into(), melee)];
    GraphNode::Machine { id: 1, is_grouped: false, states }
}

fn play(graph: &GraphNode, role: &str) -> Option<TreeRequest> {
    let names = &tuning().rig_names;
    let clip: Option<Rc<_>> =
        TreeClip::find(&TreeClip::all(graph, names), role, &[], names).unwrap();
    clip.map(TreeRequest::Play)
}

#[test]
fn a_nested_machine_is_asked_itself_and_a_grouped_one_through_its_parent() {
    let asked = |is_grouped| {
        let request = play(&with_inner_machine(is_grouped), "atk2");
        sent(&mut TreeDriver::default(), "idle", false, request)
    };
    assert_eq!(asked(false), "playback Start(Melee), Melee/playback Start(atk2)");
    assert_eq!(asked(true), "playback Start(Melee/atk2)");
}

#[test]
fn a_hand_back_waits_until_the_tree_has_acted_on_the_attack() {
    let driver = &mut TreeDriver::default();
    sent(driver, "idle", false, play(&with_inner_machine(false), "atk1"));
    assert_eq!(sent(driver, "idle", false, Some(TreeRequest::HandBack)), "");
    assert!(driver.awaits_run());
    assert_eq!(sent(driver, "Melee", true, None), "playback Start(idle)");
    assert_eq!(sent(driver, "idle", true, None), "");
    assert!(!driver.awaits_run());
}

#[test]
fn a_tree_that_the_game_has_moved_on_is_left_there() {
    let driver = &mut TreeDriver::default();
    sent(driver, "idle", false, play(&with_inner_machine(false), "atk1"));
    sent(driver, "Melee", true, Some(TreeRequest::HandBack));
    assert_eq!(sent(driver, "dodge", true, None), "");
}

#[test]
fn a_transition_is_switched_before_its_one_shot_is_fired() {
    let inputs = (0..3).map(|port| (format!("state_{port}"), clip("take").1)).collect();
    let choice = GraphNode::Blend { name: "Pick".into(), kind: BlendKind::Transition, inputs };
    let inputs = vec![clip("idle"), ("shot".into(), choice)];
    let graph = GraphNode::Blend { name: "Attack".into(), kind: BlendKind::OneShot, inputs };
    assert_eq!(
        sent(&mut TreeDriver::default(), "", false, play(&graph, "atk2")),
        "Pick/transition_request Select(state_1), Attack/request Fire"
    );
}
