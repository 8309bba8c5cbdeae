//! The edges of the shapes that the rules test, for drawing.

use std::f64::consts::PI;

use glam::Vec3;

use super::{Area, Cone, MeleeRules, Move};
use crate::Pose;

const SEGMENTS_IN_A_CIRCLE: f64 = 48.0;

/// From one point to another.
pub type Line = [Vec3; 2];

/// A level arc that reaches `half_angle` radians to each side of where `centre` faces.
fn arc(centre: Pose, radius: f64, half_angle: f64) -> Vec<Line> {
    let count = (half_angle / PI * SEGMENTS_IN_A_CIRCLE).ceil().max(1.0);
    let point =
        |index: u32| spoke(centre, radius, half_angle * (2.0 * f64::from(index) / count - 1.0));
    (0..count as u32).map(|index| [point(index), point(index + 1)]).collect()
}

/// A level circle.
pub fn circle(position: Vec3, radius: f64) -> Vec<Line> {
    arc(Pose { position, yaw: 0.0 }, radius, PI)
}

/// An upright cylinder, with a ring at the height that a swing tests.
pub fn cylinder(feet: Vec3, radius: f64, height: f64) -> Vec<Line> {
    let raised = |share: f64| feet + Vec3::Y * (share * height) as f32;
    let rings = [0.0, 0.5, 1.0].into_iter().flat_map(|share| circle(raised(share), radius));
    let uprights = [0.0, 0.5, 1.0, 1.5].map(|half_turns| {
        [0.0, 1.0]
            .map(|share| spoke(Pose { position: raised(share), yaw: 0.0 }, radius, half_turns * PI))
    });
    rings.chain(uprights).collect()
}

pub(super) fn spoke(centre: Pose, radius: f64, angle: f64) -> Vec3 {
    centre.position + Pose { yaw: centre.yaw + angle, ..centre }.forward() * radius as f32
}

impl Cone {
    pub(super) fn apex(&self, origin: Pose) -> Pose {
        Pose { position: spoke(origin, -self.v_dist, 0.0), ..origin }
    }

    /// The edges of the space in which a target of no radius is hit. Where the slope is unbounded,
    /// the walls are cut off `cut` above and below.
    pub fn outline(&self, origin: Pose, cut: f64) -> Vec<Line> {
        let apex = self.apex(origin);
        let (range, half_angle) = (self.h_dist + self.v_dist, self.h_angle_deg.to_radians());
        let (near, far) = match self.v_angle_deg {
            90.0.. => (cut, cut),
            slope => (0.0, range * libm::tan(slope.to_radians())),
        };
        let mut lines = Vec::new();
        for side in [-1.0, 0.0, 1.0] {
            let raised = |rise: f64| apex.position + Vec3::Y * (side * rise) as f32;
            let rim = Pose { position: raised(far), ..apex };
            lines.extend(arc(rim, range, half_angle));
            for angle in [-half_angle, 0.0, half_angle] {
                lines.push([raised(near), spoke(rim, range, angle)]);
                lines.push([spoke(apex, range, angle), spoke(rim, range, angle)]);
            }
            lines.push([apex.position, raised(near)]);
        }
        lines.retain(|[from, to]| from != to);
        lines
    }
}

impl Move {
    /// The edges of the space that it hits, for an attacker at `feet`. For a shot, its line of flight.
    #[doc(hidden)]
    pub fn outline(&self, feet: Pose, is_flat: bool, rules: &MeleeRules) -> Vec<Line> {
        let origin = rules.cone_origin(self.origin(feet, None));
        let (cone, cut) = match self.area(feet) {
            _ if !self.values.hits => return Vec::new(),
            Area::Cone(cone) => (cone, rules.origin_height),
            Area::Sector { reach, half_angle_deg, height } => {
                (Cone::slice(reach, half_angle_deg), height / 2.0)
            }
            Area::Path { by, .. } => return vec![[origin.position, origin.position + by]],
        };
        if is_flat { Cone { v_angle_deg: 0.0, ..cone } } else { cone }.outline(origin, cut)
    }
}
