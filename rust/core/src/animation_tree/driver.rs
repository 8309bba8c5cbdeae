//! Sending requests to a tree.
//!
//! A state machine only stores a request, and its current state is out of date until the tree next
//! runs. So one request is sent at a time, and a later one waits for the tree to run.

use std::rc::Rc;

use super::machine::{END, START};
use super::{Command, Tree, TreeClip};

/// What the rig wants of a tree.
pub enum TreeRequest {
    /// Play that clip from its beginning.
    Play(Rc<TreeClip>),
    /// Give the tree back to the game.
    HandBack,
}

/// Remembers what one tree has been asked for.
#[derive(Default)]
pub struct TreeDriver {
    playing: Option<Playing>,
    waiting: Option<TreeRequest>,
    /// A state machine has a request that it has yet to act on.
    is_busy: bool,
}

struct Playing {
    clip: Rc<TreeClip>,
    /// The index, among the route's states, of the outermost one that the rig has changed.
    changed: usize,
    /// The state that its machine was in before.
    home: Option<String>,
}

impl TreeDriver {
    /// Sends whatever is due. A new `request` replaces one that is waiting.
    pub fn update(&mut self, tree: &dyn Tree, has_run: bool, request: Option<TreeRequest>) {
        self.is_busy &= !has_run;
        let is_new = request.is_some();
        match request.or(self.waiting.take()) {
            Some(TreeRequest::Play(clip)) if !self.is_busy => self.enter(tree, clip),
            // States are left only after the tree's next run, so that a request which the game has
            // just made is seen and not replaced.
            Some(TreeRequest::HandBack) if is_new => {
                if let Some(playing) = &self.playing {
                    request_shots(tree, &playing.clip, Command::FadeOut);
                    self.waiting = Some(TreeRequest::HandBack);
                }
            }
            Some(TreeRequest::HandBack) if has_run => {
                self.is_busy =
                    self.playing.take().and_then(|playing| playing.leave(tree)).is_some();
            }
            waiting => self.waiting = waiting,
        }
    }

    /// Whether [`update`](Self::update) must be called after the tree next runs.
    pub fn awaits_run(&self) -> bool {
        self.is_busy || self.waiting.is_some()
    }

    fn enter(&mut self, tree: &dyn Tree, clip: Rc<TreeClip>) {
        let (route, states) = (&clip.route, &clip.route.states);
        let restarted = states.len() - usize::from(route.ends_in_state);
        let outer = states[..route.outer_states.min(restarted)].iter();
        let kept = outer.take_while(|(machine, state)| machine.current(tree) == *state).count();
        // Through a run of roles, the tree goes back to where it was before the first.
        let earlier = self.playing.take().and_then(|earlier| {
            let (machine, _) = earlier.clip.route.states.get(earlier.changed)?;
            let index = states.iter().take(kept + 1).position(|(own, _)| own == machine);
            if index.is_none() {
                earlier.leave(tree);
            }
            Some((index?, earlier.home))
        });
        let (changed, home) = earlier.unwrap_or_else(|| {
            (kept, states.get(kept).and_then(|(machine, _)| machine.current_path(tree)))
        });
        for (index, (machine, state)) in states.iter().enumerate().skip(kept) {
            let groups = states[index + 1..].iter().take_while(|(inner, _)| inner.is_grouped());
            let path = groups.fold(state.clone(), |path, (_, inner)| format!("{path}/{inner}"));
            if index == kept && index < route.outer_states {
                machine.fade_to(tree, &path, true);
            } else if index == kept || !machine.is_grouped() {
                machine.cut_to(tree, &path);
            }
        }
        for (parameter, input) in &route.inputs {
            tree.send(parameter, Command::Select(input));
        }
        request_shots(tree, &clip, Command::Fire);
        self.is_busy = kept < states.len();
        self.playing = Some(Playing { clip, changed, home });
    }
}

impl Playing {
    /// `None` if nothing was asked for, as when the graph or the game has already moved on.
    fn leave(&self, tree: &dyn Tree) -> Option<()> {
        let states = &self.clip.route.states[..self.clip.route.outer_states];
        let (machine, state) = states.get(self.changed)?;
        if machine.current(tree) != *state || machine.is_travelling(tree) {
            return None;
        }
        let exit = machine.automatic_exit(tree, state);
        let exit = exit.filter(|to| to != END || !machine.is_grouped());
        // An inner machine may have a recovery to play before it ends and the exit is taken.
        if let Some((inner, attack)) = states.get(self.changed + 1).filter(|_| exit.is_some()) {
            match &inner.states_to_end(tree).unwrap_or_default()[..] {
                [now, next, _, ..] if now == attack => {
                    inner.fade_to(tree, next, false);
                    return Some(());
                }
                [now, _, ..] if now != attack => return None,
                _ => {}
            }
        }
        let is_elsewhere = |path: &String| path.split('/').next() != Some(state);
        let first = || machine.automatic_exit(tree, START).filter(is_elsewhere);
        let target = exit.or(self.home.clone().filter(is_elsewhere)).or_else(first)?;
        machine.has_state(tree, target.split('/').next()?).then_some(())?;
        if states[..self.changed].iter().all(|(outer, state)| outer.current(tree) == *state) {
            machine.fade_to(tree, &target, false);
        } else {
            machine.cut_to(tree, &target);
        }
        Some(())
    }
}

fn request_shots(tree: &dyn Tree, clip: &TreeClip, command: Command) {
    clip.route.shots.iter().for_each(|shot| tree.send(&format!("{shot}request"), command));
}
