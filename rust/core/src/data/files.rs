//! The files of `data/`, and the references between them.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, de::DeserializeOwned};

use super::{DataError, parse::parse};
use crate::companion::{ClassTable, Profile};
use crate::melee::{Weapon, WeaponSpec};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

const COMBO_CONFIGS: &str = "combo_configs/";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ComboConfig {
    pub(super) just_start: Vec<f64>,
    #[serde(default = "WeaponSpec::no_closing_edge")]
    pub(super) just_end: Vec<f64>,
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
    class: String,
    weapon: String,
}

/// Paths and texts; the first of a path counts.
pub(super) struct Files<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Files<'a> {
    pub(super) fn over_built_in(replacements: &[(&'a str, &'a str)]) -> Self {
        let built_in = DATA.files().chain(DATA.dirs().flat_map(Dir::files));
        let texts =
            built_in.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)));
        Self(replacements.iter().copied().chain(texts).collect())
    }

    fn text(&self, path: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
    }

    pub(super) fn read<T: DeserializeOwned>(&self, path: &str) -> Result<T, DataError> {
        let missing = || DataError::new(path, "is missing, or is not UTF-8 text");
        parse(path, self.text(path).ok_or_else(missing)?)
    }

    pub(super) fn combo_config(&self, weapon: &str) -> Result<Option<ComboConfig>, DataError> {
        let path = format!("{COMBO_CONFIGS}{weapon}.ron");
        let Some(text) = self.text(&path) else {
            return Ok(None);
        };
        let config: ComboConfig = parse(&path, text)?;
        WeaponSpec::check_chain_windows(&config.just_start, &config.just_end)
            .map_err(|error| error.within(&path))?;
        Ok(Some(config))
    }

    pub(super) fn weapons(
        &self,
        default_config: &ComboConfig,
    ) -> Result<Vec<(i64, Arc<Weapon>)>, DataError> {
        let mut weapons: Vec<(i64, Arc<Weapon>)> = Vec::new();
        for (index, mut spec) in
            self.read::<Vec<WeaponSpec>>("weapons.ron")?.into_iter().enumerate()
        {
            let (Some(id), Some(name)) = (spec.id, spec.name.clone()) else {
                let entry = format!("weapons.ron: entry {}", index + 1);
                return Err(DataError::new(&entry, "needs an id and a name"));
            };
            let entry = format!("weapons.ron: {name}");
            if weapons.iter().any(|(other, weapon)| *other == id || weapon.name() == name) {
                return Err(DataError::new(&entry, "repeats an earlier id or name"));
            }
            if spec.just_start.is_some() || spec.just_end.is_some() {
                let remedy = format!("just_start and just_end belong in {COMBO_CONFIGS}{name}.ron");
                return Err(DataError::new(&entry, remedy));
            }
            let config = self.combo_config(&name)?.unwrap_or_else(|| default_config.clone());
            (spec.just_start, spec.just_end) = (Some(config.just_start), Some(config.just_end));
            let base = weapons.first().map(|(_, weapon)| &**weapon);
            let weapon = spec.build(base).map_err(|error| error.within(&entry))?;
            weapons.push((id, Arc::new(weapon)));
        }
        for (path, _) in &self.0 {
            let tuned = path.strip_prefix(COMBO_CONFIGS).and_then(|file| file.strip_suffix(".ron"));
            let known =
                |name| name == "default" || weapons.iter().any(|(_, weapon)| weapon.name() == name);
            if tuned.is_some_and(|name| !known(name)) {
                return Err(DataError::new(path, "is named after no weapon in weapons.ron"));
            }
        }
        Ok(weapons)
    }

    pub(super) fn profiles(
        &self,
        weapons: &[(i64, Arc<Weapon>)],
    ) -> Result<(Profile, Vec<Profile>), DataError> {
        let classes = self.read::<ClassTable>("classes.ron")?.build();
        let classes = classes.map_err(|error| error.within("classes.ron"))?;
        let resolve = |CompanionEntry { id, class, weapon }| {
            let unknown = |field: &str, name: &str, file: &str| {
                DataError::new(field, format!("\"{name}\" is not in {file}"))
                    .within(&format!("companions.ron: \"{id}\""))
            };
            let found_class = classes.iter().find(|known| known.name() == class);
            let class = found_class.ok_or_else(|| unknown("class", &class, "classes.ron"))?.clone();
            let found_weapon = weapons.iter().find(|(_, known)| known.name() == weapon);
            let (weapon_type, weapon) =
                found_weapon.ok_or_else(|| unknown("weapon", &weapon, "weapons.ron"))?.clone();
            Ok::<_, DataError>(Profile { id, class, weapon_type, weapon })
        };
        let list: CompanionList = self.read("companions.ron")?;
        let mut profiles: Vec<Profile> = Vec::new();
        for entry in list.companions {
            if profiles.iter().any(|profile| profile.id == entry.id) {
                return Err(DataError::new(
                    "companions.ron",
                    format!("\"{}\" is listed twice", entry.id),
                ));
            }
            profiles.push(resolve(entry)?);
        }
        Ok((resolve(list.fallback)?, profiles))
    }
}
