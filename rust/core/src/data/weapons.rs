//! `weapons.ron` and the combo configs that are named after its weapons.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::DataError;
use super::files::{COMBO_CONFIGS, Files};
use super::tree::Node;
use crate::melee::{Weapon, WeaponSpec};

const MAX_ID: i64 = 1_000_000;
/// Stands in for a type number until every given one is known.
const UNNUMBERED: i64 = i64::MIN;

/// Each weapon with its type number.
pub(super) type Armoury = Vec<(i64, Arc<Weapon>)>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ComboConfig {
    pub(super) just_start: Vec<f64>,
    #[serde(default = "WeaponSpec::no_closing_edge")]
    pub(super) just_end: Vec<f64>,
}

impl Files {
    pub(super) fn combo_config(&self, weapon: &str) -> Result<ComboConfig, DataError> {
        self.read_checked(&config_path(weapon), |config: &ComboConfig| {
            WeaponSpec::check_chain_windows(&config.just_start, &config.just_end)
        })
    }

    /// Weapons are merged by [`WeaponSpec`], which fits the step lists to each other.
    pub(super) fn weapons(&self) -> Result<Armoury, DataError> {
        let mut weapons = Armoury::new();
        let mut unnumbered = Vec::new();
        for layer in self.layers("weapons.ron") {
            layer.read::<Vec<IgnoredAny>>()?;
            for (name, entry) in layer.entries("name")? {
                let known = weapons.iter().position(|(_, weapon)| weapon.name() == name);
                let (id, weapon) = self.weapon(&name, entry, &weapons, known)?;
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
        let refuse = |field, problem: String| Err(entry.blame(DataError::new(field, problem)));
        let mut spec: WeaponSpec =
            entry.without("preset").read().map_err(with_fields_of_an_entry)?;
        if let Some(field) = ["just_start", "just_end"].iter().find(|f| entry.field(f).is_some()) {
            return refuse(*field, format!("belongs in {}", config_path(name)));
        }
        if let Some(id) = spec.id {
            let holder = earlier.iter().find(|(other, _)| *other == id);
            match (known.map(|index| earlier[index].0), holder) {
                (Some(own), _) if own != id => {
                    return refuse("id", format!("is {id}, but must stay {own} or be left out"));
                }
                _ if !(0..=MAX_ID).contains(&id) => {
                    return refuse("id", format!("is {id}, but must be from 0 to {MAX_ID}"));
                }
                (None, Some((_, other))) => {
                    let other = other.name();
                    return refuse("id", format!("is {id}, which {other:?} has; choose another"));
                }
                _ => {}
            }
        }
        let preset = entry.field("preset").map(|preset| {
            let preset: String = preset.read()?;
            named(earlier, "preset", &preset).map_err(|error| entry.blame(error))
        });
        let preset = preset.transpose()?;
        if preset.is_none() || !self.layers(&config_path(name)).is_empty() {
            let config = self.combo_config(name)?;
            (spec.just_start, spec.just_end) = (Some(config.just_start), Some(config.just_end));
        }
        let base = preset.or(earlier.get(known.unwrap_or(0))).map(|(_, weapon)| &**weapon);
        Ok((spec.id, Arc::new(spec.build(base).map_err(|error| entry.blame(error))?)))
    }

    fn check_config_names(&self, weapons: &Armoury) -> Result<(), DataError> {
        for path in self.paths() {
            let tuned = path.strip_prefix(COMBO_CONFIGS).and_then(|file| file.strip_suffix(".ron"));
            if let Some((name, file)) = tuned.zip(self.layers(path).last())
                && name != "default"
            {
                named(weapons, "its weapon", name).map_err(|error| error.within(&file.file))?;
            }
        }
        Ok(())
    }
}

/// An entry has a preset, which a [`WeaponSpec`] lacks, and lacks the spec's chain windows.
fn with_fields_of_an_entry(error: DataError) -> DataError {
    error.reworded("id, name, ", "id, name, preset, ").reworded("just_start, just_end, ", "")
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
