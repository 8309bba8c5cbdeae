//! Hyperscape's JSON manifests: the fields that are about combat, under our names for them.

use serde::de::DeserializeOwned;
use serde_json_lenient::{Map, Value};

use super::source::Source;
use crate::DataError;

/// Their name, ours, and the fields within. Whatever is not listed is ignored.
struct Field(&'static str, &'static str, &'static [Field]);

const fn same(name: &'static str) -> Field {
    Field(name, name, &[])
}

const fn renamed(theirs: &'static str, ours: &'static str) -> Field {
    Field(theirs, ours, &[])
}

const STATS: &[Field] = &[
    same("health"),
    same("attack"),
    same("strength"),
    same("defense"),
    renamed("defenseBonus", "defense_bonus"),
    same("ranged"),
    same("magic"),
];
const COMBAT: &[Field] = &[
    same("attackable"),
    same("aggressive"),
    same("retaliates"),
    renamed("aggroRange", "aggro_range"),
    renamed("combatRange", "combat_range"),
    renamed("leashRange", "leash_range"),
    renamed("attackSpeedTicks", "attack_speed_ticks"),
    renamed("respawnTicks", "respawn_ticks"),
    renamed("respawnTime", "respawn_ms"),
    renamed("xpReward", "xp_reward"),
    same("poisonous"),
    renamed("immuneToPoison", "immune_to_poison"),
    renamed("attackType", "attack_type"),
    renamed("spellId", "spell_id"),
    renamed("arrowId", "arrow_id"),
];
const APPEARANCE: &[Field] = &[
    renamed("modelPath", "model_path"),
    renamed("iconPath", "icon_path"),
    same("scale"),
    same("tint"),
    renamed("heldWeaponModel", "held_weapon_model"),
];
const NPC: &[Field] = &[
    same("id"),
    same("name"),
    Field("stats", "stats", STATS),
    Field("combat", "combat", COMBAT),
    Field(
        "movement",
        "movement",
        &[renamed("type", "kind"), renamed("wanderRadius", "wander_radius")],
    ),
    Field("appearance", "appearance", APPEARANCE),
];
const SPELL: &[Field] = &[
    same("id"),
    same("name"),
    same("element"),
    same("level"),
    renamed("baseMaxHit", "max_hit"),
    renamed("baseXp", "xp"),
    renamed("attackSpeed", "speed"),
    Field("runes", "runes", &[renamed("runeId", "rune"), renamed("quantity", "count")]),
];
const ARROW: &[Field] = &[
    same("id"),
    same("name"),
    renamed("rangedStrength", "strength"),
    renamed("requiredRangedLevel", "level"),
    renamed("requiredBowTier", "bow_tier"),
];

fn fields_of(noun: &str) -> &'static [Field] {
    match noun {
        "npc" => NPC,
        "spell" => SPELL,
        _ => ARROW,
    }
}

pub(super) fn read(file: &str, text: &str) -> Result<Source, DataError> {
    let root: Value = serde_json_lenient::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| DataError::new(file, error))?;
    let list = |key: &str| match root.get(key) {
        None => Ok(Vec::new()),
        Some(Value::Array(entries)) => Ok(entries.iter().collect()),
        Some(_) => Err(DataError::new(key, "must be an array").within(file)),
    };
    let npcs = root.as_array().map_or_else(|| list("npcs"), |npcs| Ok(npcs.iter().collect()))?;
    let (arrows, mut spells) = (list("arrows")?, list("spells")?);
    // A spellbook holds a list of spells for each tier.
    let books = root.as_object().into_iter().flat_map(Map::values).filter_map(Value::as_object);
    let tiers = books.flat_map(Map::values).filter_map(Value::as_array);
    spells.extend(tiers.filter(|tier| tier.iter().any(is_spell)).flatten());
    let is_list =
        root.is_array() || ["npcs", "arrows", "spells"].iter().any(|key| root.get(key).is_some());
    if !is_list && spells.is_empty() {
        let allowed = "must be an array of NPCs, or an object with \"npcs\", \"arrows\", \"spells\" or a spellbook";
        return Err(DataError::new(file, allowed));
    }
    let mut source = Source {
        npcs: entries(file, "npc", &npcs)?,
        arrows: entries(file, "arrow", &arrows)?,
        spells: entries(file, "spell", &spells)?,
        ..Source::default()
    };
    // These manifests keep no list of runes, so naming one declares it.
    let costs = source.spells.iter().flat_map(|spell| spell.runes.iter().flatten());
    source.runes = costs.map(|cost| cost.rune.clone()).collect();
    Ok(source)
}

fn is_spell(entry: &Value) -> bool {
    entry.get("id").is_some()
}

fn entries<P: DeserializeOwned>(
    file: &str,
    noun: &str,
    entries: &[&Value],
) -> Result<Vec<P>, DataError> {
    let read = |(number, entry): (usize, &&Value)| {
        let name = entry.get("id").map_or_else(|| number.to_string(), Value::to_string);
        let place = format!("{file}: {noun} {name}");
        if !entry.is_object() {
            return Err(DataError::new(&place, "must be an object"));
        }
        serde_path_to_error::deserialize(translated(entry, fields_of(noun))).map_err(|error| {
            DataError::new(&spelling(noun, &error.path().to_string()), error.inner()).within(&place)
        })
    };
    (1..).zip(entries).map(read).collect()
}

fn translated(value: &Value, fields: &[Field]) -> Value {
    match value {
        _ if fields.is_empty() => value.clone(),
        // Serde would take a plain list for the fields, in their order.
        Value::Array(items) if !items.iter().all(Value::is_object) => value.to_string().into(),
        Value::Array(items) => items.iter().map(|item| translated(item, fields)).collect(),
        Value::Object(object) => {
            let ours = |Field(theirs, ours, within): &Field| {
                Some((ours.to_string(), translated(object.get(*theirs)?, within)))
            };
            Value::Object(fields.iter().filter_map(ours).collect())
        }
        _ => value.clone(),
    }
}

/// A path such as `combat.spell_id`, as a manifest has it.
pub(super) fn spelling(noun: &str, path: &str) -> String {
    let mut fields = fields_of(noun);
    let parts = path.split('.').map(|part| {
        let (name, index) = part.split_at(part.find('[').unwrap_or(part.len()));
        let field = fields.iter().find(|Field(_, ours, _)| *ours == name);
        fields = field.map_or(&[], |Field(.., within)| within);
        format!("{}{index}", field.map_or(name, |Field(theirs, ..)| theirs))
    });
    parts.collect::<Vec<_>>().join(".")
}
