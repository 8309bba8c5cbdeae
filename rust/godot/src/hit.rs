//! One hit, as games see it.

use godot::prelude::*;
use tandem_core::action::Hit;
use tandem_core::melee::Element;

use crate::engine::{LooseDictionary, NodeRef, to_core, to_godot};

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
    /// Flat and away from the attacker, with the length of the step's `knockback`. Set in `striking`,
    /// a push or pull along the swing turns towards each target, and any other arrives as it is.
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
    #[func]
    fn set_attacker(&mut self, attacker: Variant) {
        self.attacker.assign("attacker", &attacker);
    }
}

impl TandemHit {
    pub fn new(hit: &Hit, arguments: LooseDictionary) -> Self {
        Self {
            attacker: hit.attacker.map(NodeRef::from_target).unwrap_or_default(),
            damage: hit.damage,
            knockback: to_godot(hit.knockback),
            accuracy: hit.accuracy,
            position: to_godot(hit.position),
            step: hit.step,
            strong: hit.strong,
            element: GString::from(&hit.element.name),
            element_level: hit.element.level,
            arguments,
        }
    }

    /// A hit from no swing, as `take_hit` is given it.
    pub fn plain(damage: i64, knockback: Vector3, accuracy: i64) -> Self {
        Self {
            damage,
            knockback,
            accuracy,
            ..Self::new(&Hit::default(), LooseDictionary::default())
        }
    }

    /// All but its `arguments`, which only the engine can hold.
    pub fn to_core(&self) -> Hit {
        let mut hit = Hit::default();
        (hit.attacker, hit.damage) = (self.attacker.target_id(), self.damage);
        (hit.knockback, hit.position) = (to_core(self.knockback), to_core(self.position));
        (hit.accuracy, hit.step, hit.strong) = (self.accuracy, self.step, self.strong);
        hit.element = Element { name: self.element.to_string(), level: self.element_level };
        hit
    }
}
