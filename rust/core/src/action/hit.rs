//! One hit, and what can come of it.

use glam::Vec3;

use crate::TargetId;
use crate::melee::{Element, Status};

/// A knockback within a degree of straight ahead or straight back counts as along the swing.
const ALONG: f32 = 0.9998;

/// Everything about one hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that dealt it.
    pub attacker: Option<TargetId>,
    /// Before the receiver's defense.
    pub damage: i64,
    /// If set, it restores so many points, and is neither avoided nor harmful.
    pub healing: Option<i64>,
    /// The push that goes with it.
    pub knockback: Vec3,
    /// Set against the receiver's evasion.
    pub accuracy: i64,
    /// The middle of the target or, at the damaging frame, where the swing starts.
    pub position: Vec3,
    /// The way that it travels, which a guard must face. With none, that of its knockback.
    pub direction: Vec3,
    /// The combo step, from 1; 0 for a hit that came from no swing.
    pub step: i64,
    /// The id of its move, if it came from one.
    pub move_id: String,
    /// Whether it came from a strong attack.
    pub strong: bool,
    /// What resistances are looked up by.
    pub element: Element,
    /// It drains this much poise for each point of damage.
    pub poise_damage_mult: f64,
    /// What it leaves on a receiver who does not avoid or block it.
    pub status: Option<Status>,
    /// What came of it, once that is known. Set [`HitOutcome::Cancelled`] to call it off.
    pub outcome: Option<HitOutcome>,
    /// The points that it took or restored, once that is known.
    pub amount: i64,
}

impl Default for Hit {
    fn default() -> Self {
        Self {
            attacker: None,
            damage: 0,
            healing: None,
            knockback: Vec3::ZERO,
            accuracy: 0,
            position: Vec3::ZERO,
            direction: Vec3::ZERO,
            step: 0,
            move_id: String::new(),
            strong: false,
            element: Element::default(),
            poise_damage_mult: 1.0,
            status: None,
            outcome: None,
            amount: 0,
        }
    }
}

impl Hit {
    pub(super) fn is_cancelled(&self) -> bool {
        self.outcome == Some(HitOutcome::Cancelled)
    }
}

/// What came of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitOutcome {
    /// The game called it off.
    Cancelled = 1,
    /// The receiver was invulnerable.
    Dodged,
    /// A guard that had just been raised stopped all of it.
    Parried,
    /// A guard took most of it, or a resistance of 0 took all.
    Blocked,
    /// It missed.
    Evaded,
    /// It hurt.
    Damaged,
    /// It took the last point.
    Killed,
    /// It was a heal.
    Healed,
}

impl HitOutcome {
    /// Whether it went by as if the receiver were not there.
    pub(super) fn passes_through(self) -> bool {
        matches!(self, Self::Cancelled | Self::Dodged)
    }

    /// Whether it counts as a hit for the attacker. One that is evaded always has.
    pub(super) fn lands(self) -> bool {
        matches!(self, Self::Blocked | Self::Evaded | Self::Damaged | Self::Killed)
    }
}

/// `amount` times `mult`, to the nearest whole number. It is exact for a `mult` of 1.
pub(super) fn scaled(amount: i64, mult: f64) -> i64 {
    if mult == 1.0 { amount } else { (amount as f64 * mult).round() as i64 }
}

/// An attack's hit, before it is aimed at each target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenHit {
    pub(crate) hit: Hit,
    /// The way that the attacker faced at the damaging frame.
    pub(crate) forward: Vec3,
}

impl OpenHit {
    /// The hit for a target that lies in the direction `away`. A push or a pull along the swing
    /// turns towards each target. Any other direction is the game's own, and stays.
    pub(super) fn aimed(&self, away: Vec3, position: Vec3) -> Hit {
        let flat = self.hit.knockback.with_y(0.0);
        let is_along = flat.normalize_or_zero().dot(self.forward).abs() > ALONG;
        let push =
            if is_along { away * flat.length().copysign(flat.dot(self.forward)) } else { flat };
        let knockback = push.with_y(self.hit.knockback.y);
        Hit { knockback, position, direction: away, ..self.hit.clone() }
    }
}
