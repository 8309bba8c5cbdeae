//! Finding a companion's leader, and reading where it faces and whom it is fighting.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use tandem_core::Pose;

use super::TandemCompanion3D;
use crate::combo::TandemCombo3D;
use crate::engine::{Grace, NodeRef, Part, elements, number, warn};
use crate::facing::Facing;
use crate::rig::TandemRig;

/// What a companion remembers of its leader.
#[derive(Default)]
pub struct Leader {
    pub node: NodeRef<Node3D>,
    combo: Part<TandemCombo3D>,
    rig: Part<TandemRig>,
    /// `None` once it has had a leader: losing one later is no fault in the set-up.
    grace: Option<Grace>,
}

impl Leader {
    pub fn awaited() -> Self {
        Self { grace: Some(Grace::default()), ..Self::default() }
    }
}

impl TandemCompanion3D {
    fn find_leader(&self) -> Option<Gd<Node3D>> {
        let own = self.to_gd().upcast::<Node3D>();
        let can_lead =
            |node: &Gd<Node3D>| *node != own && node.get_world_3d() == own.get_world_3d();
        if let Some(named) = self.leader.get() {
            return Some(named).filter(|named| named.is_inside_tree() && can_lead(named));
        }
        let kept = self
            .followed
            .node
            .in_tree()
            .filter(|kept| kept.is_in_group(&self.leader_group) && can_lead(kept));
        kept.or_else(|| {
            let players = own.get_tree().get_nodes_in_group(&self.leader_group);
            players.iter_shared().filter_map(|node| node.try_cast().ok()).find(can_lead)
        })
    }

    fn follow(&mut self, leader: Option<&Gd<Node3D>>) {
        // Else a leader standing between it and its target would block it.
        let as_body = |leader: NodeRef<Node3D>| leader.get()?.try_cast::<PhysicsBody3D>().ok();
        if let Some(old) = as_body(self.followed.node) {
            self.base_mut().remove_collision_exception_with(&old);
        }
        if let Some(new) = as_body(leader.into()) {
            self.base_mut().add_collision_exception_with(&new);
        }
        self.followed = Leader { node: leader.into(), ..Leader::default() };
        self.membership = None;
        self.core.forget_trail();
    }
}

impl NodeRef<TandemCompanion3D> {
    /// Settles who leads in this step, and returns their pose.
    pub(super) fn watch_leader(self, delta: f64) -> Option<Pose> {
        let overdue = self.with(|this| {
            let leader = this.find_leader();
            if NodeRef::from(leader.as_ref()) != this.followed.node {
                this.follow(leader.as_ref());
            }
            this.followed.grace.as_mut().is_some_and(|grace| grace.runs_out(delta))
        })?;
        if overdue {
            let group = self.with(|this| this.leader_group.clone())?;
            let remedy = format!("Set its leader, or put the player in the group \"{group}\".");
            warn(self, &format!("has no leader, so it stands still. {remedy}"));
        }
        self.leader_pose()
    }

    /// The leader's own target.
    pub(super) fn assist(self) -> Option<InstanceId> {
        let (leader, property) =
            self.with(|this| (this.followed.node, this.leader_target_property.clone()))?;
        let leader = leader.get()?;
        if property.is_empty() {
            return self.with(|this| this.followed.combo.now_of(&leader))?.reticle().first()?.id();
        }
        let value = leader.get(&property);
        let first = elements(&value).map_or(Some(value), |list| list.into_iter().next())?;
        Some(first.try_to::<Gd<Node3D>>().ok()?.instance_id())
    }

    fn leader_pose(self) -> Option<Pose> {
        let (leader, property, negative_z) = self.with(|this| {
            (this.followed.node, this.leader_facing_property.clone(), this.leader_faces_negative_z)
        })?;
        let stated =
            if property.is_empty() { Variant::nil() } else { leader.get()?.get(&property) };
        let leader = leader.in_tree()?;
        let (combo, rig) =
            self.with(|this| (this.followed.combo.of(&leader), this.followed.rig.of(&leader)))?;
        let node = stated.try_to::<Gd<Node3D>>().ok();
        let by_nodes = Facing { node: node.as_ref().into(), negative_z }.pose(&leader, rig);
        let half_turn = if negative_z { std::f64::consts::PI } else { 0.0 };
        let by_combo = || combo.pose().filter(|_| node.is_none()).map(|pose| pose.yaw);
        let yaw = number(&stated).map(|yaw| yaw + half_turn).or_else(by_combo);
        Some(Pose { yaw: yaw.unwrap_or(by_nodes.yaw), ..by_nodes })
    }
}
