//! One step of a companion: read the scene, plan, move, settle, and play the events out.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use tandem_core::companion::{CompanionEvent, Scan, Senses, Verdict};
use tandem_core::melee::{Stats, Strike};
use tandem_core::{Pose, TargetId, planar_distance};

use super::{TandemCompanion3D, body};
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, in_game, to_core};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Attacker, Member, Sight};
use crate::tuning;
use crate::weapon::TandemWeapon;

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

    fn equip(&mut self) {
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
            return self.with(|this| this.core.leader_changed());
        }
        let senses = self.sense(delta)?;
        let (mut candidates, mut assist) = (Vec::new(), None);
        if self.with(|this| this.core.needs_scan(delta, &senses, tuning()))? {
            self.with(TandemCompanion3D::equip);
            candidates = self.sight()?.candidates();
            let leaders = (!candidates.is_empty()).then(|| self.assist()).flatten();
            let on_body =
                |body: InstanceId| candidates.iter().find(|target| target.body.0 == body.to_i64());
            assist = leaders.and_then(on_body).map(|target| target.id);
        }

        let mut events = Vec::new();
        let scan = Scan { candidates: &candidates, assist };
        let (plan, facing) = self.with(|this| {
            (this.core.plan(delta, &senses, scan, tuning(), &mut events), this.facing())
        })?;
        facing.turn(&self.in_tree()?.upcast(), plan.yaw - senses.own.yaw);
        body::carry_out(&mut self.in_tree()?.upcast(), plan, worlds_delta);
        let position = to_core(self.in_tree()?.get_global_position());
        self.with(|this| this.core.settle(position, tuning()));

        if let Some(gait) = self.with(|this| this.core.gait())? {
            self.rig().show_gait(gait);
        }
        for event in events {
            self.play_out(event);
        }
        self.consult_oracles(delta, planar_distance(senses.own.position, position))
    }

    fn sense(self, delta: f64) -> Option<Senses> {
        let leader = self.watch_leader(delta);
        let (held, is_swinging) =
            self.with(|this| (this.core.target(), this.core.gait().is_none()))?;
        let target = held.and_then(|id| self.sight()?.locate(id));
        let clip = is_swinging.then(|| self.rig().clip_report()).flatten();
        let own = self.pose()?;
        self.with(|this| Senses {
            own,
            leader,
            target,
            clip,
            speaking: this.speaking,
            dismissed: this.dismissed,
        })
    }

    fn pose(self) -> Option<Pose> {
        Some(self.with(|this| this.facing())?.pose(&self.in_tree()?.upcast(), self.rig()))
    }

    fn rig(self) -> NodeRef<TandemRig> {
        let body = self.get().map(Gd::upcast::<Node>);
        body.and_then(|body| self.with(|this| this.rig.of(&body))).unwrap_or_default()
    }

    fn sight(self) -> Option<Sight> {
        let attacker = NodeRef::from_id(self.id()?);
        self.with(|this| Sight {
            attacker,
            group: this.target_group.clone(),
            ally: this.followed.node,
            walls: this.line_of_sight_mask,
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
