//! Keeping the physics body of a character that we move in step with it, at the least cost.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;

pub struct Collider {
    pub body: Gd<CharacterBody3D>,
    pub rid: Rid,
    /// Whether a script, or the view of collision shapes, needs to be notified of its moves.
    is_watched: bool,
    is_static: bool,
}

impl Collider {
    /// For a body that is in the tree.
    pub fn of(body: Gd<CharacterBody3D>) -> Self {
        let mut collider = Self { rid: body.get_rid(), body, is_watched: true, is_static: false };
        collider.look_for_watchers();
        collider
    }

    pub fn look_for_watchers(&mut self) {
        let has_handler = self.body.get_script().is_some() && self.body.has_method("_notification");
        self.is_watched = has_handler || self.body.get_tree().is_debugging_collisions_hint();
    }

    /// Does `work`, which moves the node. Telling the physics costs much less than notifying a Rust node.
    pub fn follow(&mut self, work: impl FnOnce(&mut Node3D)) {
        if self.is_watched {
            return work(&mut self.body);
        }
        self.body.set_ignore_transform_notification(true);
        work(&mut self.body);
        if self.body.is_instance_valid() {
            self.body.set_ignore_transform_notification(false);
            self.send_transform();
        }
    }

    /// Nothing can touch a body that is on no layer. As a static one, it leaves the physics asleep.
    pub fn make_static_if_untouchable(&mut self) {
        self.set_static(self.body.get_collision_layer() == 0);
    }

    pub fn set_static(&mut self, is_static: bool) {
        if std::mem::replace(&mut self.is_static, is_static) != is_static {
            let mode = if is_static { BodyMode::STATIC } else { BodyMode::KINEMATIC };
            PhysicsServer3D::singleton().body_set_mode(self.rid, mode);
        }
    }

    /// Physics moves a kinematic body only in its next step, so others would bump into it where it was.
    pub fn place_now(&self) {
        let mut server = PhysicsServer3D::singleton();
        let mode = server.body_get_mode(self.rid);
        server.body_set_mode(self.rid, BodyMode::STATIC);
        self.send_transform();
        server.body_set_mode(self.rid, mode);
    }

    /// The physics would take a move that makes up for skipped frames as one frame's, and would
    /// launch whatever is in the way.
    pub fn drop_momentum(&self) {
        if !self.is_static && self.body.is_instance_valid() {
            self.place_now();
            self.send_transform();
        }
    }

    fn send_transform(&self) {
        let transform = self.body.get_global_transform().to_variant();
        PhysicsServer3D::singleton().body_set_state(self.rid, BodyState::TRANSFORM, &transform);
    }
}
