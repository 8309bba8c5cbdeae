//! Running a combo: its events become clips, hits and signals.

use super::Inner;
use godot::prelude::*;
use tandem_core::Pose;
use tandem_core::melee::{Combo, ComboEnd, ComboEvent, EarlyPress, Stats, Strike};

use super::TandemCombo3D;
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, body_of, dice, warn};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Attacker, Member, Sight};
use crate::tuning;
use crate::weapon::TandemWeapon;

const NO_ATTACKER: &str =
    "has no Node3D above it, so it swings from where it is. Make it a child of the attacker.";

impl Stepped for TandemCombo3D {
    fn step(this: NodeRef<Self>, delta: f64) {
        let own = this.with(|this| {
            this.feedback.advance(delta, &tuning().feedback);
            this.tempo.pass(delta, this.time_scale)
        });
        let (own, rig) = (own.unwrap_or_default(), this.rig());
        let clip = rig.clip_report(this.with(|this| this.auto_advance) == Some(true));
        if delta > 0.0 && delta.is_finite() {
            rig.keep_time(own, delta);
        }
        this.act(|core| {
            core.advance(own, clip, &tuning().melee);
            None
        });
    }
}

impl Inner {
    pub(super) fn attacker(&self) -> Gd<Node3D> {
        body_of(&self.own).unwrap_or_else(|| self.own.clone().upcast())
    }

    fn facing(&self) -> Facing {
        Facing { node: self.facing_node, negative_z: self.faces_negative_z }
    }

    pub(super) fn apply_settings(&mut self) {
        self.core.weapon = TandemWeapon::or(self.weapon.as_ref(), tuning().fallback_weapon());
        self.core.early_press = match self.early_press {
            TandemCombo3D::EARLY_PRESS_IGNORE => EarlyPress::Ignore,
            TandemCombo3D::EARLY_PRESS_BUFFER => EarlyPress::Buffer,
            _ => EarlyPress::Fumble,
        };
    }

    fn roll(&mut self, strike: &Strike) -> (Stats, i64) {
        let stats = Stats { attack: self.attack, accuracy: self.accuracy };
        let variance = if self.damage_varies { tuning().melee.damage_variance } else { 0.0 };
        (
            stats,
            strike.roll_damage(stats, variance, self.random.get_or_insert_with(|| dice(self.seed))),
        )
    }
}

impl NodeRef<TandemCombo3D> {
    /// Where its attacker stands and faces, if that is in the tree.
    pub fn pose(self) -> Option<Pose> {
        let (body, facing) = self.with(|this| (this.attacker(), this.facing()))?;
        body.is_inside_tree().then(|| facing.pose(&body, self.rig()))
    }

    pub fn reticle(self) -> Vec<NodeRef<Node3D>> {
        let strike = self.with(|this| {
            this.apply_settings();
            Strike::new(this.core.weapon.clone(), this.core.step().max(1), false)
        });
        let Some((strike, attacker)) = strike.zip(self.as_attacker()) else {
            return Vec::new();
        };
        let blows = attacker.sight.aim(&strike, attacker.pose).into_iter();
        blows.filter_map(|(blow, _)| Some(Member::of(blow.target.id)?.body)).collect()
    }

    /// Changes the core, and plays out all that follows.
    pub(super) fn act(self, change: impl FnOnce(&mut Combo) -> Option<ComboEvent>) {
        let begun = self.with(|this| {
            this.apply_settings();
            if this.is_at_rest() {
                this.wake();
            }
            (change(&mut this.core), std::mem::replace(&mut this.draining, true))
        });
        let Some((event, from_a_handler)) = begun else {
            return;
        };
        if let Some(event) = event {
            self.play_out(event);
        }
        // Events keep their order: the call that a handler came from goes on with the rest.
        if !from_a_handler {
            while let Some(event) = self.with(|this| this.core.next_event()).flatten() {
                self.play_out(event);
            }
            self.with(|this| this.draining = false);
        }
    }

    pub(super) fn rig(self) -> NodeRef<TandemRig> {
        self.with(|this| {
            this.rig.known().unwrap_or_else(|| {
                let attacker = this.attacker();
                this.rig.of(&attacker)
            })
        })
        .unwrap_or_default()
    }

    fn as_attacker(self) -> Option<Attacker<TandemCombo3D>> {
        let sight = self.with(|this| Sight {
            attacker: NodeRef::to(&this.attacker()),
            group: this.target_group.clone(),
            ally: NodeRef::default(),
            walls: this.line_of_sight_mask,
            filter: None,
            ordered: None,
        })?;
        Some(Attacker { node: self, sight, pose: self.pose()? })
    }

    fn play_out(self, event: ComboEvent) {
        self.with(|this| this.feedback.note(&event, &tuning().feedback));
        let emit_step = |signal, step: u32, strong: bool| {
            self.emit(signal, &[step.to_variant(), strong.to_variant()])
        };
        match event {
            ComboEvent::StepStarted { step, strong } => {
                self.begin_step(strong);
                emit_step("step_started", step, strong);
            }
            ComboEvent::SwingStarted { step, strong } => {
                self.rig().start_swing(step);
                emit_step("swing_started", step, strong);
            }
            ComboEvent::Strike(strike) => _ = self.strike(&strike),
            ComboEvent::Queued { step, strong } => emit_step("step_queued", step, strong),
            ComboEvent::Fumbled => self.emit("fumbled", &[]),
            ComboEvent::Ended { step, reason } => {
                self.update_strong_effects();
                self.rig().end_attack();
                match reason {
                    ComboEnd::Finished => self.emit("finished", &[]),
                    ComboEnd::Broken => self.emit("broken", &[step.to_variant()]),
                    ComboEnd::Interrupted => self.emit("interrupted", &[step.to_variant()]),
                }
                self.emit("ended", &[]);
            }
        }
    }

    fn begin_step(self, strong: bool) {
        let is_astray = self.with(|this| {
            let attacker = this.attacker();
            this.rig.now_of(&attacker);
            body_of(&this.own).is_none() && this.warnings.is_new(NO_ATTACKER)
        });
        if is_astray == Some(true) {
            warn(self, NO_ATTACKER);
        }
        self.update_strong_effects();
        if strong {
            self.rig().wind_up();
        }
        self.turn();
    }

    fn turn(self) -> Option<()> {
        let yaw = self.pose()?.yaw;
        let (angle, mut body, facing) =
            self.with(|this| (this.core.turn(yaw), this.attacker(), this.facing()))?;
        if angle != 0.0 {
            facing.turn(&mut body, angle);
            self.emit("turned", &[angle.to_variant()]);
        }
        Some(())
    }

    pub(super) fn update_strong_effects(self) {
        let model = self.rig().model();
        let Some((mut effects, color, attacker)) = self.with(|this| {
            let element = this.core.strong_element().filter(|_| this.strong_effects);
            let color = element.map(|element| tuning().feedback.element_color(element));
            (std::mem::take(&mut this.effects), color, NodeRef::to(&this.attacker()))
        }) else {
            return;
        };
        effects.show(self, model.unwrap_or(attacker), color);
        self.with(|this| this.effects = effects);
    }

    fn strike(self, strike: &Strike) -> Option<()> {
        let attacker = self.as_attacker()?;
        let hit = if strike.is_first {
            let (stats, damage) = self.with(|this| this.roll(strike))?;
            attacker.announce(strike, stats, damage)
        } else {
            self.with(|this| this.open_hit.take())??
        };
        // A handler of `striking` may have interrupted the swing.
        let is_same_swing = |this: &mut Inner| this.core.fraction() > 0.0;
        self.with(|this| this.resolve_hits && is_same_swing(this)).filter(|&resolves| resolves)?;
        let struck = attacker.resolve(strike, &hit);
        self.with(|this| {
            if is_same_swing(this) {
                struck.iter().for_each(|&(body, _)| this.core.note_struck(body));
            }
            if !struck.is_empty() {
                this.tempo.freeze(this.hit_stop);
            }
            this.open_hit = (!strike.is_last).then_some(hit);
        })
    }
}
