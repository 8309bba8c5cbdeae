//! One step, in phases. Each phase is finished for everyone before the next begins.

use super::brain::CompanionStep;
use super::fighter::Role;
use super::flight::Flight;
use super::job::{Context, Question, Resumed};
use super::lunge::Lunge;
use super::playback::{Input, Playback};
use super::vitals::HealthStep;
use super::{Handle, ProjectileId, Request, World};
use crate::time::usable;

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// Clocks run, and each fighter learns where it, its leader and its target are.
    Read,
    /// Companions choose targets and ask for paths.
    Choose,
    /// Companions plan and walk, one after another, so that each sees where the last one went.
    Move,
    /// Staggers wear off, and statuses take effect.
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
    work: Work,
    /// The projectiles still to fly, last first. They fly once everyone has acted.
    projectiles: Vec<ProjectileId>,
    flight: Option<Box<Flight>>,
}

/// What the present turn is in the middle of.
#[derive(Debug, Default)]
struct Work {
    read: Question,
    has_clocks_run: bool,
    lock_on: [Question; 2],
    lunge: Option<Lunge>,
    health: HealthStep,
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
        mut projectiles: Vec<ProjectileId>,
        is_frame: bool,
    ) -> Self {
        let turn = |handle| Turn { handle, own_delta: None, companion: CompanionStep::new(handle) };
        let turns = handles.into_iter().map(turn).collect();
        let (phase, turn, work, flight) = Default::default();
        projectiles.reverse();
        Self { delta: usable(delta), is_frame, turns, phase, turn, work, projectiles, flight }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        while let Some(&phase) = PHASES.get(self.phase) {
            while self.turn < self.turns.len() {
                self.take_turn(phase, world, context)?;
                (self.turn, self.work) = (self.turn + 1, Work::default());
            }
            (self.phase, self.turn) = (self.phase + 1, 0);
            if self.is_frame && matches!(phase, Phase::Read) {
                world.path_budget.refill(&context.tuning.world);
            }
        }
        while let Some(&id) = self.projectiles.last() {
            let flight = self.flight.get_or_insert_with(|| Box::new(Flight::new(id)));
            flight.resume(self.delta, world, context)?;
            self.flight = None;
            self.projectiles.pop();
        }
        Ok(())
    }

    fn take_turn(&mut self, phase: Phase, world: &mut World, context: &mut Context) -> Resumed {
        let Turn { handle, companion, .. } = &mut self.turns[self.turn];
        match phase {
            Phase::Read => self.read(world, context),
            Phase::Choose => companion.choose(self.is_frame, world, context),
            Phase::Move => companion.walk(world, context),
            Phase::Recover => self.work.health.resume((*handle, self.delta), world, context),
            Phase::Act => {
                let playback =
                    self.work.playback.get_or_insert_with(|| Playback::new(*handle, None));
                playback.resume(world, context)
            }
        }
    }

    fn read(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        let (turn, work) = (&mut self.turns[self.turn], &mut self.work);
        let (handle, delta, tuning) = (turn.handle, self.delta, context.tuning);
        let effects = world.effects_on(handle);
        let Some(fighter) = world.fighters.get_mut(&handle) else {
            return Ok(());
        };
        let is_held = effects.stuns && fighter.brain().is_some();
        let time_scale =
            if is_held { 0.0 } else { fighter.settings.time_scale * effects.speed_mult };
        let own_delta =
            *turn.own_delta.get_or_insert_with(|| fighter.tempo.pass(delta, time_scale));
        work.read.ask(Request::ReadFighter { fighter: handle, own_delta, delta }, context)?;
        if !std::mem::replace(&mut work.has_clocks_run, true) {
            fighter.run_cooldowns(own_delta);
            if let Role::Player(player) = &mut fighter.role {
                player.feedback.advance(delta, &tuning.feedback);
                player.combo.advance(own_delta, fighter.clip, &tuning.melee);
                let interrupted = effects.stuns.then(|| fighter.apply(Input::Interrupt, tuning));
                fighter.due.extend(interrupted.flatten());
            }
        }
        if work.lunge.is_none() {
            match fighter.role {
                Role::Player(_) => world.check_lock_on(handle, &mut work.lock_on, context)?,
                Role::Companion(_) if delta == 0.0 => {}
                Role::Companion(_) => turn.companion.read((own_delta, delta), world, context)?,
            }
        }
        work.lunge.get_or_insert_default().resume((handle, delta), world, context)
    }
}
