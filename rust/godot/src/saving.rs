//! What every node's `save_state` and `load_state` share.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use tandem_core::snapshot::{self, Saved, SnapshotError};
use tandem_core::{TargetId, Vec3};

use crate::engine::{LooseDictionary, NodeRef, complain, to_core, to_godot};
use crate::hit::TandemHit;
use crate::targets::{Member, hurtboxes_of};

/// No node has this id, so a target that cannot be found counts as lost.
const LOST: TargetId = TargetId(0);

pub fn to_bytes<T: Saved>(state: &T) -> PackedByteArray {
    snapshot::save(state).into()
}

/// Reports the cause if it refuses.
pub fn from_bytes<T: Saved, N: Inherits<Node>>(
    node: NodeRef<N>,
    bytes: &PackedByteArray,
) -> Option<T> {
    snapshot::load(bytes.as_slice()).inspect_err(|error| refuse(node, error)).ok()
}

pub fn refuse<N: Inherits<Node>>(node: NodeRef<N>, error: &SnapshotError) {
    complain(node, &format!("keeps its state, since the data {error}."));
}

/// The nodes that a snapshot names, by their paths from its own node. Instance ids would mean
/// nothing to another process.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct References(Vec<Reference>);

#[derive(PartialEq, Serialize, Deserialize)]
struct Reference {
    body: String,
    /// Which of the body's hurtboxes. One that was added by code has no stable name.
    hurtbox: Option<usize>,
}

impl References {
    /// Turns an instance id into a place in this list.
    pub fn note(&mut self, from: &Gd<Node>, handle: &mut TargetId) {
        *handle = Reference::to(*handle, from).map_or(LOST, |reference| {
            let index = self.0.iter().position(|known| *known == reference).unwrap_or_else(|| {
                self.0.push(reference);
                self.0.len() - 1
            });
            TargetId(index as i64 + 1)
        });
    }

    /// Undoes [`note`](Self::note).
    pub fn resolve(&self, from: &Gd<Node>, handle: &mut TargetId) {
        let reference =
            usize::try_from(handle.0).ok().and_then(|place| self.0.get(place.checked_sub(1)?));
        *handle = handle_of(reference.and_then(|reference| reference.find(from)));
    }
}

pub fn handle_of(node: Option<InstanceId>) -> TargetId {
    node.map_or(LOST, |id| TargetId(id.to_i64()))
}

impl Reference {
    fn to(handle: TargetId, from: &Gd<Node>) -> Option<Self> {
        let body = Member::of(handle)?.body.in_tree().filter(|_| from.is_inside_tree())?;
        let hurtboxes = hurtboxes_of(body.instance_id());
        let hurtbox = hurtboxes.iter().position(|hurtbox| handle_of(hurtbox.id()) == handle);
        Some(Self { body: from.get_path_to(&body).to_string(), hurtbox })
    }

    fn find(&self, from: &Gd<Node>) -> Option<InstanceId> {
        let body = from.try_get_node_as::<Node3D>(&self.body)?.instance_id();
        self.hurtbox.map_or(Some(body), |index| hurtboxes_of(body).get(index)?.id())
    }
}

/// A hit whose window is still open.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct SavedHit {
    pub attacker: TargetId,
    damage: i64,
    knockback: Vec3,
    accuracy: i64,
    step: i64,
    strong: bool,
    element: String,
    element_level: i64,
    /// In Godot's own encoding, which leaves objects out.
    arguments: Vec<u8>,
}

impl From<&TandemHit> for SavedHit {
    fn from(hit: &TandemHit) -> Self {
        Self {
            attacker: handle_of(hit.attacker.id()),
            damage: hit.damage,
            knockback: Some(to_core(hit.knockback))
                .filter(|push| !push.is_nan())
                .unwrap_or_default(),
            accuracy: hit.accuracy,
            step: hit.step,
            strong: hit.strong,
            element: hit.element.to_string(),
            element_level: hit.element_level,
            arguments: var_to_bytes(&hit.arguments.to_variant()).to_vec(),
        }
    }
}

impl From<SavedHit> for TandemHit {
    fn from(hit: SavedHit) -> Self {
        let attacker = InstanceId::try_from_i64(hit.attacker.0).map(NodeRef::from_id);
        let arguments = bytes_to_var(&hit.arguments.into()).try_to::<LooseDictionary>();
        Self {
            attacker: attacker.unwrap_or_default(),
            step: hit.step,
            strong: hit.strong,
            element: GString::from(&hit.element),
            element_level: hit.element_level,
            arguments: arguments.unwrap_or_default(),
            ..Self::plain(hit.damage, to_godot(hit.knockback), hit.accuracy)
        }
    }
}
