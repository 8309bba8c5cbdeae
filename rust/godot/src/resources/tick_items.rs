//! The spells, arrows and weapons of tick combat, in the inspector.

use godot::prelude::*;

use super::entry::entry;
use crate::engine::LooseDictionary;

entry! {
    /// A spell in tick combat.
    TandemTickSpell: Spell;
    /// What players call it.
    #[export]
    name: GString,
    /// Its projectile's type, such as `fire`.
    #[export]
    element: GString,
    /// The magic level that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    level: i64,
    /// The most that it deals.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    max_hit: i64,
    /// Magic XP for each cast.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    xp: f64,
    /// The time between a player's casts.
    #[export(range = (1.0, 100.0, 1.0, suffix = "ticks"))]
    speed: i64,
    /// What a cast costs a player: a count for the id of each rune.
    #[export]
    runes: LooseDictionary,
}

entry! {
    /// A kind of arrow in tick combat.
    TandemTickArrow: Arrow;
    /// What players call it.
    #[export]
    name: GString,
    /// Its ranged strength bonus.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    strength: i64,
    /// The ranged level that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    level: i64,
    /// The tier of bow that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    bow_tier: i64,
}

entry! {
    /// What a player holds in tick combat.
    TandemTickWeapon: Weapon;
    /// What players call it.
    #[export]
    name: GString,
    /// Whether it shoots.
    #[export]
    bow: bool,
    /// Which arrows a bow takes.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    tier: i64,
    /// The time between attacks. Left at 0, as the rules say.
    #[export(range = (0.0, 100.0, 1.0, suffix = "ticks"))]
    speed: i64,
    /// How far it carries. Left at 0, as the rules say.
    #[export(range = (0.0, 64.0, 1.0, suffix = "tiles"))]
    range: i64,
    /// The rune that a staff gives without limit, or empty.
    #[export]
    supplies: GString,
    /// The model in the player's hand, or empty.
    #[export(file = "*.glb,*.gltf,*.fbx,*.tscn,*.scn")]
    model_path: GString,
    /// Adds to accuracy in melee.
    #[export_group(name = "Bonuses")]
    #[export(range = (-1000.0, 1000.0, 1.0))]
    melee_attack: i64 = bonuses.melee_attack,
    /// Adds to damage in melee.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    melee_strength: i64 = bonuses.melee_strength,
    /// Adds to defense against melee.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    melee_defense: i64 = bonuses.melee_defense,
    /// Adds to accuracy with arrows.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    ranged_attack: i64 = bonuses.ranged_attack,
    /// Adds to damage with arrows.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    ranged_strength: i64 = bonuses.ranged_strength,
    /// Adds to defense against arrows.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    ranged_defense: i64 = bonuses.ranged_defense,
    /// Adds to accuracy with spells.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    magic_attack: i64 = bonuses.magic_attack,
    /// Adds to defense against spells.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    magic_defense: i64 = bonuses.magic_defense,
}
