//! Testing how far a body would get, without moving it.
//!
//! `move_and_slide` would move it, climbs no step, and goes by the engine's frame time.

use godot::classes::{
    CharacterBody3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;

use super::Surface;

/// A sweep gives up, as if clear, after passing through so many characters.
const MOST_PASSED: usize = 8;

/// Keeps its query objects, since making them costs a good part of a test.
#[derive(Default)]
pub struct Sweeper {
    test: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
}

impl Sweeper {
    /// How far the body gets from `from`, and what stops it.
    pub fn sweep(
        &mut self,
        body: Rid,
        from: Transform3D,
        motion: Vector3,
        bumps_characters: bool,
    ) -> (Vector3, Option<Surface>) {
        self.test.set_from(from);
        self.test.set_motion(motion);
        let mut passed = Vec::new();
        let outcome = self.run(body, bumps_characters, &mut passed);
        if !passed.is_empty() {
            self.test.set_exclude_bodies(&Array::new());
        }
        outcome.unwrap_or((motion, None))
    }

    /// `None` if the whole motion is free.
    fn run(
        &mut self,
        body: Rid,
        bumps_characters: bool,
        passed: &mut Vec<Rid>,
    ) -> Option<(Vector3, Option<Surface>)> {
        let (mut server, result) = (PhysicsServer3D::singleton(), &self.result);
        let is_character = |collider: Gd<Object>| collider.is_dynamic_class_of::<CharacterBody3D>();
        for _ in 0..MOST_PASSED {
            if !server.body_test_motion_ex(body, &self.test).result(result).done() {
                // Being eased out of a character is no more wanted than being stopped by one.
                return bumps_characters.then(|| (result.get_travel(), None));
            }
            if bumps_characters || !result.get_collider().is_some_and(is_character) {
                let (point, normal) = (result.get_collision_point(), result.get_collision_normal());
                return Some((result.get_travel(), Some(Surface { point, normal, owner: None })));
            }
            passed.push(result.get_collider_rid());
            self.test.set_exclude_bodies(&Array::from(passed.as_slice()));
        }
        None
    }
}
