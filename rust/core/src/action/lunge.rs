//! How a move carries its fighter forwards. It stops at the edge of a target.

use glam::Vec3;

use super::aim::{Aim, Query};
use super::job::{Context, Question, Resumed};
use super::{Fighter, Handle, Request, World};
use crate::Target;
use crate::melee::{Area, first_touch};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LungeState {
    /// The metres of this swing's lunge that are behind it, whether or not it could go.
    pub(crate) done: f64,
    pub(crate) velocity: Vec3,
}

impl LungeState {
    pub(super) fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO
    }
}

impl Fighter {
    /// How fast its move carries it in this step. A companion or an enemy goes; a player is the game's to move.
    pub fn lunge_velocity(&self) -> Vec3 {
        self.lunge.velocity
    }
}

/// Works out one step's velocity.
#[derive(Debug, Default)]
pub(super) struct Lunge {
    pose_read: Question,
    aim: Option<Box<Aim>>,
}

impl Lunge {
    pub(super) fn resume(
        &mut self,
        (handle, delta): (Handle, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        let Some(fighter) = world.fighters.get_mut(&handle).filter(|_| delta > 0.0) else {
            return Ok(());
        };
        fighter.lunge.velocity = Vec3::ZERO;
        let Some(swing) = fighter.swing_clock() else { return Ok(()) };
        let (action, done) = (swing.action(), swing.action().lunged_by(swing.fraction()));
        if done == fighter.lunge.done {
            return Ok(());
        }
        self.pose_read.ask(Request::ReadPose(handle), context)?;
        let Some(pose) = fighter.valid_pose() else { return Ok(()) };
        let mut by = pose.forward() * (done - fighter.lunge.done) as f32;
        // A dodge goes through whoever the game's physics lets it.
        if action.values.hits {
            let radius = fighter.agent.radius;
            let around = Area::circle(f64::from(by.length()) + radius, action.values.height);
            let query = Query::new(fighter.attacker(handle), around, pose);
            let aim = self.aim.get_or_insert_with(|| Box::new(Aim::new(query)));
            aim.resume(world, context)?;
            let ahead = aim.blows.iter().filter(|blow| blow.away.dot(by) > 0.0);
            let gaps = ahead.filter_map(|blow| {
                let level = Target {
                    position: blow.target.position.with_y(pose.position.y),
                    ..blow.target
                };
                first_touch(pose.position, by, radius, &level)
            });
            by = by.clamp_length_max(gaps.fold(f64::from(by.length()), f64::min) as f32);
        }
        if let Some(fighter) = world.fighters.get_mut(&handle) {
            let velocity = Some(by / delta as f32).filter(|it| it.is_finite()).unwrap_or_default();
            fighter.lunge = LungeState { done, velocity };
        }
        Ok(())
    }
}
