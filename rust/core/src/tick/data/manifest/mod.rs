//! Hyperscape's JSON manifests, translated into patches in our own words.

mod fields;
mod kinds;

use std::sync::Arc;

pub(super) use fields::Field;
use serde_json_lenient::{Map, Value};

use self::fields::Spelling;
use self::kinds::{Kind, is_peaceful, is_spell, says};
use super::content::List;
use super::patch::{EntryPatch, Patch, checked_ids};
use crate::data::{DataError, Node, Segment, Shape, plain_text};

/// The lists that a manifest may name.
const NAMED_LISTS: [(&str, Kind); 5] = [
    ("runes", Kind::Rune),
    ("spells", Kind::Spell),
    ("arrows", Kind::Arrow),
    ("elementalStaves", Kind::Staff),
    ("npcs", Kind::Npc),
];

pub(super) fn read(file: &str, text: &str) -> Result<Vec<Patch>, DataError> {
    let root: Value = serde_json_lenient::from_str(&plain_text(file, text)?).map_err(|error| {
        DataError::of_value(format!("is not valid JSON: {error}"))
            .at(Some(&file.into()), Some(error.line()))
    })?;
    entries(&root).and_then(|entries| patches(&file.into(), &entries)).map_err(|e| e.in_file(file))
}

fn entries(root: &Value) -> Result<Vec<(Kind, &Value)>, DataError> {
    if let Value::Array(entries) = root {
        return Ok(kinds::of_list(entries)?.into_iter().zip(entries).collect());
    }
    let mut entries = Vec::new();
    for (key, kind) in NAMED_LISTS {
        match root.get(key) {
            Some(Value::Array(listed)) => entries.extend(listed.iter().map(|entry| (kind, entry))),
            Some(other) => return Err(to_node(other).must_be("an array").in_field(key)),
            None => {}
        }
    }
    // A spellbook holds a list of spells for each tier.
    let books = root.as_object().into_iter().flat_map(Map::values).filter_map(Value::as_object);
    let tiers = books.flat_map(Map::values).filter_map(Value::as_array);
    let spells = tiers.filter(|tier| tier.iter().any(is_spell)).flatten();
    entries.extend(spells.map(|spell| (Kind::Spell, spell)));
    if entries.is_empty() && NAMED_LISTS.iter().all(|(key, _)| root.get(key).is_none()) {
        return Err(DataError::of_value(
            "must be an array of NPCs or of items, or an object with \"npcs\", \"arrows\", \
             \"spells\", \"runes\" or a spellbook",
        ));
    }
    Ok(entries)
}

fn patches(file: &Arc<str>, entries: &[(Kind, &Value)]) -> Result<Vec<Patch>, DataError> {
    let runes = entries.iter().filter(|(kind, _)| *kind == Kind::Rune);
    let mut runes: Vec<_> =
        runes.map(|(_, rune)| to_node(rune.get("id").unwrap_or(rune))).collect();
    let mut patches = Vec::new();
    for list in List::ALL {
        let listed = entries.iter().filter_map(|&(kind, entry)| {
            let (_, spelling) = kind.destination().filter(|(to, _)| *to == list)?;
            Some((kind, entry, spelling))
        });
        let mut ids = Vec::new();
        for (number, (kind, entry, spelling)) in (1..).zip(listed) {
            if !entry.is_object() {
                let place = format!("{} {number}", list.noun());
                return Err(to_node(entry).must_be("an object").in_field(&place));
            }
            let mut fields = translated(entry, spelling);
            if list == List::Weapons {
                adapt_weapon(kind, entry, &mut fields);
            }
            fields.set_file(file);
            // Most manifests keep no list of runes, so naming one declares it.
            let costs = fields.field("runes").map_or(&[][..], Node::items);
            let named = costs.iter().filter_map(|cost| cost.field("rune"));
            runes.extend(named.chain(fields.field("supplies")).filter(|rune| is_id(rune)).cloned());
            ids.push(Node::fields(fields.field("id").map(|id| ("id", id.clone()))));
            let id = fields.field("id").and_then(Node::text).unwrap_or_default().to_owned();
            let is_lenient = kind == Kind::Npc && is_peaceful(entry);
            let spelling = as_written(entry, spelling);
            let patch = EntryPatch { list, id, fields, spelling, is_lenient };
            check_one_rune(&patch)?;
            patches.push(Patch::Entry(patch));
        }
        checked_ids(list, &ids.into())?;
    }
    runes.iter_mut().for_each(|rune| rune.set_file(file));
    Ok(runes.into_iter().map(Patch::Rune).chain(patches).collect())
}

fn is_id(node: &Node) -> bool {
    node.text().is_some_and(|text| !text.is_empty())
}

/// Puts last the fields that `entry` has, so that of two names for one field an error uses its own.
fn as_written(entry: &Value, spelling: Spelling) -> Vec<Field> {
    let mut fields = spelling.to_vec();
    fields.sort_by_key(|field| !field.theirs.iter().fold(entry, |it, key| &it[key]).is_null());
    fields
}

/// The fields of `entry` that `spelling` lists, under our names.
fn translated(entry: &Value, spelling: Spelling) -> Node {
    let mut node = Node::empty();
    for field in spelling {
        // A group that is not an object stands in the field's place, to be refused there.
        let (depth, value) = field.theirs.iter().fold((0, entry), |(depth, value), key| {
            if value.is_object() { (depth + 1, &value[key]) } else { (depth, value) }
        });
        let is_group = depth < field.theirs.len();
        let value = match value {
            Value::Null => continue,
            Value::Array(items) if !field.items.is_empty() => {
                let item = |item: &Value| match item {
                    Value::Object(_) => translated(item, field.items),
                    _ => to_node(item),
                };
                items.iter().map(item).collect::<Vec<_>>().into()
            }
            _ if is_group && field.ours[0] != field.theirs[0] => {
                Shape::Other(format!("within {}", to_node(value))).into()
            }
            _ => to_node(value),
        };
        node.set(if is_group { &field.ours[..1] } else { field.ours }, value);
    }
    node
}

/// The parts of a weapon that differ from ours by more than their names.
fn adapt_weapon(kind: Kind, item: &Value, fields: &mut Node) {
    match fields.field("supplies").map(|runes| runes.list().map(<[Node]>::to_vec)) {
        Some(Ok(runes)) if runes.len() <= 1 => {
            fields.set(&["supplies"], runes.into_iter().next().unwrap_or("".into()));
        }
        _ => {}
    }
    if kind == Kind::Staff {
        return;
    }
    let is_bow =
        says(item, "attackType", &["ranged"]) || says(item, "weaponType", &["bow", "crossbow"]);
    if item.get("attackType").or(item.get("weaponType")).is_some() {
        fields.set(&["bow"], is_bow.into());
    }
    if !is_bow {
        fields.remove(&["tier"]);
    }
    // A staff's stated range is that of its spells. Ours would let it strike from as far.
    if says(item, "attackType", &["magic"]) || says(item, "weaponType", &["staff", "wand"]) {
        fields.remove(&["range"]);
    }
    // We have one melee bonus, so a weapon is taken to be used in its best way.
    let ways = ["attackStab", "attackSlash", "attackCrush"].map(|way| &item["bonuses"][way]);
    let best = ways.into_iter().filter_map(Value::as_f64).reduce(f64::max);
    if let (None, Some(best)) = (fields.find(&["bonuses", "melee_attack"]), best) {
        fields.set(&["bonuses", "melee_attack"], best.into());
    }
}

fn check_one_rune(patch: &EntryPatch) -> Result<(), DataError> {
    match patch.fields.field("supplies").map_or(0, |runes| runes.items().len()) {
        0 => Ok(()),
        count => {
            let problem = format!("lists {count} runes, but a staff can supply only one");
            Err(patch.blame(DataError::new("supplies", problem)))
        }
    }
}

fn to_node(value: &Value) -> Node {
    match value {
        Value::Null => Shape::None.into(),
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Node::from),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(to_node).collect::<Vec<_>>().into(),
        Value::Object(object) => {
            Node::fields(object.iter().map(|(key, value)| (key.clone(), to_node(value))))
        }
    }
}

/// A path within an entry, as its manifest spells it.
pub(super) fn respell(path: &[Segment], spelling: &[Field]) -> Vec<Segment> {
    let segments = |names: &[&str]| -> Vec<_> {
        names.iter().map(|name| Segment::Field((*name).into())).collect()
    };
    if let [index @ Segment::Index(_), rest @ ..] = path {
        return [vec![index.clone()], respell(rest, spelling)].concat();
    }
    let found = spelling.iter().rev().find_map(|field| {
        let rest = path.strip_prefix(&segments(field.ours)[..])?;
        Some([segments(field.theirs), respell(rest, field.items)].concat())
    });
    found.unwrap_or_else(|| path.to_vec())
}
