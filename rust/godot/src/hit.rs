//! One hit, as games see it.

use godot::prelude::*;

use crate::engine::{LooseDictionary, NodeRef};
use crate::targets;

/// Everything about one hit.
///
/// An attacker offers it in its `striking` signal, where a game may change it. Each target's
/// `TandemHurtbox3D` then gets a copy with its own `knockback` and `position`.
#[derive(GodotClass, Clone)]
#[class(init, tool, base = RefCounted)]
pub struct TandemHit {
    /// Who dealt it. Null if nobody is named, or they have since been freed.
    #[var(set)]
    pub attacker: NodeRef<Node3D>,
    /// Before the receiver's defense.
    #[var]
    pub damage: i64,
    /// Flat and away from the attacker; its length is the step's figure.
    #[var]
    pub knockback: Vector3,
    /// Set against the receiver's evasion.
    #[var]
    #[init(val = crate::built_in().melee.default_stats.accuracy)]
    pub accuracy: i64,
    /// Where it landed: the middle of the target. In `striking`, where the swing starts.
    #[var]
    pub position: Vector3,
    /// The combo step, from 1; 0 for a hit that came from no swing.
    #[var]
    pub step: i64,
    /// Whether it came from a strong attack.
    #[var]
    pub strong: bool,
    /// The weapon's element on a strong attack, else empty.
    #[var]
    pub element: GString,
    /// The level of `element`.
    #[var]
    pub element_level: i64,
    /// Values, by parameter name, for whatever else a game's own hit method takes.
    #[var]
    pub arguments: LooseDictionary,
}

#[godot_api]
impl TandemHit {
    /// Lands this hit on `target`, a hurtbox or any node that a swing could hit. For a game's own
    /// projectiles. False if the target is dead, gone, or cannot take hits.
    #[func(gd_self)]
    fn deliver(this: Gd<Self>, target: Variant) -> bool {
        let hit = this.bind().clone();
        target.try_to::<Gd<Node3D>>().is_ok_and(|target| targets::deliver_to(&target, hit))
    }

    #[func]
    fn set_attacker(&mut self, attacker: Variant) {
        self.attacker.assign("attacker", &attacker);
    }
}

impl TandemHit {
    /// A hit from no swing, as `take_hit` is given it.
    pub fn plain(damage: i64, knockback: Vector3, accuracy: i64) -> Self {
        Self {
            attacker: NodeRef::default(),
            damage,
            knockback,
            accuracy,
            position: Vector3::ZERO,
            step: 0,
            strong: false,
            element: GString::new(),
            element_level: 0,
            arguments: LooseDictionary::default(),
        }
    }
}
