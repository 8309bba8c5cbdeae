//! Working out what each parameter of a game's own hit method asks for.

use godot::prelude::*;

use crate::hit::TandemHit;

/// A part of a hit.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Damage,
    /// Such as `fire_damage`. It is the damage only if no other parameter is more likely to be.
    SomeAmount,
    /// Such as `poise_damage` or `stun_amount`, which a hit says nothing about.
    OtherAmount,
    Knockback,
    Direction,
    Accuracy,
    Element,
    ElementLevel,
    Position,
    Attacker,
    AttackerPosition,
    Hit,
}

const DAMAGE_WORDS: [&str; 8] =
    ["damage", "dmg", "amount", "raw", "base", "hit", "incoming", "total"];
const OTHER_AMOUNT_WORDS: [&str; 12] = [
    "poise", "posture", "stun", "stagger", "stamina", "shield", "armor", "guard", "heal", "threat",
    "status", "bonus",
];
const KNOCKBACK_WORDS: [&str; 5] = ["knockback", "kb", "force", "impulse", "push"];
const ATTACKER_WORDS: [&str; 7] =
    ["attacker", "source", "from", "by", "origin", "instigator", "dealer"];

impl Meaning {
    /// The last word decides, so that `damage_type` and `knockback_time` are left alone.
    pub fn of_name(name: &str, kind: VariantType) -> Option<Self> {
        let words: Vec<&str> = name.split('_').collect();
        let has_any = |list: &[&str]| words.iter().any(|word| list.contains(word));
        let has_only = |list: &[&str]| words.iter().all(|word| list.contains(word));
        let meaning = match *words.last()? {
            _ if name == "element_level" => Self::ElementLevel,
            _ if name == "hit" => Self::Hit,
            "element" => Self::Element,
            "accuracy" => Self::Accuracy,
            "dir" | "direction" => Self::Direction,
            "pos" | "position" | "point" | "location" if has_any(&ATTACKER_WORDS) => {
                Self::AttackerPosition
            }
            "pos" | "position" | "point" | "location" => Self::Position,
            "amount" | "strength" | "power" | "vector" if has_any(&KNOCKBACK_WORDS) => {
                Self::Knockback
            }
            "damage" | "dmg" | "amount" if has_any(&OTHER_AMOUNT_WORDS) => Self::OtherAmount,
            "damage" | "dmg" | "amount" if has_only(&DAMAGE_WORDS) => Self::Damage,
            "damage" | "dmg" | "amount" => Self::SomeAmount,
            last if KNOCKBACK_WORDS.contains(&last) => Self::Knockback,
            last if !ATTACKER_WORDS.contains(&last) => return None,
            _ if kind == VariantType::VECTOR3 => Self::AttackerPosition,
            _ => Self::Attacker,
        };
        let is_a_number = !matches!(
            meaning,
            Self::Direction
                | Self::Element
                | Self::Position
                | Self::Attacker
                | Self::AttackerPosition
                | Self::Hit
        );
        (is_a_number || ![VariantType::INT, VariantType::FLOAT].contains(&kind)).then_some(meaning)
    }

    pub fn of_type(kind: VariantType, class: &StringName) -> Option<Self> {
        match kind {
            VariantType::VECTOR3 => Some(Self::Knockback),
            VariantType::OBJECT if *class == "TandemHit" => Some(Self::Hit),
            VariantType::OBJECT => Some(Self::Attacker),
            _ => None,
        }
    }

    /// `None` if this hit has no such part.
    pub fn part_of(self, hit: &TandemHit) -> Option<Variant> {
        let has_element = hit.strong || !hit.element.is_empty();
        Some(match self {
            Self::SomeAmount | Self::OtherAmount => return None,
            Self::Damage => hit.damage.to_variant(),
            Self::Knockback => hit.knockback.to_variant(),
            Self::Direction => hit.knockback.normalized_or_zero().to_variant(),
            Self::Accuracy => hit.accuracy.to_variant(),
            Self::Element => has_element.then(|| hit.element.to_variant())?,
            Self::ElementLevel => has_element.then(|| hit.element_level.to_variant())?,
            Self::Position => hit.position.to_variant(),
            Self::Attacker => hit.attacker.get()?.to_variant(),
            Self::AttackerPosition => hit.attacker.in_tree()?.get_global_position().to_variant(),
            Self::Hit => Gd::from_object(hit.clone()).to_variant(),
        })
    }
}
