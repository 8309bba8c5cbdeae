//! The one hit path, from a damaging frame to `take_hit`. The combo and the companion both take it.

use godot::prelude::*;
use tandem_core::melee::{Stats, Strike};
use tandem_core::{Pose, TargetId};

use super::{Member, Sight};
use crate::engine::{NodeRef, to_godot};
use crate::hit::TandemHit;
use crate::tuning;

/// A node with the signals `striking`, `hit_landed` and `whiffed`, at its damaging frame.
pub struct Attacker<T> {
    pub node: NodeRef<T>,
    pub sight: Sight,
    pub pose: Pose,
}

impl<T: Inherits<Node>> Attacker<T> {
    /// Offers the hit to the game, and returns it as the game left it.
    pub fn announce(&self, strike: &Strike, stats: Stats, damage: i64) -> TandemHit {
        let element = strike.element().cloned().unwrap_or_default();
        let knockback = to_godot(strike.forward_knockback(self.pose));
        let hit = TandemHit {
            attacker: self.sight.attacker,
            position: to_godot(tuning().melee.cone_origin(self.pose).position),
            step: strike.step.into(),
            strong: strike.strong,
            element: GString::from(&element.name),
            element_level: element.level,
            ..TandemHit::plain(damage, knockback, stats.accuracy)
        };
        if !self.node.is_heard("striking") {
            return hit;
        }
        let hit = Gd::from_object(hit);
        self.node.emit("striking", &[hit.to_variant()]);
        hit.bind().clone()
    }

    /// Lands the hit on everyone in the cone. Returns their bodies and names, nearest first.
    pub fn resolve(&self, strike: &Strike, hit: &TandemHit) -> Vec<(TargetId, StringName)> {
        let mut struck = Vec::new();
        for (blow, through) in self.sight.aim(strike, self.pose) {
            for count in 0..blow.hits {
                // The last hit, or a handler of it, may have killed or freed either side.
                let present = self.node.get().and(self.sight.locate(blow.target.id));
                let Some(member) = present.and(Member::of(blow.target.id)) else {
                    break;
                };
                let name = member.body.get().map(|body| body.get_name());
                // The game may have made the knockback stronger or weaker.
                let knockback = to_godot(blow.away) * hit.knockback.length();
                let position = to_godot(blow.target.centre());
                if !member.receive(TandemHit { knockback, position, ..hit.clone() }, through) {
                    break;
                }
                if count == 0 {
                    struck.push((blow.target.body, name.unwrap_or_default()));
                }
                if let Some(body) = member.body.get() {
                    self.node.emit("hit_landed", &[body.to_variant(), hit.damage.to_variant()]);
                }
            }
        }
        if strike.is_last && struck.is_empty() && strike.already_struck.is_empty() {
            self.node.emit("whiffed", &[]);
        }
        struck
    }
}
