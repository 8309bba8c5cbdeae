//! Playing out what a fighter has done, as events and hits, one at a time.

use glam::Vec3;

use super::fighter::Role;
use super::job::{Context, Question, Resumed};
use super::strike::Striking;
use super::{Event, Fighter, Handle, Movement, Request, World};
use crate::Tuning;
use crate::companion::CompanionEvent;
use crate::geometry::is_somewhere;
use crate::melee::{ComboEvent, Strike};

/// Something that the game does to a fighter.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    Press { strong: bool, direction: Vec3 },
    Interrupt,
    Warp(Vec3),
}

/// Something that a fighter has done, and that is still to be played out.
#[derive(Clone, Debug)]
pub(super) enum Due {
    Event(Event),
    Strike(Strike),
    Move(Movement),
    /// The start of a step that first turns towards its press.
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
            ComboEvent::SwingStarted { step, strong } => Event::SwingStarted { step, strong },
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
    weapon_read: Question,
    pose_read: Question,
    /// What it is in the middle of, last first.
    in_hand: Vec<Due>,
    striking: Option<Striking>,
}

impl Playback {
    pub(super) fn new(fighter: Handle, input: Option<Input>) -> Self {
        let (is_outermost, weapon_read, pose_read, in_hand, striking) = Default::default();
        Self { fighter, input, is_outermost, weapon_read, pose_read, in_hand, striking }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        let handle = self.fighter;
        loop {
            if let Some(striking) = &mut self.striking {
                striking.resume(world, context)?;
                self.striking = None;
            }
            let Some(fighter) = world.fighters.get_mut(&handle) else {
                return Ok(());
            };
            if self.is_outermost.is_none() {
                self.start(fighter, context)?;
            }
            if matches!(self.in_hand.last(), Some(Due::Turn { .. })) && fighter.is_aimed() {
                self.pose_read.ask(Request::ReadPose(handle), context)?;
            }
            match self.in_hand.pop() {
                Some(Due::Event(event)) => return Err(Request::Event(handle, event)),
                Some(Due::Move(movement)) => return Err(Request::Move(handle, movement)),
                Some(Due::Strike(strike)) => self.striking = Some(Striking::new(handle, strike)),
                Some(Due::Turn { then }) => self.turn(fighter, then),
                None if self.is_outermost != Some(true) => return Ok(()),
                None => {
                    if fighter.starts_next_step() {
                        self.weapon_read.ask(Request::ReadWeapon(handle), context)?;
                    }
                    let Some(due) = fighter.next_due(context.tuning) else {
                        fighter.is_playing_events = false;
                        return Ok(());
                    };
                    self.in_hand.push(due);
                    self.weapon_read = Question::default();
                }
            }
        }
    }

    fn start(&mut self, fighter: &mut Fighter, context: &Context) -> Resumed {
        if matches!(self.input, Some(Input::Press { .. })) {
            self.weapon_read.ask(Request::ReadWeapon(self.fighter), context)?;
        }
        self.in_hand.extend(self.input.and_then(|input| fighter.apply(input, context.tuning)));
        self.is_outermost = Some(!std::mem::replace(&mut fighter.is_playing_events, true));
        Ok(())
    }

    fn turn(&mut self, fighter: &mut Fighter, then: Event) {
        self.pose_read = Question::default();
        self.in_hand.push(Due::Event(then));
        let angle = fighter.as_player().zip(fighter.valid_pose());
        let turn = angle.map_or(0.0, |(player, pose)| player.combo.turn(pose.yaw));
        if let Some(pose) = fighter.pose.as_mut().filter(|_| turn != 0.0) {
            pose.yaw += turn;
            let movement = Movement { turn, ..Movement::default() };
            self.in_hand.extend([Due::Event(Event::Turned(turn)), Due::Move(movement)]);
        }
    }
}

impl Fighter {
    fn apply(&mut self, input: Input, tuning: &Tuning) -> Option<Due> {
        let event = match (&mut self.role, input) {
            (Role::Player(player), Input::Press { strong, direction }) => {
                player.combo.press_towards(strong, direction)
            }
            (Role::Player(player), Input::Interrupt) => player.combo.interrupt(),
            (Role::Companion(brain), Input::Warp(position)) if is_somewhere(position) => {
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

    /// A player's combo makes one transition at a time, since a handler may press or interrupt.
    fn next_due(&mut self, tuning: &Tuning) -> Option<Due> {
        self.due.pop_front().or_else(|| {
            let event = self.as_player_mut()?.combo.next_event()?;
            self.note(event, tuning)
        })
    }

    fn note(&mut self, event: ComboEvent, tuning: &Tuning) -> Option<Due> {
        self.as_player_mut()?.feedback.note(&event, &tuning.feedback);
        Some(event.into())
    }

    fn is_aimed(&self) -> bool {
        self.as_player().is_some_and(|player| player.combo.is_aimed())
    }

    fn starts_next_step(&self) -> bool {
        self.as_player().is_some_and(|it| it.combo.is_queued() && it.combo.fraction() >= 1.0)
    }
}
