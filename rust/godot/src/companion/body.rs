//! Moving a companion's CharacterBody3D as the core planned.

use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{
    CapsuleShape3D, CharacterBody3D, Engine, KinematicCollision3D, PhysicsServer3D,
};
use godot::prelude::*;
use tandem_core::companion::{Motion, Plan};

use crate::engine::to_godot;
use crate::tuning;

/// Less of a drop than this is the margin that the body keeps from the floor.
const RESTING: f32 = 0.005;

pub fn set_defaults(body: &mut CharacterBody3D) {
    body.set_collision_layer(0);
    // A game that disables processing to call `advance` itself still needs the body in its space.
    body.set_disable_mode(DisableMode::KEEP_ACTIVE);
    // A platform's speed would be added to the planned stride.
    body.set_platform_floor_layers(0);
}

/// Gives the default capsule to a body that has no shape.
pub fn ensure_shape(body: &mut Gd<CharacterBody3D>) {
    if !body.get_shape_owners().is_empty() {
        return;
    }
    let rules = &tuning().companion.body;
    let mut capsule = CapsuleShape3D::new_gd();
    capsule.set_radius(rules.radius as f32);
    capsule.set_height(rules.height as f32);
    let itself = body.clone();
    let owner = body.create_shape_owner(&itself);
    body.shape_owner_add_shape(owner, &capsule);
    body.shape_owner_set_transform(
        owner,
        Transform3D::IDENTITY.translated(Vector3::UP * rules.height as f32 / 2.0),
    );
}

/// Leaves `velocity` at what the body really did, for games that read it.
pub fn carry_out(body: &mut Gd<CharacterBody3D>, plan: Plan, delta: f64) {
    let from = body.get_global_position();
    let can_collide = |body: &Gd<CharacterBody3D>| {
        PhysicsServer3D::singleton().body_get_space(body.get_rid()).is_valid()
    };
    match plan.motion {
        Motion::Stay => {}
        Motion::Place(position) => body.set_global_position(to_godot(position)),
        Motion::Teleport(position) => {
            body.set_global_position(to_godot(position));
            body.reset_physics_interpolation();
        }
        Motion::Slide(offset) if can_collide(body) => slide(body, to_godot(offset)),
        Motion::Slide(offset) => body.set_global_position(from + to_godot(offset)),
    }
    if let Some(height) = plan.height_without_floor {
        let mut position = body.get_global_position();
        let floor = can_collide(body).then(|| drop_to_floor(body)).flatten();
        position.y = floor.map_or(height, |drop| position.y - drop);
        body.set_global_position(position);
    }
    let travelled = matches!(plan.motion, Motion::Place(_) | Motion::Slide(_));
    let velocity =
        if travelled { (body.get_global_position() - from) / delta as f32 } else { Vector3::ZERO };
    body.set_velocity(velocity);
}

fn slide(body: &mut Gd<CharacterBody3D>, offset: Vector3) {
    // `move_and_slide` multiplies by the engine's own frame time, which need not be the step's.
    let engine_delta = match Engine::singleton().is_in_physics_frame() {
        true => body.get_physics_process_delta_time(),
        false => body.get_process_delta_time(),
    };
    if engine_delta > 0.0 {
        body.set_velocity(offset / engine_delta as f32);
        body.move_and_slide();
    } else {
        body.move_and_collide(offset);
    }
}

/// How far the body can sink before it rests, if there is a floor in reach.
fn drop_to_floor(body: &mut Gd<CharacterBody3D>) -> Option<f32> {
    let reach = Vector3::DOWN * tuning().companion.body.floor_reach as f32;
    let (from, landing) = (body.get_global_transform(), KinematicCollision3D::new_gd());
    let lands = body.test_move_ex(from, reach).collision(&landing).done();
    lands.then(|| -landing.get_travel().y).map(|drop| if drop < RESTING { 0.0 } else { drop })
}
