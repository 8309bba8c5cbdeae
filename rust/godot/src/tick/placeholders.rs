//! Plain shapes for what a game has given no model.

use godot::classes::base_material_3d::ShadingMode;
use godot::classes::{
    BoxMesh, CapsuleMesh, MeshInstance3D, PrimitiveMesh, SphereMesh, StandardMaterial3D,
};
use godot::prelude::*;

/// A capsule with a visor, which shows where it faces.
pub fn character() -> Gd<Node3D> {
    let (mut capsule, mut visor) = (CapsuleMesh::new_gd(), BoxMesh::new_gd());
    capsule.set_radius(0.3);
    capsule.set_height(1.6);
    visor.set_size(Vector3::new(0.36, 0.12, 0.2));
    let mut character = Node3D::new_alloc();
    character.set_name("Placeholder");
    character.add_child(&shape(
        capsule.upcast(),
        Color::LIGHT_GRAY,
        ShadingMode::PER_PIXEL,
        Vector3::UP * 0.8,
    ));
    character.add_child(&shape(
        visor.upcast(),
        Color::DIM_GRAY,
        ShadingMode::PER_PIXEL,
        Vector3::new(0.0, 1.3, 0.24),
    ));
    character
}

/// A stick for an arrow, else a ball in the color of the element.
pub fn projectile(projectile_type: &str) -> Gd<Node3D> {
    let color = match projectile_type {
        "arrow" => {
            let mut stick = BoxMesh::new_gd();
            stick.set_size(Vector3::new(0.04, 0.04, 0.7));
            return shape(stick.upcast(), Color::BURLYWOOD, ShadingMode::PER_PIXEL, Vector3::ZERO);
        }
        "air" => Color::ALICE_BLUE,
        "water" => Color::DODGER_BLUE,
        "earth" => Color::OLIVE_DRAB,
        "fire" => Color::ORANGE_RED,
        _ => Color::MEDIUM_ORCHID,
    };
    let mut ball = SphereMesh::new_gd();
    ball.set_radius(0.16);
    ball.set_height(0.32);
    shape(ball.upcast(), color, ShadingMode::UNSHADED, Vector3::ZERO)
}

fn shape(
    mut mesh: Gd<PrimitiveMesh>,
    color: Color,
    shading: ShadingMode,
    position: Vector3,
) -> Gd<Node3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(color);
    material.set_shading_mode(shading);
    mesh.set_material(&material);
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_mesh(&mesh);
    instance.set_position(position);
    instance.upcast()
}
