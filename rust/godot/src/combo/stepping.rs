//! Running a combo: its events become clips, hits and signals.

use godot::prelude::*;
use tandem_core::Pose;
use tandem_core::melee::{Combo, ComboEnd, ComboEvent, EarlyPress, Stats, Strike};

use super::TandemCombo3D;
use crate::engine::schedule::Stepped;
use crate::engine::{NodeRef, body_of, dice, in_game, warn};
use crate::facing::Facing;
use crate::rig::TandemRig;
use crate::targets::{Attacker, Member, Sight};
use crate::tuning;
use crate::weapon::TandemWeapon;

const NO_ATTACKER: &str =
    "has no Node3D above it, so it swings from where it is. Make it a child of the attacker.";

impl Stepped for TandemCombo3D {
    fn step(this: NodeRef<Self>, delta: f64) {
        let clip = this.rig().clip_report();
        this.with(|this| this.feedback.advance(delta, &tuning().feedback));
        this.act(|core| {
            core.advance(delta, clip, &tuning().melee);
            None
        });
    }
}

impl TandemCombo3D {
    fn attacker(&self) -> Gd<Node3D> {
        body_of(&self.base()).unwrap_or_else(|| self.to_gd().upcast())
    }

    fn apply_settings(&mut self) {
        self.core.weapon = TandemWeapon::or(self.weapon.as_ref(), tuning().fallback_weapon());
        self.core.early_press = match self.early_press {
            Self::EARLY_PRESS_IGNORE => EarlyPress::Ignore,
            Self::EARLY_PRESS_BUFFER => EarlyPress::Buffer,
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
        let (body, facing) = self.with(|this| {
            (this.attacker(), Facing { node: this.facing_node, negative_z: this.faces_negative_z })
        })?;
        body.is_inside_tree().then(|| facing.pose(&body, self.rig()))
    }

    pub fn reticle(self) -> Vec<NodeRef<Node3D>> {
        let strike = self.with(|this| {
            this.apply_settings();
            Strike {
                weapon: this.core.weapon.clone(),
                step: this.core.step().max(1),
                strong: false,
            }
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
            this.base_mut().set_physics_process_internal(in_game());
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

    fn rig(self) -> NodeRef<TandemRig> {
        self.with(|this| {
            let attacker = this.attacker();
            this.rig.of(&attacker)
        })
        .unwrap_or_default()
    }

    fn as_attacker(self) -> Option<Attacker<TandemCombo3D>> {
        let sight = self.with(|this| Sight {
            attacker: NodeRef::to(&this.attacker()),
            group: this.target_group.clone(),
            ally: NodeRef::default(),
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
            body_of(&this.base()).is_none() && this.warnings.is_new(NO_ATTACKER)
        });
        if is_astray == Some(true) {
            warn(self, NO_ATTACKER);
        }
        self.update_strong_effects();
        if strong {
            self.rig().wind_up();
        }
    }

    fn update_strong_effects(self) {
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
        let (stats, damage) = self.with(|this| this.roll(strike))?;
        let hit = attacker.announce(strike, stats, damage);
        // A handler of `striking` may have interrupted the swing.
        if self.with(|this| this.resolve_hits && this.core.fraction() > 0.0)? {
            attacker.resolve(strike, &hit);
        }
        Some(())
    }
}
