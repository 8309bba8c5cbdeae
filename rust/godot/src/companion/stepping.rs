//! One step of a companion: read the scene, plan, move, settle, and play the events out.

use super::Inner;
use godot::prelude::*;
use tandem_core::companion::{Order, Senses};
use tandem_core::{Pose, planar_distance};

use super::TandemCompanion3D;
use super::body::Going;
use super::party::Membership;
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, in_game};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::Sight;
use crate::tuning;
use crate::weapon::TandemWeapon;

const MOST_STEP_HEIGHT: f64 = 100.0;

impl Stepped for TandemCompanion3D {
    fn step(this: NodeRef<Self>, delta: f64) {
        if delta > 0.0 && delta.is_finite() && in_game() {
            this.take_step(delta);
        }
    }
}

impl Inner {
    pub(super) fn facing(&self) -> Facing {
        Facing { node: self.facing_node, negative_z: self.faces_negative_z }
    }

    pub(super) fn standing_order(&self) -> Order {
        match self.order {
            TandemCompanion3D::ORDER_FOLLOW => Order::Follow,
            TandemCompanion3D::ORDER_HOLD => Order::Hold,
            _ => Order::Fight,
        }
    }

    fn going(&self, senses: &Senses, delta: f64) -> Going {
        let step_height = if self.step_height > 0.0 { self.step_height } else { 0.0 };
        Going {
            delta,
            leader: self.followed.node,
            leader_position: senses.leader.unwrap_or(senses.own).position,
            step_height: step_height.min(MOST_STEP_HEIGHT) as f32,
            from: senses.own.position,
        }
    }

    pub(super) fn equip(&mut self) {
        self.core.pass_over_time = self.pass_over_time;
        let usual = &tuning().profile(&self.companion_id.to_string()).weapon;
        self.core.weapon = TandemWeapon::or(self.weapon.as_ref(), usual);
    }
}

impl NodeRef<TandemCompanion3D> {
    /// Stops short, with `None`, where game code has freed the companion or taken it out of the tree.
    fn take_step(self, worlds_delta: f64) -> Option<()> {
        let mut outset = self.with(|this| this.set_out(worlds_delta))??;
        let (delta, rig, facing) = (outset.delta, outset.rig, outset.facing);
        rig.keep_time(delta, worlds_delta);
        if delta == 0.0 {
            outset.body()?.set_velocity(Vector3::ZERO);
            return self.with(|this| this.core.forget_trail());
        }
        let (senses, wants) = self.sense(&mut outset)?;
        let findings = self.scout(wants, &senses)?;
        let mut events = Vec::new();
        let (plan, legs, going) = self.with(|this| {
            let plan = Membership::with_party(this.membership.as_ref(), |party| {
                let senses = Senses { party, path: findings.path.as_deref(), ..senses };
                this.core.plan(delta, &senses, findings.scan(), tuning(), &mut events)
            });
            (plan, this.legs, this.going(&senses, worlds_delta))
        })?;
        facing.turn(outset.body()?, plan.yaw - senses.own.yaw);
        let (legs, position) = legs.carry_out(outset.body()?, plan, &going);
        let (gait, is_watched) = self.with(|this| {
            this.legs = legs;
            this.core.settle(position, tuning());
            this.show_to_party(position);
            (this.core.gait(), this.oracles.is_some())
        })?;
        if let Some(gait) = gait {
            rig.show_gait(gait);
        }
        for event in events {
            self.play_out(event);
        }
        is_watched
            .then(|| self.consult_oracles(delta, planar_distance(senses.own.position, position)))?
    }

    pub(super) fn pose(self) -> Option<Pose> {
        Some(self.with(|this| this.facing())?.pose(&self.in_tree()?.upcast(), self.rig()))
    }

    pub(super) fn rig(self) -> NodeRef<TandemRig> {
        self.with(Inner::rig).unwrap_or_default()
    }

    pub(super) fn sight(self) -> Option<Sight> {
        self.with(|this| this.sight())
    }
}
