//! Targets that are larger than the default.
//!
//! Such a target counts as a default-sized one, its stand-in, that stands wherever inside it is
//! easiest to hit. So nobody has to walk into a boss, or misses its flank or its legs.

use glam::Vec3;

use super::{Cone, MeleeRules};
use crate::geometry::{lift, planar_offset};
use crate::{Pose, Target};

/// A stand-in keeps this far from its attacker, who then still has a direction to face.
const LEAST_GAP: f64 = 0.01;
/// A larger target counts as this large, so that sums with its size stay finite.
const LARGEST: f64 = 1e6;

impl MeleeRules {
    /// How far from a target's middle its stand-in may be, on the ground plane.
    pub(crate) fn leeway(&self, target: &Target) -> f64 {
        (target.radius.min(LARGEST) - self.target_radius).max(0.0)
    }

    /// The stand-in that is nearest to an attacker who stands at `feet`.
    pub(crate) fn stand_in(&self, target: &Target, feet: Vec3) -> Target {
        let towards = planar_offset(target.position, feet);
        let shift = self.leeway(target).min(towards.length() - LEAST_GAP).max(0.0);
        let mut stand_in = self.at_swing_height(target, feet);
        stand_in.position += lift(towards.normalize_or_zero() * shift);
        stand_in
    }

    /// How far a target is from the apex of an attacker's cone, if it is inside.
    pub(super) fn distance_in(&self, cone: Cone, attacker: Pose, target: &Target) -> Option<f64> {
        let origin = self.cone_origin(attacker);
        let is_large = target.radius > self.target_radius || target.height > self.target_height;
        if !is_large || target.own_distance.is_some() {
            return target
                .own_distance
                .or_else(|| cone.distance(origin, target.centre(), target.radius));
        }
        let small = self.at_swing_height(target, attacker.position);
        cone.distance_with_leeway(origin, small.centre(), small.radius, self.leeway(target))
    }

    /// The stand-in on the target's axis whose middle is nearest to the height of a swing.
    fn at_swing_height(&self, target: &Target, feet: Vec3) -> Target {
        let height = target.height.min(self.target_height);
        let wanted = f64::from(feet.y - target.position.y) + self.origin_height - height / 2.0;
        let raised_by = wanted.min(target.height.min(LARGEST) - height).max(0.0);
        Target {
            position: target.position + Vec3::Y * raised_by as f32,
            radius: target.radius.min(self.target_radius),
            height,
            ..*target
        }
    }
}
