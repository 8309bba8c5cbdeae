//! Shaping a cone by dragging points on it.

use glam::Vec3;

use super::Cone;
use super::outline::spoke;
use crate::Pose;

const SHORTEST_RANGE: f64 = 0.1;
/// A ray that all but misses its plane would throw a handle to the horizon.
const FARTHEST: f32 = 1000.0;
const STEEPEST_SHOWN_DEG: f64 = 60.0;

/// A point on a cone that stands for one of its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConeHandle {
    /// The middle of the far edge.
    Range,
    /// The apex.
    Apex,
    /// The end of the far edge.
    Opening,
    /// The top of the far edge.
    Slope,
}

impl ConeHandle {
    /// Every handle.
    pub const ALL: [Self; 4] = [Self::Range, Self::Apex, Self::Opening, Self::Slope];

    /// The field of a weapon that it sets.
    pub fn field(self) -> &'static str {
        match self {
            Self::Range => "hit_h_dist",
            Self::Apex => "hit_v_dist",
            Self::Opening => "hit_h_angle_deg",
            Self::Slope => "hit_v_angle_deg",
        }
    }

    /// Where it is.
    pub fn position(self, cone: Cone, origin: Pose) -> Vec3 {
        let (apex, range) = (cone.apex(origin), cone.h_dist + cone.v_dist);
        match self {
            Self::Range => spoke(apex, range, 0.0),
            Self::Apex => apex.position,
            Self::Opening => spoke(apex, range, cone.h_angle_deg.to_radians()),
            // On a steep slope it slides towards the apex, to stay in sight.
            Self::Slope => {
                let slope = cone.v_angle_deg.min(90.0);
                let length = range / libm::cos(slope.min(STEEPEST_SHOWN_DEG).to_radians());
                let (rise, run) = libm::sincos(slope.to_radians());
                spoke(apex, length * run, 0.0) + Vec3::Y * (length * rise) as f32
            }
        }
    }

    /// Its figure when it is dragged under a ray, to the centimetre or the tenth of a degree.
    /// `None` if the ray does not pass where it can go.
    pub fn drag(self, cone: Cone, origin: Pose, from: Vec3, direction: Vec3) -> Option<f64> {
        let (apex, forward) = (cone.apex(origin).position, origin.forward());
        let side = Vec3::Y.cross(forward);
        let normal = match self {
            Self::Range | Self::Apex => direction.reject_from(forward).try_normalize()?,
            Self::Opening => Vec3::Y,
            Self::Slope => side,
        };
        let distance = (apex - from).dot(normal) / direction.dot(normal);
        let offset =
            (0.0..FARTHEST).contains(&distance).then(|| from + direction * distance - apex)?;
        let along = |axis: Vec3| f64::from(offset.dot(axis));
        let angle = |axis| libm::atan2(along(axis).abs(), along(forward)).to_degrees();
        let (figure, steps) = match self {
            Self::Range => ((along(forward) - cone.v_dist).max(SHORTEST_RANGE), 100.0),
            Self::Apex => ((cone.v_dist - along(forward)).max(0.0), 100.0),
            Self::Opening => (angle(side), 10.0),
            Self::Slope => (angle(Vec3::Y).min(90.0), 10.0),
        };
        Some((figure * steps).round() / steps)
    }
}
