//! The spaces that an attack can cover, and who is inside them.

use glam::Vec3;

use super::{Cone, MeleeRules};
use crate::geometry::{at_most, planar_offset};
use crate::{Pose, Target};

/// A space that is measured from an attacker's feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Area {
    /// It tests the middle of each target.
    Cone(Cone),
    /// An upright slice of a cylinder, centred on the height of a swing. Touching it is enough.
    Sector { reach: f64, half_angle_deg: f64, height: f64 },
    /// What a ball touches as it goes from the height of a swing by this offset.
    Path { by: Vec3, radius: f64 },
}

impl Area {
    pub(crate) fn circle(radius: f64, height: f64) -> Self {
        Self::Sector { reach: radius, half_angle_deg: 180.0, height }
    }

    /// A circle that holds all of it, on the ground plane.
    pub(crate) fn bounds(self, feet: Vec3) -> (Vec3, f64) {
        match self {
            Self::Cone(cone) => (feet, cone.extent()),
            Self::Sector { reach, .. } => (feet, reach),
            Self::Path { by, radius } => (feet + by / 2.0, f64::from(by.length()) / 2.0 + radius),
        }
    }

    /// The targets inside it, nearest first.
    pub(crate) fn find(
        self,
        attacker: Pose,
        targets: impl IntoIterator<Item = Target>,
        rules: &MeleeRules,
    ) -> Vec<Target> {
        let origin = rules.cone_origin(attacker);
        let measure = |target: Target| {
            let distance = match self {
                Self::Cone(cone) => rules.distance_in(cone, attacker, &target),
                Self::Sector { reach, half_angle_deg, height } => {
                    let is_level = overlaps(&target, origin.position.y, height / 2.0);
                    let slice = Cone::slice(reach, half_angle_deg);
                    let radius = rules.leeway(&target) + target.radius.min(rules.target_radius);
                    slice
                        .distance_with_leeway(origin, target.position, 0.0, radius)
                        .filter(|_| is_level)
                }
                Self::Path { by, radius } => first_touch(origin.position, by, radius, &target),
            };
            Some(Target { own_distance: Some(distance?), ..target })
        };
        let mut inside: Vec<Target> = targets.into_iter().filter_map(measure).collect();
        inside.sort_by(|a, b| {
            a.own_distance.unwrap_or(0.0).total_cmp(&b.own_distance.unwrap_or(0.0))
        });
        inside
    }
}

impl Cone {
    /// One whose apex is on the attacker, and whose slope is unbounded.
    pub(super) fn slice(reach: f64, half_angle_deg: f64) -> Self {
        Self { h_dist: reach, v_dist: 0.0, h_angle_deg: half_angle_deg, v_angle_deg: 90.0 }
    }
}

/// Whether any of a target is within `margin` above or below the height `y`.
fn overlaps(target: &Target, y: f32, margin: f64) -> bool {
    let above_feet = f64::from(y - target.position.y);
    at_most(-above_feet, margin) && at_most(above_feet, target.height + margin)
}

/// How far a ball gets from `from` along `by` before it touches a target.
pub(crate) fn first_touch(from: Vec3, by: Vec3, radius: f64, target: &Target) -> Option<f64> {
    // Each of the two is the share of the way between which the ball is within the target's bounds.
    let (offset, stride) = (planar_offset(target.position, from), planar_offset(Vec3::ZERO, by));
    let (width, stride_squared) = (target.radius + radius, stride.length_squared());
    let beside = if stride_squared > f64::EPSILON {
        let nearest = -offset.dot(stride) / stride_squared;
        let slack = width * width - (offset + stride * nearest).length_squared();
        let half = (slack >= 0.0).then(|| (slack / stride_squared).sqrt())?;
        (nearest - half, nearest + half)
    } else {
        at_most(offset.length(), width).then_some((0.0, 1.0))?
    };
    let (rise, above_feet) = (f64::from(by.y), f64::from(from.y - target.position.y));
    let level = if rise.abs() > f64::EPSILON {
        let [a, b] = [-radius, target.height + radius].map(|edge| (edge - above_feet) / rise);
        (a.min(b), a.max(b))
    } else {
        overlaps(target, from.y, radius).then_some((0.0, 1.0))?
    };
    let (enters, leaves) = (beside.0.max(level.0).max(0.0), beside.1.min(level.1).min(1.0));
    (enters <= leaves).then(|| enters * f64::from(by.length()))
}
