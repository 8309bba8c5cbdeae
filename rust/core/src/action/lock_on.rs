//! The target that a player faces and prefers.

use std::cmp::Ordering;

use super::aim::{Aim, Query};
use super::job::{Context, Question, Resumed};
use super::playback::{Due, Playback};
use super::{Event, Fighter, Handle, Presence, Request, TargetState, World};
use crate::geometry::{turn_between, yaw_towards};
use crate::melee::{Area, Blow};
use crate::{Pose, Target, TargetId, planar_distance};

impl Fighter {
    /// Locks a player on to a target of the side that it attacks. Its next step reports that.
    pub fn set_lock_on(&mut self, target: Option<TargetId>) {
        if self
            .as_player_mut()
            .is_some_and(|it| std::mem::replace(&mut it.lock_on, target) != target)
        {
            // Only the last of several changes is reported.
            self.due.retain(|due| !matches!(due, Due::Event(Event::LockOnChanged(_))));
            self.due.push_back(Due::Event(Event::LockOnChanged(target)));
        }
    }

    /// The request that brings the target that it is locked on to up to date.
    pub(super) fn read_lock_on(&self) -> Option<Request> {
        Some(Request::ReadTarget(self.settings.target_side, self.as_player()?.lock_on?))
    }
}

impl World {
    pub(super) fn locked_target(&self, player: Handle) -> Option<&TargetState> {
        let fighter = self.fighter(player)?;
        let state = self.target(fighter.settings.target_side, fighter.as_player()?.lock_on?)?;
        let is_spared = fighter.attacker(player).spares(state);
        (self.presence_of(state) != Presence::Gone && !is_spared).then_some(state)
    }

    pub(super) fn locked_body(&self, player: Handle) -> Option<TargetId> {
        self.locked_target(player).map(|state| state.shape.body)
    }

    /// Lets go of a target that has died, gone or left the range.
    pub(super) fn check_lock_on(
        &mut self,
        player: Handle,
        [pose_read, target_read]: &mut [Question; 2],
        context: &Context,
    ) -> Resumed {
        let Some(read) = self.fighter(player).and_then(Fighter::read_lock_on) else {
            return Ok(());
        };
        pose_read.ask(Request::ReadPose(player), context)?;
        target_read.ask(read, context)?;
        let target = self.locked_target(player).map(|state| state.shape);
        if let Some(fighter) = self.fighters.get_mut(&player) {
            let range = fighter.as_player().map_or(0.0, |player| player.lock_on_range);
            let is_in_range = target.zip(fighter.valid_pose()).is_some_and(|(target, pose)| {
                planar_distance(pose.position, target.position) - target.radius <= range
            });
            if !is_in_range {
                fighter.set_lock_on(None);
            }
        }
        Ok(())
    }
}

/// Locks on to the next target in sight.
#[derive(Debug)]
pub(super) struct Cycling {
    player: Handle,
    goes_left: bool,
    pose_read: Question,
    aim: Option<(Aim, Pose)>,
    playback: Option<Playback>,
}

impl Cycling {
    pub(super) fn new(player: Handle, goes_left: bool) -> Self {
        Self { player, goes_left, pose_read: Question::default(), aim: None, playback: None }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        if self.playback.is_none() {
            self.pose_read.ask(Request::ReadPose(self.player), context)?;
            self.aim = self.aim.take().or_else(|| self.look_around(world));
            let Some((aim, pose)) = &mut self.aim else { return Ok(()) };
            aim.resume(world, context)?;
            let present = world.locked_target(self.player).map(|state| state.shape);
            let others =
                aim.blows.iter().filter(|it| present.is_none_or(|own| own.body != it.target.body));
            let bearing = |at| yaw_towards(pose.position, at).unwrap_or(pose.yaw);
            let best = match present {
                // The first is the nearest, where one behind counts as four times as far.
                None => least(others, |target| {
                    let turn = turn_between(pose.yaw, bearing(target.position));
                    (planar_distance(pose.position, target.position) * (1.0 + turn.abs()), 0)
                }),
                // Yaw grows to the left. Ids part those who stand in a line, so that each has its turn.
                Some(own) => {
                    let sign = if self.goes_left { 1 } else { -1 };
                    let place = |it: &Target| {
                        (
                            f64::from(sign) * bearing(it.position),
                            i64::from(sign).wrapping_mul(it.id.0),
                        )
                    };
                    let later = others.clone().filter(|blow| place(&blow.target) > place(&own));
                    least(later, place).or_else(|| least(others, place))
                }
            };
            if let Some((blow, fighter)) = best.zip(world.fighter_mut(self.player)) {
                fighter.set_lock_on(Some(blow.target.id));
            }
        }
        let playback = self.playback.get_or_insert_with(|| Playback::new(self.player, None));
        playback.resume(world, context)
    }

    fn look_around(&self, world: &World) -> Option<(Aim, Pose)> {
        let fighter = world.fighter(self.player)?;
        let (pose, range) = (fighter.valid_pose()?, fighter.as_player()?.lock_on_range);
        let query = Query::new(fighter.attacker(self.player), Area::circle(range, range), pose);
        Some((Aim::new(query), pose))
    }
}

fn least<'a>(
    blows: impl Iterator<Item = &'a Blow>,
    key: impl Fn(&Target) -> (f64, i64),
) -> Option<&'a Blow> {
    blows.min_by(|a, b| key(&a.target).partial_cmp(&key(&b.target)).unwrap_or(Ordering::Equal))
}
