//! A kind of mob, in the inspector.

use godot::prelude::*;

use super::entry::entry;

entry! {
    /// A kind of mob in tick combat.
    TandemTickNpc: Npc;
    /// What players call it.
    #[export]
    name: GString,
    /// Its health when whole.
    #[export_group(name = "Stats")]
    #[export(range = (1.0, 200.0, 1.0, or_greater))]
    health: i64 = stats.health,
    /// Its level, for accuracy in melee.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    attack: i64 = stats.attack,
    /// Its level, for damage in melee.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    strength: i64 = stats.strength,
    /// Its level, against melee and arrows.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    defense: i64 = stats.defense,
    /// Its armour, against every attack type.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    defense_bonus: i64 = stats.defense_bonus,
    /// Its level, for accuracy and damage with arrows.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    ranged: i64 = stats.ranged,
    /// Its level, for accuracy with spells and defense against them.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    magic: i64 = stats.magic,
    /// `melee`, `ranged` or `magic`.
    #[export_group(name = "Attack")]
    #[export]
    attack_type: GString = combat.attack_type,
    /// What it casts. Magic needs one.
    #[export]
    spell_id: GString = combat.spell_id,
    /// What it shoots. Ranged needs one.
    #[export]
    arrow_id: GString = combat.arrow_id,
    /// The time between its attacks.
    #[export(range = (1.0, 100.0, 1.0, suffix = "ticks"))]
    attack_speed_ticks: i64 = combat.attack_speed_ticks,
    /// How far its attack carries. With 0, as the rules say for its attack type.
    #[export(range = (0.0, 64.0, 1.0, suffix = "tiles"))]
    combat_range: i64 = combat.combat_range,
    /// Whether its hits poison.
    #[export]
    poisonous: bool = combat.poisonous,
    /// Whether anyone may attack it.
    #[export_group(name = "Behavior")]
    #[export]
    attackable: bool = combat.attackable,
    /// Whether it starts fights with players.
    #[export]
    aggressive: bool = combat.aggressive,
    /// Whether it fights back.
    #[export]
    retaliates: bool = combat.retaliates,
    /// Whether poison leaves it alone.
    #[export]
    immune_to_poison: bool = combat.immune_to_poison,
    /// How near a player must come for it to start a fight.
    #[export(range = (0.0, 64.0, 1.0, suffix = "tiles"))]
    aggro_range: i64 = combat.aggro_range,
    /// How far from its spawn it will chase.
    #[export(range = (0.0, 100.0, 1.0, or_greater, suffix = "tiles"))]
    leash_range: i64 = combat.leash_range,
    /// What it does when idle: `wander`, `patrol`, which wanders too, or `stationary`.
    #[export]
    movement: GString = movement.kind,
    /// How far from its spawn it wanders.
    #[export(range = (0.0, 30.0, 1.0, or_greater, suffix = "tiles"))]
    wander_radius: i64 = movement.wander_radius,
    /// From its death until it lives again.
    #[export(range = (0.0, 500.0, 1.0, or_greater, suffix = "ticks"))]
    respawn_ticks: i64 = combat.respawn_ticks,
    /// Reported when it dies, for the game to pay.
    #[export(range = (0.0, 1000.0, 0.1, or_greater))]
    xp_reward: f64 = combat.xp_reward,
    /// Its model, for a `TandemTickFighter3D` that has none of its own.
    #[export_group(name = "Appearance")]
    #[export(file = "*.glb,*.gltf,*.fbx,*.tscn,*.scn")]
    model_path: GString = appearance.model_path,
    /// The model in its hand.
    #[export(file = "*.glb,*.gltf,*.fbx,*.tscn,*.scn")]
    held_weapon_model: GString = appearance.held_weapon_model,
    /// Its picture.
    #[export(file = "*.png,*.jpg,*.jpeg,*.webp,*.svg")]
    icon_path: GString = appearance.icon_path,
    /// Multiplies the model's size.
    #[export(range = (0.01, 5.0, 0.01, or_greater))]
    scale: f64 = appearance.scale,
    /// Multiplies the model's colours.
    #[export(color_no_alpha)]
    tint: Color = appearance.tint,
}
