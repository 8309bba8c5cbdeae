//! Playing out what a fighter has done, as events and hits, one at a time.

use std::collections::VecDeque;

use glam::Vec3;

use super::agent::GAMES_CHOICE;
use super::fighter::Role;
use super::job::{Context, Question, Resumed};
use super::strike::Striking;
use super::{Event, Fighter, Handle, Movement, Reply, Request, World};
use crate::companion::CompanionEvent;
use crate::geometry::{is_somewhere, turn_between, yaw_towards};
use crate::melee::{ComboEvent, Move, Strike};
use crate::{Pose, Tuning};

/// In radians. One who is this near to facing a target already faces it.
const LEAST_TURN: f64 = 1e-4;

/// Something that the game does to a fighter.
#[derive(Clone, Debug)]
pub(super) enum Input {
    Press { strong: bool, direction: Vec3 },
    Perform { id: String, direction: Vec3 },
    Interrupt,
    Warp(Vec3),
}

/// Something that a fighter has done, and that is still to be played out.
#[derive(Clone, Debug)]
pub(super) enum Due {
    Event(Event),
    Strike(Strike),
    /// An agent has chosen this step, and the game has yet to have its say.
    Pick(u32),
    Move(Movement),
    /// The start of a step or of its swing, which first turns towards its press or its target.
    Turn {
        then: Event,
    },
}

impl From<ComboEvent> for Due {
    fn from(event: ComboEvent) -> Self {
        Self::Event(match event {
            ComboEvent::StepStarted { step, strong } => {
                return Self::Turn { then: Event::StepStarted { step, strong } };
            }
            ComboEvent::Strike(strike) => return Self::Strike(strike),
            ComboEvent::SwingStarted { step, strong } => {
                return Self::Turn { then: Event::SwingStarted { step, strong } };
            }
            ComboEvent::Queued { step, strong } => Event::Queued { step, strong },
            ComboEvent::Fumbled => Event::Fumbled,
            ComboEvent::Ended { step, reason } => Event::ComboEnded { step, reason },
        })
    }
}

impl From<CompanionEvent> for Due {
    fn from(event: CompanionEvent) -> Self {
        Self::Event(match event {
            CompanionEvent::Strike(strike) => return Self::Strike(strike),
            CompanionEvent::StateChanged { from, to } => Event::StateChanged { from, to },
            CompanionEvent::TargetChanged(target) => Event::TargetChanged(target),
            CompanionEvent::SwingStarted => Event::SwingStarted { step: 1, strong: false },
            CompanionEvent::SwingEnded => Event::SwingEnded,
            CompanionEvent::GaveUp(target) => Event::GaveUp(target),
            CompanionEvent::Teleported => Event::Teleported,
        })
    }
}

/// Applies an input, and plays out all that is due.
///
/// One that is started from the handler of another's event plays only its own input. The rest is
/// left to the first, so that events keep their order.
#[derive(Debug)]
pub(super) struct Playback {
    fighter: Handle,
    input: Option<Input>,
    /// `None` until it has started.
    is_outermost: Option<bool>,
    /// Whether the input did anything.
    pub(super) is_accepted: bool,
    weapon_read: Question,
    /// The pose or the game's choice of move, and the target that it is locked on to.
    reads: [Question; 2],
    /// What it is in the middle of, last first.
    in_hand: Vec<Due>,
    striking: Option<Box<Striking>>,
}

impl Playback {
    pub(super) fn new(fighter: Handle, input: Option<Input>) -> Self {
        let (is_outermost, is_accepted, weapon_read, reads, in_hand, striking) = Default::default();
        Self { fighter, input, is_outermost, is_accepted, weapon_read, reads, in_hand, striking }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        let handle = self.fighter;
        if self.is_outermost.is_none() {
            self.start(world, context)?;
        }
        loop {
            if let Some(striking) = &mut self.striking {
                striking.resume(world, context)?;
                self.striking = None;
            }
            let Some(fighter) = world.fighters.get_mut(&handle) else {
                return Ok(());
            };
            if matches!(self.in_hand.last(), Some(Due::Turn { .. })) {
                self.read_for_turn(fighter, context)?;
            }
            match self.in_hand.pop() {
                Some(Due::Pick(step)) => {
                    let started = self.start_pick(step, world, context);
                    started.inspect_err(|_| self.in_hand.push(Due::Pick(step)))?;
                }
                Some(Due::Event(event)) => {
                    world.note_event(handle, event);
                    return Err(Request::Event(handle, event));
                }
                Some(Due::Move(movement)) => return Err(Request::Move(handle, movement)),
                Some(Due::Strike(strike)) => {
                    self.striking =
                        Some(Striking::new(handle, strike, fighter.cancellations).into())
                }
                Some(Due::Turn { then }) => _ = self.turn(world, then),
                None if self.is_outermost != Some(true) => return Ok(()),
                None => {
                    if fighter.starts_next_step() {
                        self.weapon_read.ask(Request::ReadWeapon(handle), context)?;
                    }
                    let Some(due) = fighter.next_due(context.tuning) else {
                        fighter.is_playing_events = false;
                        return Ok(());
                    };
                    self.weapon_read = Question::default();
                    // Most are plain events, for which the list need not be allocated.
                    if let Due::Event(event) = due {
                        world.note_event(handle, event);
                        return Err(Request::Event(handle, event));
                    }
                    self.in_hand.push(due);
                }
            }
        }
    }

    fn start(&mut self, world: &mut World, context: &Context) -> Resumed {
        let is_press = matches!(self.input, Some(Input::Press { .. } | Input::Perform { .. }));
        if is_press {
            self.weapon_read.ask(Request::ReadWeapon(self.fighter), context)?;
            self.reads[0].ask(Request::ReadPose(self.fighter), context)?;
        }
        let is_refused = is_press && world.is_helpless(self.fighter);
        if let Some(fighter) = world.fighters.get_mut(&self.fighter) {
            let input = self.input.take().filter(|_| !is_refused);
            self.in_hand.extend(input.and_then(|input| fighter.apply(input, context.tuning)));
            self.is_accepted = !self.in_hand.is_empty();
            self.is_outermost = Some(!std::mem::replace(&mut fighter.is_playing_events, true));
        }
        Ok(())
    }

    fn start_pick(&mut self, step: u32, world: &mut World, context: &Context) -> Resumed {
        let (is_helpless, fighter) =
            (world.is_helpless(self.fighter), &mut world.fighters[&self.fighter]);
        let question = Request::ChooseMove { fighter: self.fighter, step };
        let reply = match fighter.agent.has_move_chooser {
            true => self.reads[0].ask(question, context)?,
            false => Reply::None,
        };
        self.reads = Default::default();
        let chosen = if let Reply::Step(chosen) = reply { chosen } else { step };
        if !is_helpless && reply != Reply::Refused {
            let reason =
                if chosen == step { fighter.agent.move_reason } else { Some(GAMES_CHOICE) };
            let id = fighter.combo.weapon.move_at(chosen).id().into();
            self.in_hand.extend(
                fighter.apply(Input::Perform { id, direction: Vec3::ZERO }, context.tuning),
            );
            fighter.agent.move_reason = reason;
        }
        Ok(())
    }

    fn read_for_turn(&mut self, fighter: &Fighter, context: &Context) -> Resumed {
        let is_step =
            matches!(self.in_hand.last(), Some(Due::Turn { then: Event::StepStarted { .. } }));
        let lock_on = fighter.read_lock_on();
        if lock_on.is_some() || (is_step && fighter.combo.is_aimed()) {
            self.reads[0].ask(Request::ReadPose(self.fighter), context)?;
        }
        lock_on.map_or(Ok(()), |read| self.reads[1].ask(read, context).map(drop))
    }

    /// A move that hits faces the target that is locked on to, and again after its wind-up.
    fn turn(&mut self, world: &mut World, then: Event) -> Option<()> {
        self.reads = Default::default();
        self.in_hand.push(Due::Event(then));
        let locked = world.locked_target(self.fighter).map(|state| state.shape.position);
        let fighter = world.fighters.get_mut(&self.fighter)?;
        // One who is nowhere, as outside a game's scene, may still face some way.
        let (combo, pose) = (&fighter.combo, fighter.pose.filter(|pose| pose.yaw.is_finite())?);
        let values = &combo.current_move()?.values;
        let faces_target = values.hits && !values.heals && values.turn_degrees > 0.0;
        let locked = locked.filter(|_| faces_target && pose.is_somewhere());
        let turn = match locked.and_then(|at| yaw_towards(pose.position, at)) {
            Some(yaw) => {
                Some(turn_between(pose.yaw, yaw)).filter(|turn| turn.abs() > LEAST_TURN)?
            }
            None if matches!(then, Event::StepStarted { .. }) => combo.turn(pose.yaw),
            None => 0.0,
        };
        (turn != 0.0).then(|| {
            fighter.pose = Some(Pose { yaw: pose.yaw + turn, ..pose });
            let movement = Movement { turn, ..Movement::default() };
            self.in_hand.extend([Due::Event(Event::Turned(turn)), Due::Move(movement)]);
        })
    }
}

impl World {
    /// Whether a fighter can start no move. A stagger leaves a player to the game.
    fn is_helpless(&self, handle: Handle) -> bool {
        let agent = self.fighter(handle).filter(|fighter| fighter.as_player().is_none());
        self.effects_on(handle).stuns
            || agent.is_some_and(|it| self.fitness_of(it.health).is_reeling || self.is_spent(it))
    }

    /// Reports what a job's hits did to the agents that they reached. Else that would wait for
    /// their next step, and a save in between would lose it.
    pub(super) fn report_reached(&mut self, reached: &mut VecDeque<Handle>) -> Resumed {
        while let Some(&handle) = reached.front() {
            let fighter = self.fighters.get_mut(&handle).filter(|it| !it.is_playing_events);
            let due =
                fighter.and_then(|it| it.due.pop_front_if(|due| matches!(due, Due::Event(_))));
            if let Some(Due::Event(event)) = due {
                self.note_event(handle, event);
                return Err(Request::Event(handle, event));
            }
            reached.pop_front();
        }
        Ok(())
    }

    fn note_event(&mut self, handle: Handle, event: Event) {
        if let (Event::SwingStarted { .. }, Some(fighter)) = (event, self.fighters.get_mut(&handle))
        {
            (fighter.lunge.done, fighter.clip_hit_time) = (0.0, None);
            self.note_dodger(handle);
        }
    }
}

impl Fighter {
    pub(super) fn apply(&mut self, input: Input, tuning: &Tuning) -> Option<Due> {
        let wanted = match &input {
            Input::Press { strong, .. } => self.combo.move_after(*strong).map(Move::id),
            Input::Perform { id, .. } => Some(id.as_str()),
            Input::Interrupt | Input::Warp(_) => None,
        };
        if wanted.is_some_and(|id| self.cooldown(id) > 0.0) {
            return None;
        }
        if matches!(input, Input::Interrupt) && self.swing().is_some() {
            // Its rest starts now, and not in the frames that it has skipped.
            self.drop_skipped_time();
        }
        let event = match (&mut self.role, input) {
            (Role::Player(_), Input::Press { strong, direction }) => {
                self.combo.press_towards(strong, direction)
            }
            (role, Input::Perform { id, direction }) => {
                let started = self.combo.perform(&id, direction)?;
                (self.agent.state.string_length, self.agent.move_reason) = (0, Some(GAMES_CHOICE));
                if let Role::Companion(brain) = role {
                    // The end of its old swing would be played out after the start of the new one.
                    brain.machine.interrupt(&mut Vec::new());
                }
                Some(started)
            }
            (role, Input::Interrupt) => {
                (self.cancellations, self.open_hit) = (self.cancellations + 1, None);
                self.due.retain(|due| !matches!(due, Due::Strike(_)));
                if let Role::Companion(brain) = role {
                    brain.interrupt(&mut self.due);
                }
                self.combo.interrupt()
            }
            (Role::Companion(brain), Input::Warp(position)) if is_somewhere(position) => {
                self.due.extend(self.combo.interrupt().map(Due::from));
                self.agent.set_destination(None);
                brain.warp(position, &mut self.due);
                self.pose.get_or_insert_default().position = position;
                let (position, velocity) = (Some(position), Some(Vec3::ZERO));
                let jump =
                    Movement { position, velocity, is_teleport: true, ..Movement::default() };
                return Some(Due::Move(jump));
            }
            _ => None,
        };
        self.note(event?, tuning)
    }

    /// A combo makes one transition at a time, since a handler may press or interrupt.
    fn next_due(&mut self, tuning: &Tuning) -> Option<Due> {
        self.due.pop_front().or_else(|| {
            let clip_hit_time = self.clip_hit_time;
            let event = self.combo.next_event_with(clip_hit_time)?;
            self.note(event, tuning)
        })
    }

    fn note(&mut self, event: ComboEvent, tuning: &Tuning) -> Option<Due> {
        if let Some(player) = self.as_player_mut() {
            player.feedback.note(&event, &tuning.feedback);
        }
        if matches!(event, ComboEvent::StepStarted { .. }) {
            self.start_cooldown();
            self.agent.state.string_length = self.agent.state.string_length.saturating_add(1);
        }
        Some(event.into())
    }

    fn starts_next_step(&self) -> bool {
        self.combo.is_queued() && self.combo.is_past_cancel_point()
    }
}
