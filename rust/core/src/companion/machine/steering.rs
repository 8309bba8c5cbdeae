//! How the body moves in each state.

use glam::Vec3;

use super::{Companion, Frame, Mode};
use crate::companion::{CompanionEvent, Motion, Plan, State};
use crate::geometry::{ease_yaw, lift, planar_offset, yaw_towards};
use crate::planar_distance;

/// A body this close to the leader's height has no need to look for a floor.
const LEVEL_WITH_LEADER: f32 = 0.01;

impl Companion {
    pub(super) fn steer(&mut self, frame: &mut Frame, state_before: State) -> Plan {
        let rules = &frame.tuning.companion;
        let (own, leader) = (frame.senses.own, frame.leader);
        let left_behind =
            planar_distance(own.position, leader.position) > rules.follow.teleport_distance;
        let target_yaw = frame.target.and_then(|target| yaw_towards(own.position, target));
        match &self.mode {
            Mode::Follow if frame.senses.dismissed => frame.stand(own.yaw),
            Mode::Follow if left_behind => self.teleport(frame),
            Mode::Follow => match self.follower.replay(frame.delta, own.position, leader, rules) {
                Some(place) => Plan {
                    motion: Motion::Place(place),
                    yaw: frame.turn_towards(place),
                    height_without_floor: None,
                },
                None => frame.stand(ease_yaw(
                    own.yaw,
                    leader.yaw,
                    rules.follow.standing_turn_rate,
                    frame.delta,
                )),
            },
            Mode::Engage => {
                let target = frame.target.unwrap_or(own.position);
                frame.approach(target, rules.combat.engage_speed, self.reach(frame))
            }
            _ if frame.aiming => frame.stand(target_yaw.unwrap_or(own.yaw)),
            Mode::Swing(..) => frame.stand(own.yaw),
            Mode::Cooldown(_) => {
                frame.stand(frame.turn_towards(frame.target.unwrap_or(own.position)))
            }
            Mode::Regroup
                if state_before == State::Regroup
                    && (left_behind || self.progress.has_stalled(&rules.combat)) =>
            {
                let plan = self.teleport(frame);
                self.resume_following(frame);
                plan
            }
            Mode::Regroup => frame.approach(
                leader.position,
                rules.combat.regroup_speed,
                rules.combat.regroup_distance,
            ),
        }
    }

    fn teleport(&mut self, frame: &mut Frame) -> Plan {
        let leader = frame.leader;
        let behind = leader.position
            - leader.forward() * frame.tuning.companion.follow.teleport_behind as f32;
        self.follower.forget_trail();
        frame.events.push(CompanionEvent::Teleported);
        Plan { motion: Motion::Teleport(behind), yaw: leader.yaw, height_without_floor: None }
    }
}

impl Frame<'_> {
    fn stand(&self, yaw: f64) -> Plan {
        let height = self.leader.position.y;
        let off_level = (self.senses.own.position.y - height).abs() > LEVEL_WITH_LEADER;
        Plan { motion: Motion::Stay, yaw, height_without_floor: off_level.then_some(height) }
    }

    /// Straight at `goal`. A long frame stops well inside `arrival`, and never overshoots.
    fn approach(&self, goal: Vec3, speed: f64, arrival: f64) -> Plan {
        let offset = planar_offset(self.senses.own.position, goal);
        let stride = (speed * self.delta).min((offset.length() - arrival / 2.0).max(0.0));
        Plan {
            motion: Motion::Slide(lift(offset.normalize_or_zero() * stride)),
            yaw: self.turn_towards(goal),
            height_without_floor: Some(self.leader.position.y),
        }
    }

    fn turn_towards(&self, point: Vec3) -> f64 {
        let own = self.senses.own;
        let wanted = yaw_towards(own.position, point).unwrap_or(own.yaw);
        ease_yaw(own.yaw, wanted, self.tuning.companion.follow.moving_turn_rate, self.delta)
    }
}
