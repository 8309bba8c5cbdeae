//! A weapon's figures: its changes laid over its preset.

use std::sync::Arc;

use godot::prelude::*;
use tandem_core::DataError;
use tandem_core::melee::Weapon;

use super::{TandemWeapon, describe, dictionary, read_spec};
use crate::data::revision;
use crate::engine::{in_game, text};
use crate::tuning;

/// The figures in use.
pub(super) struct Checked {
    weapon: Arc<Weapon>,
    /// That of the data which they were built on; `None` once the resource has changed.
    revision: Option<u64>,
}

impl TandemWeapon {
    /// What a fighter swings: its `resource`, else `unset`.
    pub fn or(resource: Option<&Gd<Self>>, unset: &Arc<Weapon>) -> Arc<Weapon> {
        resource.map_or_else(|| unset.clone(), |resource| resource.bind().weapon())
    }

    /// The checked weapon. If its figures are faulty, the last good ones, or else the preset.
    pub(super) fn weapon(&self) -> Arc<Weapon> {
        let last = match &*self.checked.borrow() {
            Some(Checked { weapon, revision: Some(built) }) if *built == revision() => {
                return weapon.clone();
            }
            last => last.as_ref().map(|last| last.weapon.clone()),
        };
        let weapon = self.build().map(Arc::new).unwrap_or_else(|error| {
            let preset = self.preset_weapon();
            // The editor has the inspector and the configuration warnings to say so.
            if in_game() {
                let stand_in = match last {
                    Some(_) => "Its last good figures stay in use".into(),
                    None => format!("The built-in {} is used instead", preset.name()),
                };
                godot_error!("Tandem: weapon \"{}\": {error}. {stand_in}.", self.base().get_path());
            }
            last.unwrap_or_else(|| preset.clone())
        });
        #[cfg(feature = "editor")]
        if in_game() {
            crate::data::watch::follow(&self.base());
        }
        self.checked.replace(Some(Checked { weapon: weapon.clone(), revision: Some(revision()) }));
        weapon
    }

    pub fn build(&self) -> Result<Weapon, DataError> {
        let name = self.preset.to_string();
        let unknown =
            || DataError::unknown("preset", &name, tuning().weapons().map(|known| known.name()));
        let preset = tuning().weapon_named(&name).ok_or_else(unknown)?;
        let is_known = |key: &Variant| {
            text(key).is_some_and(|key| key == "combo_steps" || dictionary::KEYS.contains(&&*key))
        };
        if let Some(key) = self.changes.keys_shared().find(|key| !is_known(key)) {
            return Err(DataError::new(
                &key.to_string(),
                format!("is not one of {}", dictionary::KEYS.join(", ")),
            ));
        }
        read_spec(&self.changes)?.build(Some(preset))
    }

    fn preset_weapon(&self) -> &'static Arc<Weapon> {
        tuning().weapon_named(&self.preset.to_string()).unwrap_or(tuning().fallback_weapon())
    }

    pub(super) fn preset_figure(&self, key: &str) -> Option<Variant> {
        let figure = describe(self.preset_weapon()).get(key)?;
        // The inspector compares by type too, and its lists are packed.
        match (figure.get_type(), key) {
            (VariantType::ARRAY, "hits_per_step" | "max_targets_per_step") => {
                Some(figure.try_to_relaxed::<PackedInt64Array>().ok()?.to_variant())
            }
            (VariantType::ARRAY, _) => {
                Some(figure.try_to_relaxed::<PackedFloat64Array>().ok()?.to_variant())
            }
            _ => Some(figure),
        }
    }

    pub(super) fn figure<T: FromGodot + Default>(&self, key: &str) -> T {
        let value = self.changes.get(key).or_else(|| self.preset_figure(key));
        value.and_then(|value| value.try_to_relaxed().ok()).unwrap_or_default()
    }

    pub(super) fn set_figure(&mut self, key: &str, value: Variant) {
        let is_optional = matches!(key, "max_targets_per_step" | "damaging_end" | "just_end");
        let cleared = is_optional && !value.booleanize();
        let reverted = !in_game() && self.preset_figure(key).as_ref() == Some(&value);
        if cleared || reverted {
            self.changes.remove(key);
        } else {
            self.changes.set(key, &value);
        }
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        if let Some(checked) = self.checked.get_mut() {
            checked.revision = None;
        }
        self.base_mut().emit_changed();
    }
}
