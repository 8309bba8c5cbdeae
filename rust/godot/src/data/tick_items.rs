//! The spells, arrows and weapons of tick combat, in the inspector.

use godot::prelude::*;
use tandem_core::tick::{Arrow, Spell, Weapon};

use super::entry::{Place, entry};
use super::tick_data;
use super::tick_figures::listed_or;
use crate::editor::Choices;
use crate::engine::LooseDictionary;
use crate::tick::built_in;

fn spell(id: &str) -> (bool, Spell) {
    let data = built_in();
    listed_or(data.spells(), id, data.defaults().1)
}

fn spell_choices(property: &str) -> Option<Choices> {
    (property == "id").then(|| Choices::or_any(tick_data().spells().ids()))
}

entry! {
    /// A spell in tick combat.
    TandemTickSpell {
        place: Place { file: "tick/spells.ron", list: "spells", key: "id" },
        beneath: spell,
        choices: spell_choices,
    }
    /// What players call it.
    #[export]
    name: GString = name,
    /// Its projectile's type, such as `fire`.
    #[export]
    element: GString = element,
    /// The magic level that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    level: i64 = level,
    /// The most that it deals.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    max_hit: i64 = max_hit,
    /// Magic XP for each cast.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    xp: f64 = xp,
    /// The time between a player's casts.
    #[export(range = (1.0, 100.0, 1.0, suffix = "ticks"))]
    speed: i64 = speed,
    /// What a cast costs a player: a count for the id of each rune.
    #[export]
    runes: LooseDictionary = runes,
}

fn arrow(id: &str) -> (bool, Arrow) {
    let data = built_in();
    listed_or(data.arrows(), id, data.defaults().2)
}

fn arrow_choices(property: &str) -> Option<Choices> {
    (property == "id").then(|| Choices::or_any(tick_data().arrows().ids()))
}

entry! {
    /// A kind of arrow in tick combat.
    TandemTickArrow {
        place: Place { file: "tick/arrows.ron", list: "arrows", key: "id" },
        beneath: arrow,
        choices: arrow_choices,
    }
    /// What players call it.
    #[export]
    name: GString = name,
    /// Its ranged strength bonus.
    #[export(range = (-1000.0, 1000.0, 1.0))]
    strength: i64 = strength,
    /// The ranged level that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    level: i64 = level,
    /// The tier of bow that a player needs.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    bow_tier: i64 = bow_tier,
}

fn weapon(id: &str) -> (bool, Weapon) {
    let data = built_in();
    listed_or(data.weapons(), id, data.defaults().3)
}

fn weapon_choices(property: &str) -> Option<Choices> {
    match property {
        "id" => Some(Choices::or_any(tick_data().weapons().ids())),
        "supplies" => Some(Choices::or_any(tick_data().runes().ids())),
        _ => None,
    }
}

entry! {
    /// What a player holds in tick combat.
    TandemTickWeapon {
        place: Place { file: "tick/weapons.ron", list: "weapons", key: "id" },
        beneath: weapon,
        choices: weapon_choices,
    }
    /// What players call it.
    #[export]
    name: GString = name,
    /// Whether it shoots.
    #[export]
    bow: bool = bow,
    /// Which arrows a bow takes.
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    tier: i64 = tier,
    /// The time between attacks. Left at 0, as the rules say.
    #[export(range = (0.0, 100.0, 1.0, suffix = "ticks"))]
    speed: i64 = speed,
    /// How far it carries. Left at 0, as the rules say.
    #[export(range = (0.0, 64.0, 1.0, suffix = "tiles"))]
    range: i64 = range,
    /// The rune that a staff gives without limit, or empty.
    #[export]
    supplies: GString = supplies,
    /// The model in the player's hand, or empty.
    #[export(file = "*.glb,*.gltf,*.fbx,*.tscn,*.scn")]
    model_path: GString = model_path,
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
