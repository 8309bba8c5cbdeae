//! A companion's collision shape.

use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{CapsuleShape3D, CharacterBody3D};
use godot::prelude::*;

use crate::tuning;

pub fn set_defaults(body: &mut CharacterBody3D) {
    body.set_collision_layer(0);
    // A game that disables processing to call `advance` still needs the body in its space.
    body.set_disable_mode(DisableMode::KEEP_ACTIVE);
}

/// The height of the body's lowest point above its origin. One with no shape gets the default capsule.
pub fn fit(body: &mut Gd<CharacterBody3D>) -> f32 {
    let owners = body.get_shape_owners();
    if owners.is_empty() {
        add_capsule(body);
    }
    let lowest_points = owners.as_slice().iter().filter_map(|&owner| {
        let owner = owner as u32;
        let is_used =
            !body.is_shape_owner_disabled(owner) && body.shape_owner_get_shape_count(owner) > 0;
        let outline = is_used.then(|| body.shape_owner_get_shape(owner, 0)?.get_debug_mesh())??;
        let placed = Transform3D::new(body.get_basis(), Vector3::ZERO)
            * body.shape_owner_get_transform(owner);
        Some((placed * outline.get_aabb()).position.y)
    });
    lowest_points.reduce(f32::min).unwrap_or(0.0)
}

fn add_capsule(body: &mut Gd<CharacterBody3D>) {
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
