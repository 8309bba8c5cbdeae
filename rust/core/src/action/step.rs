//! One step, in phases. Each phase is finished for everyone before the next begins.

use super::brain::CompanionStep;
use super::fighter::Role;
use super::job::{Context, Question, Resumed};
use super::playback::Playback;
use super::{Event, Handle, Request, World};
use crate::time::usable;

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// Clocks run, and each fighter learns where it, its leader and its target are.
    Read,
    /// Companions choose targets and ask for paths.
    Choose,
    /// Companions plan and walk, one after another, so that each sees where the last one went.
    Move,
    /// Staggers wear off.
    Recover,
    /// Events are reported, and hits land.
    Act,
}

const PHASES: [Phase; 5] = [Phase::Read, Phase::Choose, Phase::Move, Phase::Recover, Phase::Act];

#[derive(Debug)]
pub(super) struct Step {
    delta: f64,
    /// Whether it is a whole frame, whose companions share a budget of paths.
    is_frame: bool,
    turns: Vec<Turn>,
    phase: usize,
    turn: usize,
    /// The work that the present turn is in the middle of.
    read: Question,
    playback: Option<Playback>,
}

/// One fighter's or health's part in a step.
#[derive(Debug)]
struct Turn {
    handle: Handle,
    /// How much of its own time passes.
    own_delta: Option<f64>,
    companion: CompanionStep,
}

impl Step {
    pub(super) fn new(
        delta: f64,
        handles: impl IntoIterator<Item = Handle>,
        is_frame: bool,
    ) -> Self {
        let turn = |handle| Turn { handle, own_delta: None, companion: CompanionStep::new(handle) };
        let turns = handles.into_iter().map(turn).collect();
        let (phase, turn, read, playback) = Default::default();
        Self { delta: usable(delta), is_frame, turns, phase, turn, read, playback }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        while let Some(&phase) = PHASES.get(self.phase) {
            while self.turn < self.turns.len() {
                self.take_turn(phase, world, context)?;
                (self.turn, self.read, self.playback) = (self.turn + 1, Question::default(), None);
            }
            (self.phase, self.turn) = (self.phase + 1, 0);
            if self.is_frame && matches!(phase, Phase::Read) {
                world.path_budget.refill(&context.tuning.world);
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, phase: Phase, world: &mut World, context: &mut Context) -> Resumed {
        let Turn { handle, companion, .. } = &mut self.turns[self.turn];
        match phase {
            Phase::Read => self.read(world, context),
            Phase::Choose => companion.choose(self.is_frame, world, context),
            Phase::Move => companion.walk(world, context),
            Phase::Recover => {
                let health =
                    world.healths.get_mut(handle).filter(|_| self.read == Question::Unasked);
                if health.is_some_and(|vitals| vitals.health.advance(self.delta)) {
                    self.read.report(*handle, Event::Recovered, context)?;
                }
                Ok(())
            }
            Phase::Act => {
                let playback = self.playback.get_or_insert_with(|| Playback::new(*handle, None));
                playback.resume(world, context)
            }
        }
    }

    fn read(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        let (turn, delta, tuning) = (&mut self.turns[self.turn], self.delta, context.tuning);
        let Some(fighter) = world.fighters.get_mut(&turn.handle) else {
            return Ok(());
        };
        let time_scale = fighter.settings.time_scale;
        let own_delta =
            *turn.own_delta.get_or_insert_with(|| fighter.tempo.pass(delta, time_scale));
        self.read.ask(Request::ReadFighter { fighter: turn.handle, own_delta, delta }, context)?;
        match &mut fighter.role {
            Role::Player(player) => {
                player.feedback.advance(delta, &tuning.feedback);
                player.combo.advance(own_delta, fighter.clip, &tuning.melee);
                Ok(())
            }
            Role::Companion(_) if delta == 0.0 => Ok(()),
            Role::Companion(_) => turn.companion.read((own_delta, delta), world, context),
        }
    }
}
