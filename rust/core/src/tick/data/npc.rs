//! What a kind of mob is like.

use serde::{Deserialize, Serialize};

use super::formats::{BonusPoints, Health, HexColor, Level, OneOf, Range, Speed, Ticks};
use crate::data::record::{NotNegative, Positive, Whole, record};
use crate::tick::AttackType;
use crate::tick::words::{Word, words};

words! {
    /// What a mob does when idle. One that patrols wanders too.
    #[derive(Default)]
    MovementKind { #[default] Wander = "wander", Patrol = "patrol", Stationary = "stationary", }
}

record! {
    /// A kind of mob.
    Npc {
        /// What games and files call it.
        id: String,
        /// What players call it.
        name: String,
        /// What each mob of the kind starts with.
        stats: NpcStats,
        /// How it fights.
        combat: NpcCombat,
        /// How it idles.
        movement: Movement,
        /// How it looks.
        appearance: Appearance,
    }

    /// A mob's levels.
    NpcStats {
        /// When whole.
        health: u32 as Health,
        /// Melee accuracy.
        attack: u32 as Level,
        /// Melee damage.
        strength: u32 as Level,
        /// Against melee and arrows.
        defense: u32 as Level,
        /// Its armour, against every attack type.
        defense_bonus: i32 as BonusPoints,
        /// Accuracy and damage with arrows.
        ranged: u32 as Level,
        /// Accuracy with spells, and defense against them.
        magic: u32 as Level,
    }

    /// How a mob fights. Ranges are in tiles.
    NpcCombat {
        /// Whether anyone may attack it.
        attackable: bool,
        /// Whether it starts fights with players.
        aggressive: bool,
        /// Whether it fights back.
        retaliates: bool,
        /// How near a player must come for it to start a fight.
        aggro_range: u32 as Whole<0, 64>,
        /// How far its attack carries; by default, what the rules give its attack type.
        combat_range: Option<u32> as Range,
        /// How far from its spawn it will chase.
        leash_range: u32 as Whole<0, 10_000>,
        /// Between its attacks.
        attack_speed_ticks: u32 as Speed,
        /// From its death until it lives again.
        respawn_ticks: u32 as Ticks,
        /// The same in milliseconds. It counts in place of `respawn_ticks`, until a file names that.
        respawn_ms: Option<u32> as Whole<0, 2_000_000_000>,
        /// Reported when it dies.
        xp_reward: f64 as NotNegative,
        /// Whether its hits poison.
        poisonous: bool,
        /// Whether poison leaves it alone.
        immune_to_poison: bool,
        /// How it attacks.
        attack_type: AttackType as OneOf,
        /// Required for magic.
        spell_id: String,
        /// Required for ranged.
        arrow_id: String,
    }

    /// How a mob idles.
    Movement {
        /// Whether it wanders.
        kind: MovementKind as OneOf,
        /// How many tiles from its spawn.
        wander_radius: u32 as Whole<0, 10_000>,
    }

    /// How a mob looks. An empty path means none.
    Appearance {
        /// Its model.
        model_path: String,
        /// Its picture.
        icon_path: String,
        /// Multiplies the model's size.
        scale: f64 as Positive,
        /// Multiplies the model's colors: red, green and blue.
        tint: Option<[u8; 3]> as HexColor,
        /// The model in its hand.
        held_weapon_model: String,
    }
}
