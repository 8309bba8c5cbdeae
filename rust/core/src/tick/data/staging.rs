//! Working out what files change, without changing anything. It costs only as much as they are long.

use std::collections::BTreeMap;

use super::content::{Content, Entry, List};
use super::links::Lookup;
use super::patch::{EntryPatch, Patch, rune_id};
use super::table::too_many;
use super::{Arrow, Npc, Spell, Weapon};
use crate::data::record::Record;
use crate::data::{DataError, Node};
use crate::tick::AttackType;

/// The settings after `patches`, and the entries that they add to `base` or change in it. Their
/// references are checked against those entries and the ones in `known`.
pub(in crate::tick) fn stage<'a>(
    base: &Content,
    known: &Content,
    patches: impl IntoIterator<Item = &'a Patch>,
) -> Result<Content, DataError> {
    let mut changes = Content { settings: base.settings.clone(), ..Content::default() };
    let (mut last_patches, mut runes) = (BTreeMap::new(), Vec::new());
    for patch in patches {
        match patch {
            Patch::Settings(node) => changes.settings = changes.settings.merged(node)?,
            Patch::Rune(node) => {
                let id = rune_id(node)?;
                changes.runes.insert(&id, ()).ok_or_else(|| node.locate(too_many()))?;
                runes.push((id, node));
            }
            Patch::Entry(patch) => {
                let merge = match patch.list {
                    List::Spells => merge_entry::<Spell>,
                    List::Arrows => merge_entry::<Arrow>,
                    List::Weapons => merge_entry::<Weapon>,
                    List::Npcs => merge_entry::<Npc>,
                };
                merge(base, &mut changes, patch).map_err(|error| patch.blame(error))?;
                last_patches.insert((patch.list, &patch.id), patch);
            }
        }
    }
    for patch in last_patches.into_values() {
        match Lookup([known, &changes]).check(patch.list, &patch.id) {
            Err(_) if patch.is_lenient => disarm(&mut changes, &patch.id),
            checked => checked.map_err(|error| patch.blame(error))?,
        }
    }
    match runes.iter().find(|(id, _)| known.arrows.find(id).is_some()) {
        Some((_, node)) => Err(node.must_be("an id that no arrow has").in_field("runes")),
        None => Ok(changes),
    }
}

fn merge_entry<T: Entry>(
    base: &Content,
    changes: &mut Content,
    patch: &EntryPatch,
) -> Result<(), DataError> {
    let earlier = T::table(changes).get(&patch.id).or(T::table(base).get(&patch.id));
    let missing = patch.list.required().iter().find(|field| patch.fields.field(field).is_none());
    if let (None, Some(field)) = (earlier, missing) {
        return Err(DataError::new(field, "is missing, and a new entry needs it"));
    }
    let earlier = earlier.unwrap_or(T::default_in(&changes.settings.defaults));
    let merged = match merged(earlier, &patch.fields) {
        Err(_) if patch.is_lenient => merged_leniently(earlier, patch.fields.clone()),
        merged => merged,
    };
    T::table_mut(changes).insert(&patch.id, merged?).ok_or_else(too_many)
}

fn merged<T: Entry>(earlier: &T, fields: &Node) -> Result<T, DataError> {
    let mut merged = earlier.merged(fields)?;
    merged.after_merge(fields);
    Ok(merged)
}

fn merged_leniently<T: Entry>(earlier: &T, mut fields: Node) -> Result<T, DataError> {
    loop {
        match merged(earlier, &fields) {
            Err(error) if fields.remove(&error.leading_fields()).is_some() => {}
            outcome => return outcome,
        }
    }
}

/// Takes from a peaceful NPC the spell or arrow that the data lacks.
fn disarm(changes: &mut Content, npc_id: &str) {
    if let Some(Npc { combat, .. }) = changes.npcs.get_mut(npc_id) {
        combat.attack_type = AttackType::Melee;
        combat.spell_id.clear();
        combat.arrow_id.clear();
    }
}
