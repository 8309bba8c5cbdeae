//! Every figure that the rules use, checked and cross-referenced.

use std::sync::{Arc, LazyLock};

use super::weapons::{Armoury, ComboConfig};
use super::{DataError, Files};
use crate::companion::{Class, CompanionRules, Profile};
use crate::melee::{FeedbackStyle, HealthRules, MeleeRules, Weapon};
use crate::{RigNames, TargetNames};

/// The contents of `data/`.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// `melee.ron`
    pub melee: MeleeRules,
    /// `health.ron`
    pub health: HealthRules,
    /// `feedback.ron`
    pub feedback: FeedbackStyle,
    /// `companion_rules.ron`
    pub companion: CompanionRules,
    /// `target_names.ron`
    pub target_names: TargetNames,
    /// `rig_names.ron`
    pub rig_names: RigNames,
    weapons: Armoury,
    fallback_weapon: Arc<Weapon>,
    default_config: ComboConfig,
    classes: Vec<Class>,
    profiles: Vec<Profile>,
    fallback_profile: Profile,
}

impl Tuning {
    /// The data that was compiled in.
    pub fn built_in() -> Result<&'static Self, DataError> {
        static BUILT_IN: LazyLock<Result<Tuning, DataError>> =
            LazyLock::new(|| Tuning::with_files(&[]));
        BUILT_IN.as_ref().map_err(Clone::clone)
    }

    /// The built-in data under a game's own files: pairs of a path within `data/` and its text.
    /// Each changes only what it names.
    pub fn with_files(texts: &[(&str, &str)]) -> Result<Self, DataError> {
        let mut files = Files::built_in()?;
        texts.iter().try_for_each(|(path, text)| files.lay_text(path, path, text))?;
        Self::new(&files)
    }

    /// Merges and checks everything.
    pub fn new(files: &Files) -> Result<Self, DataError> {
        let default_config = files.combo_config("default")?;
        let weapons = files.weapons()?;
        let Some((_, fallback_weapon)) = weapons.first().cloned() else {
            return Err(DataError::new("weapons.ron", "needs at least one weapon"));
        };
        let classes = files.classes()?;
        let (fallback_profile, profiles) = files.profiles(&classes, &weapons)?;
        Ok(Self {
            melee: files.read("melee.ron")?,
            health: files.read_checked("health.ron", HealthRules::check)?,
            feedback: files.read("feedback.ron")?,
            companion: files.read("companion_rules.ron")?,
            target_names: files.read("target_names.ron")?,
            rig_names: files.read("rig_names.ron")?,
            weapons,
            fallback_weapon,
            default_config,
            classes,
            profiles,
            fallback_profile,
        })
    }

    /// Every weapon, in the order of the file.
    pub fn weapons(&self) -> impl Iterator<Item = &Arc<Weapon>> {
        self.weapons.iter().map(|(_, weapon)| weapon)
    }

    /// The weapon of that name, if there is one.
    pub fn weapon_named(&self, name: &str) -> Option<&Arc<Weapon>> {
        self.weapons().find(|weapon| weapon.name() == name)
    }

    /// The weapon of a fighter that has been given none.
    pub fn fallback_weapon(&self) -> &Arc<Weapon> {
        &self.fallback_weapon
    }

    /// The weapon of that type number. An unknown type is the fallback with the default combo timing.
    pub fn weapon_of_type(&self, weapon_type: i64) -> Arc<Weapon> {
        match self.weapons.iter().find(|(id, _)| *id == weapon_type) {
            Some((_, weapon)) => weapon.clone(),
            None => {
                let ComboConfig { just_start, just_end } = &self.default_config;
                Arc::new(self.fallback_weapon.retimed(just_start, just_end))
            }
        }
    }

    /// The type number and weapon whose figures a type uses: its own, or those that it borrows whole.
    pub fn weapon_row(&self, weapon_type: i64) -> (i64, Arc<Weapon>) {
        let weapon = self.weapon_of_type(weapon_type);
        let row = self.weapons.iter().find(|(_, row)| row.has_figures_of(&weapon));
        row.cloned().unwrap_or((weapon_type, weapon))
    }

    /// The class and weapon of a companion, or the fallback for an unknown id.
    pub fn profile(&self, companion_id: &str) -> &Profile {
        let listed = self.profiles.iter().find(|profile| profile.id == companion_id);
        listed.unwrap_or(&self.fallback_profile)
    }

    /// Every class.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// Every listed companion.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }
}
