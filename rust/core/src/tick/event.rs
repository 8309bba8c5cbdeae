//! What the world reports.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Arrow, AttackType, Cause, Ending, Handle, Id, Kind, Refusal, Roll, Skill, Spell, Tick,
};

/// One thing that happened. [`World::id_of`](super::World::id_of) names its fighters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// When.
    pub tick: Tick,
    /// Whom it is about.
    pub subject: Handle,
    /// The second fighter, as each happening says, or [`Handle::NOBODY`].
    pub other: Handle,
    /// What.
    pub what: Happening,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// The subject, a player or a mob, attacked the other.
    Attacked(Attack),
    /// The subject's attack on the other was refused.
    AttackFailed(Refusal),
    /// The subject sent an arrow or a spell at the other.
    ProjectileLaunched(Launch),
    /// The other's hit or poison landed on the subject.
    Damaged {
        /// Health lost, which may be 0.
        amount: u32,
        /// What dealt it.
        cause: Cause,
        /// Health left.
        health: u32,
    },
    /// The other killed the subject.
    Died {
        /// A mob's reward, for the game to pay as it likes.
        xp_reward: f64,
    },
    /// The subject lives again.
    Respawned,
    /// The subject earned XP by attacking the other.
    XpGained {
        /// In what.
        skill: Skill,
        /// How much.
        amount: f64,
    },
    /// The subject began to fight the other.
    CombatStarted,
    /// The subject stopped fighting the other.
    CombatEnded(Ending),
    /// The other poisoned the subject.
    Poisoned,
}

/// An attack that passed every check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// Who made it.
    pub attacker_type: Kind,
    /// Whom it was made on.
    pub target_type: Kind,
    /// How.
    pub attack_type: AttackType,
    /// With what, unless it is melee.
    pub missile: Option<Missile>,
    /// The odds, and how they fell.
    pub roll: Roll,
}

/// What flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Missile {
    /// From a bow.
    Arrow(Id<Arrow>),
    /// From a caster.
    Spell(Id<Spell>),
}

/// All that is needed to draw a projectile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// See [`TickData::projectile_type`](super::TickData::projectile_type).
    pub missile: Missile,
    /// Where the attacker stood.
    pub source_position: Vec3,
    /// Where the target stood.
    pub target_position: Vec3,
    /// The wind-up before it appears.
    pub delay_ms: u32,
    /// Its time in the air.
    pub travel_duration_ms: u32,
    /// When its damage lands.
    pub hit_tick: Tick,
}
