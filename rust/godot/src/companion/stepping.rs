//! One step of a companion: read the scene, plan, move, settle, and play the events out.

use super::Inner;
use godot::prelude::*;
use tandem_core::companion::{CompanionEvent, Mate, Order, Senses, Verdict};
use tandem_core::melee::{Stats, Strike};
use tandem_core::{Pose, TargetId, Vec3, planar_distance};

use super::TandemCompanion3D;
use super::body::Going;
use super::party::Membership;
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, in_game};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Attacker, Member, Sight};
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

    fn stats(&self) -> Stats {
        let class = tuning().profile(&self.companion_id.to_string()).class.stats_at(self.level);
        let own_or = |own, of_class| if own > 0 { own } else { of_class };
        Stats {
            attack: own_or(self.attack, class.attack),
            accuracy: own_or(self.accuracy, class.accuracy),
        }
    }

    pub(super) fn standing_order(&self) -> Order {
        match self.order {
            TandemCompanion3D::ORDER_FOLLOW => Order::Follow,
            TandemCompanion3D::ORDER_HOLD => Order::Hold,
            _ => Order::Fight,
        }
    }

    /// Joins its leader's party if it has not yet.
    pub(super) fn show_to_party(&mut self, position: Vec3) {
        match &self.membership {
            Some(membership) => membership.show(self.as_mate(position)),
            None => self.join_party(position, None),
        }
    }

    pub(super) fn join_party(&mut self, position: Vec3, rank: Option<u64>) {
        let (own, mate) = (self.own.instance_id_unchecked(), self.as_mate(position));
        self.membership =
            self.followed.node.id().map(|leader| Membership::new(leader, own, mate, rank));
    }

    fn as_mate(&self, position: Vec3) -> Mate {
        self.core.as_mate(position, self.standing_order(), self.dismissed)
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

    fn play_out(self, event: CompanionEvent) {
        let body_of = |id: TargetId| Member::of(id)?.body.get();
        match event {
            CompanionEvent::StateChanged { from, to } => {
                self.emit("state_changed", &[(to as i64).to_variant(), (from as i64).to_variant()]);
            }
            CompanionEvent::TargetChanged(id) => {
                self.emit("target_changed", &[id.and_then(body_of).to_variant()])
            }
            CompanionEvent::SwingStarted => {
                self.rig().start_swing(1);
                self.emit("swing_started", &[]);
            }
            CompanionEvent::Strike(strike) => _ = self.strike(&strike),
            CompanionEvent::SwingEnded => {
                self.rig().end_attack();
                self.emit("swing_ended", &[]);
            }
            CompanionEvent::GaveUp(id) => {
                if let Some(body) = body_of(id) {
                    self.emit("gave_up", &[body.to_variant()]);
                }
            }
            CompanionEvent::Teleported => self.emit("teleported", &[]),
        }
    }

    fn strike(self, strike: &Strike) -> Option<()> {
        let attacker = Attacker { node: self, sight: self.sight()?, pose: self.pose()? };
        let hit = if strike.is_first {
            let stats = self.with(|this| this.stats())?;
            let damage = strike.damage(stats, tuning().companion.combat.damage_scale);
            attacker.announce(strike, stats, damage)
        } else {
            self.with(|this| this.open_hit.take())??
        };
        // Speech or dismissal from a handler of `striking` still cancels the hit.
        self.with(|this| !this.speaking && !this.dismissed).filter(|&willing| willing)?;
        let struck = attacker.resolve(strike, &hit);
        let checkpoint = self.with(|this| {
            this.open_hit = (!strike.is_last).then(|| hit.clone());
            struck.iter().for_each(|&(body, _)| this.core.note_struck(body));
            let (_, enemy) = struck.first()?;
            this.tempo.freeze(this.hit_stop);
            this.oracles.as_mut()?.hit(enemy.to_string(), hit.damage)
        })?;
        self.print(checkpoint)
    }

    fn consult_oracles(self, delta: f64, distance: f64) -> Option<()> {
        let shown = self.rig().shown_gait();
        let verdicts = self.with(|this| {
            Some(this.oracles.as_mut()?.watch(
                delta,
                this.core.state(),
                shown,
                distance,
                &tuning().companion,
            ))
        })??;
        self.print(verdicts)
    }

    fn print(self, verdicts: impl IntoIterator<Item = Verdict>) -> Option<()> {
        for verdict in verdicts {
            godot_print!("{}", verdict.line(&self.with(|this| this.companion_id.to_string())?));
        }
        Some(())
    }
}
