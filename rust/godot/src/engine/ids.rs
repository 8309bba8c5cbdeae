//! The core names a node by its instance id.

use godot::prelude::*;
use tandem_core::TargetId;

use super::NodeRef;

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn from_target(TargetId(id): TargetId) -> Self {
        InstanceId::try_from_i64(id).map(Self::from_id).unwrap_or_default()
    }

    pub fn target_id(self) -> Option<TargetId> {
        self.id().map(target_id)
    }
}

pub fn target_id(id: InstanceId) -> TargetId {
    TargetId(id.to_i64())
}
