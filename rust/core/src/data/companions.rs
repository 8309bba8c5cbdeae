//! `classes.ron` and `companions.ron`, and their references to each other and to weapons.

use serde::Deserialize;

use super::weapons::{self, Armoury};
use super::{DataError, Files, Node};
use crate::companion::{Class, Profile};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassTable {
    levels: Vec<u16>,
    classes: Vec<ClassRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassRow {
    name: String,
    levels: Option<Vec<u16>>,
    attack: Vec<u32>,
    accuracy: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CompanionList {
    fallback: CompanionEntry,
    companions: Vec<CompanionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CompanionEntry {
    id: String,
    class: Option<String>,
    weapon: Option<String>,
}

impl Files {
    pub(super) fn classes(&self) -> Result<Vec<Class>, DataError> {
        let tree = self.merged("classes.ron")?;
        let ClassTable { levels: usual, classes } = tree.read()?;
        Class::check_levels(&usual).map_err(|error| tree.blame(error))?;
        let rows = classes.into_iter().zip(entries(&tree, "classes", "name")?);
        let built = rows.map(|(ClassRow { name, levels, attack, accuracy }, node)| {
            let class = Class::new(name, levels.as_ref().unwrap_or(&usual), &attack, &accuracy);
            // A built-in class that no longer fits is the fault of whoever changed the levels.
            let is_untouched = levels.is_none() && node.file != tree.file;
            class.map_err(|error| match tree.field("levels") {
                Some(usual) if is_untouched && usual.file != node.file => {
                    let remedy = "must keep its length; give one class its own levels instead";
                    usual.locate(DataError::new("levels", remedy))
                }
                _ => node.blame(error),
            })
        });
        built.collect()
    }

    /// The fallback, and those that are listed.
    pub(super) fn profiles(
        &self,
        classes: &[Class],
        weapons: &Armoury,
    ) -> Result<(Profile, Vec<Profile>), DataError> {
        let tree = self.merged("companions.ron")?;
        let CompanionList { fallback, companions } = tree.read()?;
        let resolve = |entry: &CompanionEntry| {
            let class = entry.class.as_deref().or(fallback.class.as_deref()).unwrap_or_default();
            let weapon = entry.weapon.as_deref().or(fallback.weapon.as_deref()).unwrap_or_default();
            let unknown = || DataError::unknown("class", class, classes.iter().map(Class::name));
            let class = classes.iter().find(|known| known.name() == class).ok_or_else(unknown)?;
            let (weapon_type, weapon) = weapons::named(weapons, "weapon", weapon)?.clone();
            Ok(Profile { id: entry.id.clone(), class: class.clone(), weapon_type, weapon })
        };
        let usual = resolve(&fallback)
            .map_err(|error| tree.field("fallback").unwrap_or(&tree).blame(error))?;
        let listed = companions.iter().zip(entries(&tree, "companions", "id")?);
        let profiles = listed.map(|(entry, node)| resolve(entry).map_err(|e| node.blame(e)));
        Ok((usual, profiles.collect::<Result<_, _>>()?))
    }
}

fn entries<'a>(tree: &'a Node, list: &str, key: &str) -> Result<Vec<&'a Node>, DataError> {
    let entries = tree.field(list).map(|list| list.entries("entry", key)).transpose()?;
    Ok(entries.into_iter().flatten().map(|(_, node)| node).collect())
}
