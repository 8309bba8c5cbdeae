//! Telling what the entries of a manifest are. A bare list does not say, so their keys must.

use serde_json_lenient::Value;

use super::fields::{self, Spelling};
use crate::data::DataError;
use crate::tick::data::content::List;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Npc,
    Spell,
    Arrow,
    ArrowItem,
    WeaponItem,
    Staff,
    Rune,
    /// Food, armour, a resource or a tool that is not wielded.
    OtherItem,
}

const NPC_KEYS: [&str; 3] = ["combat", "movement", "appearance"];
const NPC_CATEGORIES: [&str; 4] = ["mob", "boss", "neutral", "quest"];
/// An NPC that leaves everything about combat to the defaults may still have these.
const BARE_NPC_KEYS: [&str; 11] = [
    "id",
    "name",
    "description",
    "category",
    "faction",
    "level",
    "levelRange",
    "drops",
    "dialogue",
    "services",
    "spawnBiomes",
];
const ITEM_KEYS: [&str; 6] =
    ["equipSlot", "weaponType", "stackable", "tradeable", "inventoryActions", "healAmount"];
const ITEM_TYPES: [&str; 10] = [
    "weapon",
    "ammunition",
    "rune",
    "armor",
    "food",
    "consumable",
    "resource",
    "tool",
    "currency",
    "misc",
];

impl Kind {
    /// Where its entries go, and what it calls their fields.
    pub(super) fn destination(self) -> Option<(List, Spelling)> {
        match self {
            Self::Npc => Some((List::Npcs, fields::NPC)),
            Self::Spell => Some((List::Spells, fields::SPELL)),
            Self::Arrow => Some((List::Arrows, fields::ARROW)),
            Self::ArrowItem => Some((List::Arrows, fields::ARROW_ITEM)),
            Self::WeaponItem => Some((List::Weapons, fields::WEAPON_ITEM)),
            Self::Staff => Some((List::Weapons, fields::STAFF)),
            Self::Rune | Self::OtherItem => None,
        }
    }

    /// `None` if nothing about the entry tells.
    fn of(entry: &Value) -> Option<Self> {
        let has_any = |keys: &[&str]| keys.iter().any(|key| entry.get(key).is_some());
        // A quest has the same category as the NPC who gives it.
        let has_npc_category =
            says(entry, "category", &NPC_CATEGORIES) && !says(entry, "category", &["quest"]);
        Some(if has_any(&NPC_KEYS) && !says(entry, "type", &ITEM_TYPES) {
            Self::Npc
        } else if says(entry, "type", &["ammunition"]) || says(entry, "equipSlot", &["arrows"]) {
            Self::ArrowItem
        } else if says(entry, "type", &["weapon"]) || says(entry, "equipSlot", &["weapon", "2h"]) {
            Self::WeaponItem
        } else if says(entry, "type", &["rune"]) {
            Self::Rune
        } else if says(entry, "type", &ITEM_TYPES) || has_any(&ITEM_KEYS) {
            Self::OtherItem
        } else if has_any(&["stats"]) || has_npc_category {
            Self::Npc
        } else if has_any(&["baseMaxHit"]) {
            Self::Spell
        } else if has_any(&["rangedStrength"]) {
            Self::Arrow
        } else {
            return None;
        })
    }
}

/// Whether a field is one of `words`, in either case.
pub(super) fn says(entry: &Value, key: &str, words: &[&str]) -> bool {
    entry[key].as_str().is_some_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text)))
}

/// The kind of each entry of a bare list. One that does not tell is like the first that does.
pub(super) fn of_list(entries: &[Value]) -> Result<Vec<Kind>, DataError> {
    let usual = match entries.iter().find_map(Kind::of) {
        Some(Kind::ArrowItem | Kind::WeaponItem | Kind::Rune) => Kind::OtherItem,
        Some(kind) => kind,
        None => check_bare_npcs(entries).map(|()| Kind::Npc)?,
    };
    Ok(entries.iter().map(|entry| Kind::of(entry).unwrap_or(usual)).collect())
}

fn check_bare_npcs(entries: &[Value]) -> Result<(), DataError> {
    let is_odd =
        |it: &Value| it.get("category").is_some() && !says(it, "category", &NPC_CATEGORIES);
    if entries.iter().any(is_odd) {
        let problem = "is none of mob, boss, neutral and quest, and the entry has no \"stats\" or \
                       \"combat\", so this is no list of NPCs";
        return Err(DataError::new("category", problem));
    }
    let mut keys = entries.iter().filter_map(Value::as_object).flat_map(|entry| entry.keys());
    match keys.find(|key| !key.starts_with('_') && !BARE_NPC_KEYS.contains(&key.as_str())) {
        Some(key) => Err(DataError::new(
            key,
            "is not a key of an NPC or an item, so this is no list of them. \
             An NPC has \"stats\" or \"combat\", and an item has a \"type\" such as \"weapon\"",
        )),
        None => Ok(()),
    }
}

/// Whether an entry of a nested list is a spell, and not something else with an id, such as the stage
/// of a quest. A spell has a field that is a spell's alone, or else nothing but its id and name.
pub(super) fn is_spell(entry: &Value) -> bool {
    let is_label = |key: &&String| key.starts_with('_') || ["id", "name"].contains(&key.as_str());
    let keys = entry.as_object().into_iter().flat_map(|entry| entry.keys());
    let mut values = keys.filter(|key| !is_label(key)).peekable();
    let is_spells = |key: &String| fields::SPELL.iter().any(|field| field.theirs == [key]);
    entry.get("id").is_some() && (values.peek().is_none() || values.any(is_spells))
}

/// Whether an NPC neither starts fights nor can be drawn into one.
pub(super) fn is_peaceful(npc: &Value) -> bool {
    let combat = &npc["combat"];
    let is_attackable = combat["attackable"].as_bool();
    let is_attackable = is_attackable.unwrap_or(!says(npc, "category", &["neutral", "quest"]));
    !is_attackable && combat["aggressive"] != true
}
