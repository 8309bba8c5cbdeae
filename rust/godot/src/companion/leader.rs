//! Finding a companion's leader, and reading where it faces and whom it is fighting.

use super::Inner;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use tandem_core::Pose;

use super::TandemCompanion3D;
use crate::combo::TandemCombo3D;
use crate::engine::{Grace, NodeRef, Part, Stamp, elements, number, warn};
use crate::facing::Facing;
use crate::rig::TandemRig;

/// What a companion remembers of its leader.
#[derive(Default)]
pub struct Leader {
    pub node: NodeRef<Node3D>,
    /// The same node, which is valid while `checked` is current.
    pub held: Option<Gd<Node3D>>,
    combo: Part<TandemCombo3D>,
    rig: Part<TandemRig>,
    /// Of the last time that it was found in the tree, and in the companion's world.
    pub checked: Stamp,
    /// `None` once it has had a leader: losing one later is no fault in the set-up.
    grace: Option<Grace>,
}

impl Leader {
    pub fn awaited() -> Self {
        Self { grace: Some(Grace::default()), ..Self::default() }
    }
}

impl Inner {
    pub(super) fn find_leader(&self) -> Option<Gd<Node3D>> {
        let own = self.own.clone().upcast::<Node3D>();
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

    fn is_leader_unchanged(&self) -> bool {
        let is_in_group = |leader: &Gd<Node3D>| leader.is_in_group(&self.leader_group);
        let leader = self.followed.held.as_ref().filter(|_| self.followed.checked.is_current());
        leader.is_some_and(|leader| {
            self.leader == self.followed.node
                || (self.leader.get().is_none() && is_in_group(leader))
        })
    }

    /// Settles who leads in this step, and tells whether it has now waited too long for anyone.
    pub(super) fn settle_leader(&mut self, delta: f64) -> bool {
        if self.is_leader_unchanged() {
            return false;
        }
        let leader = self.own.is_inside_tree().then(|| self.find_leader()).flatten();
        if NodeRef::from(leader.as_ref()) != self.followed.node {
            self.follow(leader.as_ref());
        }
        (self.followed.held, self.followed.checked) = (leader, Stamp::of(&self.own));
        self.followed.grace.as_mut().is_some_and(|grace| grace.runs_out(delta))
    }

    fn follow(&mut self, leader: Option<&Gd<Node3D>>) {
        // Else a leader standing between it and its target would block it.
        let as_body = |leader: NodeRef<Node3D>| leader.get()?.try_cast::<PhysicsBody3D>().ok();
        if let Some(old) = as_body(self.followed.node) {
            self.own.remove_collision_exception_with(&old);
        }
        if let Some(new) = as_body(leader.into()) {
            self.own.add_collision_exception_with(&new);
        }
        self.followed = Leader { node: leader.into(), ..Leader::default() };
        self.membership = None;
        self.core.forget_trail();
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn miss_leader(self) {
        if let Some(group) = self.with(|this| this.leader_group.clone()) {
            let remedy = format!("Set its leader, or put the player in the group \"{group}\".");
            warn(self, &format!("has no leader, so it stands still. {remedy}"));
        }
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

    pub(super) fn leader_pose(self) -> Option<Pose> {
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
