//! One step of a companion: read the scene, plan, move, settle, and play the events out.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use tandem_core::companion::{CompanionEvent, Mate, Order, Plan, Senses, Verdict};
use tandem_core::melee::{Stats, Strike};
use tandem_core::{Pose, TargetId, Vec3, planar_distance};

use super::TandemCompanion3D;
use super::body::Going;
use super::party::Membership;
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, in_game, to_core};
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

impl TandemCompanion3D {
    fn facing(&self) -> Facing {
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
            Self::ORDER_FOLLOW => Order::Follow,
            Self::ORDER_HOLD => Order::Hold,
            _ => Order::Fight,
        }
    }

    /// Joins its leader's party if it has not yet.
    fn show_to_party(&mut self, position: Vec3) {
        match &self.membership {
            Some(membership) => membership.show(self.as_mate(position)),
            None => self.join_party(position, None),
        }
    }

    pub(super) fn join_party(&mut self, position: Vec3, rank: Option<u64>) {
        let (own, mate) = (self.base().instance_id(), self.as_mate(position));
        self.membership =
            self.followed.node.id().map(|leader| Membership::new(leader, own, mate, rank));
    }

    fn as_mate(&self, position: Vec3) -> Mate {
        self.core.as_mate(position, self.standing_order(), self.dismissed)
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
        self.in_tree()?;
        let delta = self.with(|this| this.tempo.pass(worlds_delta, this.time_scale))?;
        self.rig().keep_time(delta, worlds_delta);
        if delta == 0.0 {
            self.get()?.upcast::<CharacterBody3D>().set_velocity(Vector3::ZERO);
            return self.with(|this| this.core.forget_trail());
        }
        let senses = self.sense(delta)?;
        let findings = self.scout(delta, &senses)?;
        let mut events = Vec::new();
        let (plan, facing) = self.with(|this| {
            let plan = Membership::with_party(this.membership.as_ref(), |party| {
                let senses = Senses { party, path: findings.path.as_deref(), ..senses };
                this.core.plan(delta, &senses, findings.scan(), tuning(), &mut events)
            });
            (plan, this.facing())
        })?;
        facing.turn(&self.in_tree()?.upcast(), plan.yaw - senses.own.yaw);
        let position = self.travel(plan, &senses, worlds_delta)?;

        if let Some(gait) = self.with(|this| this.core.gait())? {
            self.rig().show_gait(gait);
        }
        for event in events {
            self.play_out(event);
        }
        self.consult_oracles(delta, planar_distance(senses.own.position, position))
    }

    /// Moves the body, and tells the core and the party where it came to.
    fn travel(self, plan: Plan, senses: &Senses, delta: f64) -> Option<Vec3> {
        let leader_position = senses.leader.unwrap_or(senses.own).position;
        let (mut legs, going) = self.with(|this| {
            let step_height = if this.step_height > 0.0 {
                this.step_height.min(MOST_STEP_HEIGHT) as f32
            } else {
                0.0
            };
            (this.legs, Going { delta, leader: this.followed.node, leader_position, step_height })
        })?;
        legs.carry_out(&mut self.in_tree()?.upcast(), plan, &going);
        let position = to_core(self.in_tree()?.get_global_position());
        self.with(|this| {
            this.legs = legs;
            this.core.settle(position, tuning());
            this.show_to_party(position);
            position
        })
    }

    fn sense(self, delta: f64) -> Option<Senses<'static>> {
        let leader = self.watch_leader(delta);
        let (held, is_swinging, is_automatic) =
            self.with(|this| (this.core.target(), this.core.gait().is_none(), this.auto_advance))?;
        let target = held.and_then(|id| self.sight()?.locate(id));
        let clip = is_swinging.then(|| self.rig().clip_report(is_automatic)).flatten();
        let own = self.pose()?;
        let target_hidden = held.is_some_and(|id| self.is_hidden(id, own) == Some(true));
        self.with(|this| {
            this.show_to_party(own.position);
            let (speaking, dismissed, order) =
                (this.speaking, this.dismissed, this.standing_order());
            Senses {
                own,
                leader,
                target,
                target_hidden,
                clip,
                speaking,
                dismissed,
                order,
                ..Senses::default()
            }
        })
    }

    fn is_hidden(self, id: TargetId, own: Pose) -> Option<bool> {
        let sight = self.sight().filter(|sight| sight.walls != 0)?;
        let member = Member::of(id)?;
        Some(!sight.is_in_view(own, &member.target(member.size())?))
    }

    fn pose(self) -> Option<Pose> {
        Some(self.with(|this| this.facing())?.pose(&self.in_tree()?.upcast(), self.rig()))
    }

    pub(super) fn rig(self) -> NodeRef<TandemRig> {
        let body = self.get().map(Gd::upcast::<Node>);
        body.and_then(|body| self.with(|this| this.rig.of(&body))).unwrap_or_default()
    }

    pub(super) fn sight(self) -> Option<Sight> {
        let attacker = NodeRef::from_id(self.id()?);
        self.with(|this| Sight {
            attacker,
            group: this.target_group.clone(),
            ally: this.followed.node,
            walls: this.line_of_sight_mask,
            filter: this.target_filter.is_valid().then(|| this.target_filter.clone()),
            ordered: this.core.ordered().and(this.ordered_body),
        })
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
        self.with(|this| this.oracles.is_some()).filter(|&on| on)?;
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
