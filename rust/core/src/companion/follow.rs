//! FOLLOW: walking where the leader walked a moment ago.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{CompanionRules, trail::Trail};
use crate::geometry::{heading, lift, turn_between, yaw_towards};
use crate::{Pose, planar_distance};

/// A speed that rises from 0 at `ring` to `cap` a `ramp` further out.
pub fn follow_speed(distance: f64, ring: f64, ramp: f64, cap: f64) -> f64 {
    if ramp > 0.0 {
        cap * ((distance - ring) / ramp).clamp(0.0, 1.0)
    } else if distance > ring {
        cap
    } else {
        0.0
    }
}

/// The way back onto the trail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Blend {
    from: Vec3,
    share: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Follower {
    trail: Trail,
    /// `None` while off the trail.
    blend: Option<Blend>,
}

impl Follower {
    pub(super) fn record(&mut self, delta: f64, leader: Vec3, rules: &CompanionRules) {
        let span = rules.follow.trail_delay + rules.follow.speed_window;
        // A longer frame shows the same trail, and would cost its clock precision.
        self.trail.record(delta.min(span * 1e3), leader, span);
    }

    /// The next move blends in from wherever the companion then stands.
    pub(super) fn leave_trail(&mut self) {
        self.blend = None;
    }

    pub(super) fn forget_trail(&mut self) {
        self.trail.clear();
        self.leave_trail();
    }

    /// Where to be after this frame, or `None` to stand because the leader stood.
    pub(super) fn replay(
        &mut self,
        delta: f64,
        own: Vec3,
        leader: Pose,
        rules: &CompanionRules,
    ) -> Option<Vec3> {
        let follow = &rules.follow;
        let goal = self.trail.position_ago(follow.trail_delay)?;
        let before = self.trail.position_ago(follow.trail_delay + follow.speed_window)?;
        if planar_distance(before, goal) / follow.speed_window < rules.locomotion.idle_speed {
            self.leave_trail();
            return None;
        }
        let blend = self.blend.get_or_insert(Blend { from: own, share: 0.0 });
        blend.share = (blend.share + follow.blend_rate * delta).min(1.0);
        let wanted = blend.from.lerp(goal, blend.share as f32);
        if planar_distance(wanted, leader.position) >= follow.personal_space {
            return Some(wanted);
        }
        let (place, held_back) =
            skirt_leader(own, wanted, leader, rules.combat.regroup_speed * delta, rules);
        if held_back {
            self.blend = Some(Blend { from: place, share: 0.0 });
        }
        Some(place)
    }
}

/// The place on the edge of the leader's personal space that stands in for `wanted`, and whether
/// `stride` was too short to get there. Going round the edge avoids a jump when the leader doubles back.
fn skirt_leader(
    own: Vec3,
    wanted: Vec3,
    leader: Pose,
    stride: f64,
    rules: &CompanionRules,
) -> (Vec3, bool) {
    let space = rules.follow.personal_space;
    let bearing = yaw_towards(leader.position, own).unwrap_or(leader.yaw + std::f64::consts::PI);
    let turn = turn_between(bearing, yaw_towards(leader.position, wanted).unwrap_or(bearing));
    let most_turn = stride / space;
    let radius = space.min(planar_distance(own, leader.position) + stride);
    let place =
        leader.position + lift(heading(bearing + turn.clamp(-most_turn, most_turn)) * radius);
    (place.with_y(wanted.y), turn.abs() > most_turn)
}
