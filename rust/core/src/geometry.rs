//! Distances and headings on the ground plane. Yaw 0 faces +Z.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Positions are 32-bit, so a point placed on a bound can land just outside it.
const BOUND_SLACK: f64 = 1e-5;

/// Where a fighter stands and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Its feet.
    pub position: Vec3,
    /// Radians about Y; it faces (sin yaw, cos yaw) in XZ.
    pub yaw: f64,
}

impl Pose {
    /// The flat unit vector that it faces.
    pub fn forward(self) -> Vec3 {
        lift(heading(self.yaw))
    }

    pub(crate) fn is_somewhere(self) -> bool {
        is_somewhere(self.position) && self.yaw.is_finite()
    }
}

/// The distance between two points, ignoring height.
pub fn planar_distance(from: Vec3, to: Vec3) -> f64 {
    planar_offset(from, to).length()
}

pub(crate) fn planar_offset(from: Vec3, to: Vec3) -> DVec2 {
    to.xz().as_dvec2() - from.xz().as_dvec2()
}

pub(crate) fn lift(planar: DVec2) -> Vec3 {
    Vec3::new(planar.x as f32, 0.0, planar.y as f32)
}

pub(crate) fn heading(yaw: f64) -> DVec2 {
    DVec2::new(libm::sin(yaw), libm::cos(yaw))
}

/// `None` when the points are too close to give a direction.
pub(crate) fn yaw_towards(from: Vec3, to: Vec3) -> Option<f64> {
    let offset = planar_offset(from, to);
    (offset.is_finite() && offset.length() > 1e-4).then(|| libm::atan2(offset.x, offset.y))
}

/// The shorter turn between two yaws, signed.
pub(crate) fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// Exponential, so that the turn is alike at any frame rate.
pub(crate) fn ease_yaw(from: f64, to: f64, rate: f64, delta: f64) -> f64 {
    from + turn_between(from, to) * (1.0 - libm::exp(-rate * delta))
}

/// The place on a circle round `centre` that is nearest to `wanted` within a `stride` of `own`, and
/// whether that stride fell short. Going round the edge avoids a jump to its other side.
pub(crate) fn skirt(
    own: Vec3,
    wanted: Vec3,
    centre: Vec3,
    radius: f64,
    stride: f64,
) -> (Vec3, bool) {
    let bearing = yaw_towards(centre, own).or(yaw_towards(centre, wanted)).unwrap_or(PI);
    let turn = turn_between(bearing, yaw_towards(centre, wanted).unwrap_or(bearing));
    let most_turn = stride / radius;
    let out = radius.min(planar_distance(own, centre) + stride);
    let place = centre + lift(heading(bearing + turn.clamp(-most_turn, most_turn)) * out);
    (place.with_y(wanted.y), turn.abs() > most_turn)
}

/// An inclusive bound. False for NaN.
pub(crate) fn at_most(value: f64, bound: f64) -> bool {
    value <= bound + BOUND_SLACK
}

/// False for NaN, and for a point so far out that distances to it would overflow.
pub(crate) fn is_somewhere(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(1e12)).all()
}
