//! Which way a character faces. Many games turn the model and never the body.

use godot::prelude::*;
use tandem_core::Pose;

use crate::engine::{NodeRef, to_core};
use crate::rig::TandemRig;

/// A character's facing settings.
#[derive(Clone, Copy, Default)]
pub struct Facing {
    pub node: NodeRef<Node3D>,
    pub negative_z: bool,
}

impl Facing {
    /// The body's feet, with the yaw of the named node, else of the rig's model, else of the body.
    pub fn pose(self, body: &Gd<Node3D>, rig: NodeRef<TandemRig>) -> Pose {
        let turned = self.node.in_tree().or_else(|| rig.model()?.in_tree());
        let forward = turned.as_ref().unwrap_or(body).get_global_basis().col_c();
        let forward = if self.negative_z { -forward } else { forward };
        let yaw = f64::from(forward.x).atan2(forward.z.into());
        Pose { position: to_core(body.get_global_position()), yaw }
    }

    /// Turns the named node, else the body with everything on it.
    pub fn turn(self, body: &Gd<Node3D>, angle: f64) {
        if angle != 0.0 {
            self.node
                .in_tree()
                .unwrap_or_else(|| body.clone())
                .global_rotate(Vector3::UP, angle as f32);
        }
    }
}
