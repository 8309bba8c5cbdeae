//! What an attacker knows about something that it could hit.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The caller's handle for a target. The core only compares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TargetId(pub i64);

/// A living target: an upright cylinder standing on `position`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// This cylinder.
    pub id: TargetId,
    /// Whose it is. A body with several cylinders is struck once a swing.
    pub body: TargetId,
    /// The centre of its base.
    pub position: Vec3,
    /// Adds to an attacker's range.
    pub radius: f64,
    /// The point tested is half of this above `position`.
    pub height: f64,
    /// From a target that has tested the cone against a shape of its own, and found itself inside.
    pub own_distance: Option<f64>,
}

impl Target {
    /// The point that is tested.
    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * (self.height / 2.0) as f32
    }
}

/// The members to look for on a game's own enemies; see `data/target_names.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the data file explains each field")]
pub struct TargetNames {
    pub alive_property: String,
    pub hurtbox_property: String,
    pub hit_method: String,
    pub damage_method: String,
    pub cone_method: String,
    pub data_property: String,
    pub data_radius_property: String,
    pub data_height_property: String,
    pub radius_property: String,
    pub height_property: String,
}
