//! `weapons.ron` and the combo configs that are named after its weapons.

use std::sync::Arc;

use super::error::quoted;
use super::files::{COMBO_CONFIGS, Files};
use super::record::{Format, Record, Whole, read_field};
use super::{DataError, Node};
use crate::melee::{ChainWindows, Weapon, WeaponValues, check_chain_windows};

type TypeNumber = Whole<0, 1_000_000>;

/// Stands in for a type number until every given one is known.
const UNNUMBERED: i64 = i64::MIN;

/// Each weapon with its type number.
pub(super) type Armoury = Vec<(i64, Arc<Weapon>)>;

impl Files {
    pub(super) fn chain_windows(&self, weapon: &str) -> Result<ChainWindows, DataError> {
        let tree = self.merged(&config_path(weapon))?;
        let windows = ChainWindows::read(&tree)?;
        check_chain_windows(&windows.just_start, &windows.just_end).map_err(|e| tree.blame(e))?;
        Ok(windows)
    }

    /// Each entry is built in its turn, since it may name an earlier one as its preset.
    pub(super) fn weapons(&self) -> Result<Armoury, DataError> {
        let mut weapons = Armoury::new();
        let mut unnumbered = Vec::new();
        for layer in self.layers("weapons.ron") {
            for (name, entry) in layer.entries("entry", "name")? {
                let known = weapons.iter().position(|(_, weapon)| weapon.name() == name);
                let (id, weapon) = self.weapon(name, entry, &weapons, known)?;
                match (known, id) {
                    (Some(index), _) => weapons[index].1 = weapon,
                    (None, Some(id)) => weapons.push((id, weapon)),
                    (None, None) => {
                        unnumbered.push(weapons.len());
                        weapons.push((UNNUMBERED, weapon));
                    }
                }
            }
        }
        let highest = weapons.iter().map(|(id, _)| *id).max().unwrap_or_default();
        for (id, index) in (highest + 1..).zip(unnumbered) {
            weapons[index].0 = id;
        }
        self.check_config_names(&weapons)?;
        Ok(weapons)
    }

    fn weapon(
        &self,
        name: &str,
        entry: &Node,
        earlier: &Armoury,
        known: Option<usize>,
    ) -> Result<(Option<i64>, Arc<Weapon>), DataError> {
        let blame = |error| entry.blame(error);
        check_entry_fields(name, entry).map_err(blame)?;
        let id = type_number(entry, earlier, known).map_err(blame)?;
        let preset = match entry.field("preset") {
            Some(_) => {
                let preset = read_field(entry, "preset", String::read, None).map_err(blame)?;
                Some(named(earlier, "preset", &preset).map_err(blame)?)
            }
            None => None,
        };
        let mut changes = entry.clone();
        changes.remove(&["id"]);
        changes.remove(&["preset"]);
        if preset.is_none() || !self.layers(&config_path(name)).is_empty() {
            changes.merge(&self.chain_windows(name)?.to_node())?;
        }
        let base = preset.or(earlier.get(known.unwrap_or(0))).map(|(_, weapon)| &**weapon);
        Ok((id, Arc::new(Weapon::build(base, changes).map_err(blame)?)))
    }

    fn check_config_names(&self, weapons: &Armoury) -> Result<(), DataError> {
        for path in self.paths() {
            let tuned = path.strip_prefix(COMBO_CONFIGS).and_then(|file| file.strip_suffix(".ron"));
            if let Some((name, file)) = tuned.zip(self.layers(path).last())
                && name != "default"
            {
                named(weapons, "its weapon", name)
                    .map_err(|error| error.at(file.file.as_ref(), None))?;
            }
        }
        Ok(())
    }
}

/// An entry also has an id and a preset, and leaves its chain windows to its combo config.
fn check_entry_fields(name: &str, entry: &Node) -> Result<(), DataError> {
    if let Some(field) = ChainWindows::FIELDS.iter().find(|field| entry.field(field).is_some()) {
        return Err(DataError::new(field, format!("belongs in {}", config_path(name))));
    }
    let mut fields = vec!["id", "name", "preset"];
    let is_own = |field: &&&str| **field != "name" && !ChainWindows::FIELDS.contains(field);
    fields.extend(WeaponValues::FIELDS.iter().filter(is_own));
    entry.check_fields(&fields)
}

/// The type number that an entry states. `known` is the place of the weapon that it changes.
fn type_number(
    entry: &Node,
    earlier: &Armoury,
    known: Option<usize>,
) -> Result<Option<i64>, DataError> {
    let stated: Option<u32> = read_field(entry, "id", TypeNumber::read, Some(None))?;
    let Some(id) = stated.map(i64::from) else { return Ok(None) };
    let holder = earlier.iter().find(|(other, _)| *other == id);
    let problem = match (known.map(|index| earlier[index].0), holder) {
        (Some(own), _) if own != id => format!("but must stay {own} or be left out"),
        (None, Some((_, other))) => format!("which {} has; choose another", quoted(other.name())),
        _ => return Ok(Some(id)),
    };
    Err(DataError::new("id", format!("is {id}, {problem}")))
}

/// The weapon that `field` refers to.
pub(super) fn named<'a>(
    weapons: &'a Armoury,
    field: &str,
    name: &str,
) -> Result<&'a (i64, Arc<Weapon>), DataError> {
    let found = weapons.iter().find(|(_, weapon)| weapon.name() == name);
    found.ok_or_else(|| DataError::unknown(field, name, weapons.iter().map(|(_, w)| w.name())))
}

fn config_path(weapon: &str) -> String {
    format!("{COMBO_CONFIGS}{weapon}.ron")
}
