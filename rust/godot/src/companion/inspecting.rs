//! What the editor and the debugger ask of a companion.

use super::Inner;
use godot::prelude::*;
use tandem_core::Pose;
use tandem_core::companion::{Order, Reason, State};
use tandem_core::melee::{Cone, circle};

use super::TandemCompanion3D;
use crate::editor::{Outlines, attacker_problems, cone_handles, drag_cone_handle, problems};
use crate::engine::{NodeRef, to_core};
use crate::tuning;

#[godot_api(secondary)]
impl TandemCompanion3D {
    #[func]
    pub(super) fn _get_setup_problems(&self) -> PackedStringArray {
        let this = &*self.inner.borrow();
        let id = this.companion_id.to_string();
        let profile = tuning().profile(&id);
        let has_own_figures = this.weapon.is_some() && this.attack > 0;
        let is_unlisted = !id.is_empty() && profile.id != id && !has_own_figures;
        let leads_itself = this.leader.id() == Some(this.own.instance_id());
        let is_leaderless = this.leader.get().is_none() && this.leader_group.is_empty();
        let own = [
            is_unlisted.then(|| {
                let (class, weapon) = (profile.class.name(), profile.weapon.name());
                format!(
                    "The data lists no companion \"{id}\", so it is a {class} with a {weapon}. Choose a listed \
                     companion_id, or save a TandemCompanionProfile with this id in the data folder."
                )
            }),
            leads_itself.then(|| "It cannot follow itself. Set leader to another node, or clear it.".into()),
            is_leaderless.then(|| "It has nobody to follow. Set its leader or its leader_group.".into()),
        ];
        problems(attacker_problems(this.weapon.as_ref(), &this.target_group).into_iter().chain(own))
    }

    #[func(gd_self)]
    fn _get_outlines(this: Gd<Self>) -> VarDictionary {
        let aim = NodeRef::to(&this).aim();
        aim.map(|(cone, pose)| this.bind().inner.borrow().outlines(cone, pose).0)
            .unwrap_or_default()
    }

    #[func(gd_self)]
    fn _get_handles(this: Gd<Self>) -> VarDictionary {
        cone_handles(NodeRef::to(&this).aim())
    }

    #[func(gd_self)]
    fn _drag_handle(
        this: Gd<Self>,
        property: String,
        from: Vector3,
        direction: Vector3,
    ) -> Variant {
        drag_cone_handle(NodeRef::to(&this).aim(), &property, from, direction)
    }

    #[func]
    fn _get_usual_weapon(&self) -> String {
        tuning().profile(&self.inner.borrow().companion_id.to_string()).weapon.name().into()
    }

    #[func(gd_self)]
    fn _get_rig(this: Gd<Self>) -> Variant {
        NodeRef::to(&this).rig().get().to_variant()
    }

    #[func]
    fn _get_reason(&self) -> String {
        let this = &*self.inner.borrow();
        let reason = match this.core.reason() {
            Some(Reason::Ordered) => "It was ordered to attack it",
            Some(Reason::Assist) => "It is the leader's own target",
            Some(Reason::Nearest) => "It was the nearest that it may fight",
            None if this.dismissed => "It is dismissed",
            None if this.speaking => "It is speaking",
            None if this.followed.node.get().is_none() => "It has no leader",
            None if this.standing_order() == Order::Follow => "Its order is to follow",
            None if this.core.state() == State::Regroup => "It returns to its leader first",
            None if this.standing_order() == Order::Hold => "It holds, with nobody in reach",
            None => "Nobody that it may fight is inside the leash",
        };
        reason.into()
    }
}

impl Inner {
    fn outlines(&self, cone: Cone, pose: Pose) -> Outlines {
        // A companion's own scene has no leader in it, and the leash's size is still worth seeing.
        let leader = self.find_leader().map(|leader| to_core(leader.get_global_position()));
        let leash = circle(leader.unwrap_or(pose.position), tuning().companion.combat.leash_radius);
        let is_leashed = self.standing_order() != Order::Hold;
        Outlines::default()
            .with_cone(cone, pose, self.core.gait().is_none())
            .with("reach", circle(pose.position, self.core.reach(tuning())))
            .with("leash", leash.into_iter().filter(|_| is_leashed))
            .with_path("trail", self.core.trail())
            .with_path("route", std::iter::once(pose.position).chain(self.core.route()))
    }
}

impl NodeRef<TandemCompanion3D> {
    fn aim(self) -> Option<(Cone, Pose)> {
        let cone = self.with(|this| {
            this.equip();
            this.core.weapon.cone()
        });
        cone.zip(self.pose())
    }
}
