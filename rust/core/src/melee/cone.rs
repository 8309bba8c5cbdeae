//! The shape that a swing covers.

use glam::Vec3;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::geometry::{at_most, heading, planar_offset};
use crate::{Pose, Target};

/// Closer to the apex than this, a target has no direction to test.
const AT_APEX: f64 = 0.0001;

/// A cone whose apex is behind the attacker, so that it also covers a target that is touching.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cone {
    /// Range ahead of the attacker.
    pub h_dist: f64,
    /// How far behind the attacker the apex is.
    pub v_dist: f64,
    /// Half of the horizontal opening.
    pub h_angle_deg: f64,
    /// The steepest slope up or down; 90 or more is unbounded.
    pub v_angle_deg: f64,
}

impl Cone {
    /// The planar distance from the apex to `point`, if a target of that radius there is inside.
    pub fn distance(&self, origin: Pose, point: Vec3, radius: f64) -> Option<f64> {
        self.measure(origin)(point, radius)
    }

    /// Whether a target at `point` would be inside at some radius and height.
    pub fn faces(&self, origin: Pose, point: Vec3) -> bool {
        Self { v_angle_deg: 90.0, ..*self }.distance(origin, point, f64::MAX).is_some()
    }

    /// No target whose edge is further than this from the origin is inside.
    pub fn extent(&self) -> f64 {
        self.h_dist + 2.0 * self.v_dist
    }

    /// The targets inside, nearest to the apex first, one for each body.
    pub fn scan(&self, origin: Pose, targets: impl IntoIterator<Item = Target>) -> Vec<Target> {
        let measure = self.measure(origin);
        let mut inside: Vec<(f64, Target)> = targets
            .into_iter()
            .filter_map(|target| {
                let distance =
                    target.own_distance.or_else(|| measure(target.centre(), target.radius));
                Some((distance?, target))
            })
            .collect();
        inside.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        one_for_each_body(inside.into_iter().map(|(_, target)| target)).collect()
    }

    /// As [`distance`](Self::distance), for a target that may be moved up to `leeway` from `point`
    /// on the ground plane, to wherever it is nearest to the apex and inside.
    pub(super) fn distance_with_leeway(
        &self,
        origin: Pose,
        point: Vec3,
        radius: f64,
        leeway: f64,
    ) -> Option<f64> {
        let forward = heading(origin.yaw);
        let from_apex = planar_offset(origin.position, point) + forward * self.v_dist;
        let off_axis = libm::atan2(forward.perp_dot(from_apex).abs(), forward.dot(from_apex));
        // The line from the apex that passes nearest to the point cuts the longest chord.
        let missed_by = (off_axis - self.h_angle_deg.to_radians()).max(0.0);
        let along = from_apex.length() * libm::cos(missed_by);
        let across = from_apex.length() * libm::sin(missed_by);
        let half_chord = (leeway * leeway - across * across).max(0.0).sqrt();
        let rise = (f64::from(point.y) - f64::from(origin.position.y)).abs();
        let is_level = at_most(rise, 0.0) || self.v_angle_deg >= 90.0;
        let least = if is_level { 0.0 } else { rise / libm::tan(self.v_angle_deg.to_radians()) };
        let distance = (along - half_chord).max(least);
        let is_inside = at_most(across, leeway)
            && at_most(distance, along + half_chord)
            && at_most(distance, self.h_dist + self.v_dist + radius);
        is_inside.then_some(distance)
    }

    fn measure(self, origin: Pose) -> impl Fn(Vec3, f64) -> Option<f64> {
        let forward = heading(origin.yaw);
        move |point, radius| {
            let from_apex = planar_offset(origin.position, point) + forward * self.v_dist;
            let distance = from_apex.length();
            if !at_most(distance, self.h_dist + self.v_dist + radius) {
                return None;
            }
            let off_axis = libm::atan2(forward.perp_dot(from_apex).abs(), forward.dot(from_apex));
            let rise = f64::from(point.y) - f64::from(origin.position.y);
            let within_angles = at_most(off_axis, self.h_angle_deg.to_radians())
                && at_most(libm::atan2(rise.abs(), distance), self.v_angle_deg.to_radians());
            (distance <= AT_APEX || within_angles).then_some(distance)
        }
    }
}

/// Keeps the first target of each body.
pub(super) fn one_for_each_body(
    targets: impl IntoIterator<Item = Target>,
) -> impl Iterator<Item = Target> {
    let mut bodies = FxHashSet::default();
    targets.into_iter().filter(move |target| bodies.insert(target.body))
}
