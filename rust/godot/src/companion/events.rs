//! Playing a step's events out: as clips, hits, signals and the autopilot's lines.

use super::Inner;
use super::TandemCompanion3D;
use crate::engine::NodeRef;
use crate::targets::{Attacker, Member};
use crate::tuning;
use godot::prelude::*;
use tandem_core::TargetId;
use tandem_core::companion::{CompanionEvent, Verdict};
use tandem_core::melee::{Stats, Strike};

impl Inner {
    fn stats(&self) -> Stats {
        let class = tuning().profile(&self.companion_id.to_string()).class.stats_at(self.level);
        let own_or = |own, of_class| if own > 0 { own } else { of_class };
        Stats {
            attack: own_or(self.attack, class.attack),
            accuracy: own_or(self.accuracy, class.accuracy),
        }
    }
}

impl NodeRef<TandemCompanion3D> {
    pub(super) fn play_out(self, event: CompanionEvent) {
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

    pub(super) fn consult_oracles(self, delta: f64, distance: f64) -> Option<()> {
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
