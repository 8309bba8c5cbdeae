//! What a kind of mob is like.

use serde::{Deserialize, Serialize};

use super::patch::{
    BonusPoints, Health, HexColor, Level, NotNegative, Patch, Positive, Range, Speed, Ticks, Whole,
    patchable,
};
use crate::tick::AttackType;
use crate::tick::words::{Word, words};

words! {
    /// What a mob does when idle. One that patrols wanders too.
    #[derive(Default)]
    MovementKind { #[default] Wander = "wander", Patrol = "patrol", Stationary = "stationary", }
}

patchable! {
    /// A kind of mob.
    Npc, NpcPatch {
        /// What games and files call it.
        id: String,
        /// What players call it.
        name: String,
        /// What each mob of the kind starts with.
        stats: NpcStats as NpcStatsPatch,
        /// How it fights.
        combat: NpcCombat as NpcCombatPatch,
        /// How it idles.
        movement: Movement as MovementPatch,
        /// How it looks.
        appearance: Appearance as AppearancePatch,
    }

    /// A mob's levels.
    NpcStats, NpcStatsPatch {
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
    NpcCombat, NpcCombatPatch {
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
        attack_type: AttackType,
        /// Required for magic.
        spell_id: String,
        /// Required for ranged.
        arrow_id: String,
    }

    /// How a mob idles.
    Movement, MovementPatch {
        /// Whether it wanders.
        kind: MovementKind,
        /// How many tiles from its spawn.
        wander_radius: u32 as Whole<0, 10_000>,
    }

    /// How a mob looks. An empty path means none.
    Appearance, AppearancePatch {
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
