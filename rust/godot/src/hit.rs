//! One hit, as games see it.

use godot::prelude::*;
use tandem_core::Vec3;
use tandem_core::action::{Hit, HitOutcome};
use tandem_core::melee::Element;

use crate::engine::{LooseDictionary, NodeRef, to_core, to_godot};
use crate::weapon::TandemStatus;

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
    /// The element of its move or, on a strong attack, of its weapon. Else empty.
    #[var]
    pub element: GString,
    /// The level of `element`.
    #[var]
    pub element_level: i64,
    /// Values, by parameter name, for whatever else a game's own hit method takes.
    #[var]
    pub arguments: LooseDictionary,
    /// The id of the move that it came from, or empty.
    #[var]
    pub move_id: GString,
    /// If true, it restores `healing` and does no damage.
    #[var]
    pub heals: bool,
    /// The points that it restores, if it `heals`.
    #[var]
    pub healing: i64,
    /// The poise that it drains for each point of damage.
    #[var]
    #[init(val = 1.0)]
    pub poise_damage_mult: f64,
    /// What it leaves on a receiver who does not avoid or block it.
    #[var]
    pub status: Option<Gd<TandemStatus>>,
    /// What came of it: one of the `OUTCOME_` constants.
    #[var(no_set)]
    outcome: i64,
    /// The points that it took or restored, once it has an `outcome`.
    #[var(no_set)]
    amount: i64,
    direction: Vec3,
    is_cancelled: bool,
}

#[godot_api]
impl TandemHit {
    /// It has yet to land.
    #[constant]
    const OUTCOME_NONE: i64 = 0;
    /// `cancel` called it off.
    #[constant]
    const OUTCOME_CANCELLED: i64 = HitOutcome::Cancelled as i64;
    /// The receiver was invulnerable.
    #[constant]
    const OUTCOME_DODGED: i64 = HitOutcome::Dodged as i64;
    /// A guard that had just been raised stopped all of it.
    #[constant]
    const OUTCOME_PARRIED: i64 = HitOutcome::Parried as i64;
    /// A guard took most of it, or a resistance of 0 took all.
    #[constant]
    const OUTCOME_BLOCKED: i64 = HitOutcome::Blocked as i64;
    /// It missed.
    #[constant]
    const OUTCOME_EVADED: i64 = HitOutcome::Evaded as i64;
    /// It hurt.
    #[constant]
    const OUTCOME_DAMAGED: i64 = HitOutcome::Damaged as i64;
    /// It took the last point.
    #[constant]
    const OUTCOME_KILLED: i64 = HitOutcome::Killed as i64;
    /// It was a heal.
    #[constant]
    const OUTCOME_HEALED: i64 = HitOutcome::Healed as i64;

    /// Calls it off: for every target in `striking`, or for one in `hit_received`.
    #[func]
    fn cancel(&mut self) {
        self.is_cancelled = true;
    }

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
            move_id: GString::from(&hit.move_id),
            heals: hit.healing.is_some(),
            healing: hit.healing.unwrap_or(0),
            poise_damage_mult: hit.poise_damage_mult,
            status: hit.status.as_ref().map(|status| TandemStatus::from_node(&status.to_node())),
            outcome: hit.outcome.map_or(0, |outcome| outcome as i64),
            amount: hit.amount,
            direction: hit.direction,
            is_cancelled: false,
        }
    }

    /// Takes on what came of a hit.
    pub fn settle(&mut self, hit: &Hit) {
        (self.outcome, self.amount) = (hit.outcome.map_or(0, |outcome| outcome as i64), hit.amount);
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
        (hit.move_id, hit.direction) = (self.move_id.to_string(), self.direction);
        (hit.healing, hit.poise_damage_mult) =
            (self.heals.then_some(self.healing), self.poise_damage_mult);
        hit.status = self.status.as_ref().and_then(TandemStatus::checked);
        hit.outcome = self.is_cancelled.then_some(HitOutcome::Cancelled);
        hit
    }
}
