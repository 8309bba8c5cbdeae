//! An NPC's scale and tint on a model, in a way that can be undone.

use godot::classes::{BaseMaterial3D, Material, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use tandem_core::tick::Appearance;

use crate::engine::{NodeRef, descendants};

/// What the model had before.
pub struct Tinting {
    model: NodeRef<Node3D>,
    scale: Vector3,
    overrides: Vec<(NodeRef<MeshInstance3D>, i32, Option<Gd<Material>>)>,
}

impl Tinting {
    /// The materials are copied, since other instances of the model share them.
    pub fn apply(model: &Gd<Node3D>, appearance: &Appearance) -> Self {
        let mut tinting =
            Self { model: NodeRef::to(model), scale: model.get_scale(), overrides: Vec::new() };
        if let Some([red, green, blue]) = appearance.tint {
            let nodes = std::iter::once(model.clone().upcast()).chain(descendants(model));
            for mesh in nodes.filter_map(|node| node.try_cast().ok()) {
                tinting.tint_mesh(mesh, Color::from_rgba8(red, green, blue, u8::MAX));
            }
        }
        model.clone().set_scale(tinting.scale * appearance.scale as f32);
        tinting
    }

    fn tint_mesh(&mut self, mut mesh: Gd<MeshInstance3D>, tint: Color) {
        for surface in 0..mesh.get_surface_override_material_count() {
            let mut copy =
                match mesh.get_active_material(surface).map(Gd::try_cast::<BaseMaterial3D>) {
                    Some(Ok(material)) => material.duplicate_resource(),
                    None => StandardMaterial3D::new_gd().upcast(),
                    // A shader of the game's own has no albedo that we know of.
                    Some(Err(_)) => continue,
                };
            let albedo = copy.get_albedo();
            copy.set_albedo(albedo * tint);
            self.overrides.push((
                NodeRef::to(&mesh),
                surface,
                mesh.get_surface_override_material(surface),
            ));
            mesh.set_surface_override_material(surface, &copy);
        }
    }

    pub fn undo(self) {
        for (mesh, surface, material) in self.overrides {
            if let Some(mut mesh) = mesh.get() {
                mesh.set_surface_override_material(surface, material.as_ref());
            }
        }
        if let Some(mut model) = self.model.get() {
            model.set_scale(self.scale);
        }
    }
}
