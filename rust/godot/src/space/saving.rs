//! The engine's part in a fighter's `save_state` and `load_state`.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use tandem_core::TargetId;
use tandem_core::action::Handle;
use tandem_core::snapshot::{Attachments, Names, Reference, Stance};

use super::directory::Directory;
use super::fighter::FighterNodes;
use super::state::Space;
use crate::engine::{NodeRef, random_seed, refuse_state, target_id};

/// Names nodes by their paths from the one that is saved.
struct Paths<'a> {
    from: Gd<Node3D>,
    directory: &'a Directory,
}

impl Names for Paths<'_> {
    fn name_of(&self, id: TargetId) -> Option<Reference> {
        let body = self.directory.body_of(id).in_tree().filter(|_| self.from.is_inside_tree())?;
        let hurtboxes = self.directory.hurtboxes_of(body.instance_id());
        let hurtbox = hurtboxes.iter().position(|hurtbox| hurtbox.node.target_id() == Some(id));
        Some(Reference { body: self.from.get_path_to(&body).to_string(), hurtbox })
    }

    fn find(&self, name: &Reference) -> Option<TargetId> {
        let body = self.from.try_get_node_as::<Node3D>(&name.body)?.instance_id();
        match name.hurtbox {
            Some(index) => self.directory.hurtboxes_of(body).get(index)?.node.target_id(),
            None => Some(target_id(body)),
        }
    }
}

impl Space {
    pub fn save(&self, handle: Handle) -> Option<PackedByteArray> {
        let nodes = self.nodes(handle)?;
        let paths = Paths { from: nodes.node.get()?, directory: &self.directory };
        let arguments = nodes.arguments.borrow().clone().unwrap_or_default();
        let stance = turning_node(&nodes).filter(|_| nodes.is_companion).map(|turning| Stance {
            position: paths.from.get_position().to_array(),
            basis: turning.get_basis().rows.map(|row| row.to_array()),
        });
        // Godot's encoding leaves objects out.
        let attachments =
            Attachments { stance, arguments: var_to_bytes(&arguments.to_variant()).to_vec() };
        self.fighter(handle, |fighter| fighter.save(attachments, &paths, random_seed).into())
    }

    /// Reports the cause, and gives `None`, if it refuses. Call [`show_loaded`](Self::show_loaded) next.
    pub fn load(&self, handle: Handle, bytes: &PackedByteArray) -> Option<Attachments> {
        // Else a companion's first step would meet a new leader, and forget the trail.
        self.read_pose(handle);
        let nodes = self.nodes(handle)?;
        let paths = Paths { from: nodes.node.get()?, directory: &self.directory };
        let loaded = self.world.borrow_mut().load_fighter(handle, bytes.as_slice(), &paths);
        loaded.inspect_err(|error| refuse_state(nodes.node, error)).ok()
    }

    /// Puts the body and the clips where the loaded state has them, with no signal.
    pub fn show_loaded(&self, handle: Handle, attachments: Attachments) -> Option<()> {
        let (nodes, Attachments { stance, arguments }) = (self.nodes(handle)?, attachments);
        let arguments =
            (!arguments.is_empty()).then(|| bytes_to_var(&arguments.into()).try_to().ok());
        nodes.arguments.replace(arguments.flatten());
        if let Some(Stance { position, basis }) = stance {
            turning_node(&nodes)?.set_basis(Basis { rows: basis.map(Vector3::from_array) });
            nodes.node.get()?.set_position(Vector3::from_array(position));
            nodes.node.get()?.reset_physics_interpolation();
        }
        self.read_pose(handle);
        self.world.borrow_mut().show_to_party(handle);
        let rig = nodes.rig(true);
        self.update_strong_effects(&nodes);
        match self.fighter(handle, |fighter| fighter.swing())? {
            None => rig.silently(NodeRef::end_attack),
            Some(_) if self.is_winding_up(handle) => rig.silently(NodeRef::wind_up),
            Some((step, fraction)) => rig.resume_swing(step, fraction),
        }
        Some(())
    }
}

fn turning_node(nodes: &FighterNodes) -> Option<Gd<Node3D>> {
    nodes.settings.borrow().facing.node.get().or_else(|| nodes.node.get())
}
