//! A weapon's figures: its changes laid over its preset.

use std::sync::Arc;

use godot::prelude::*;
use tandem_core::DataError;
use tandem_core::melee::Weapon;

use super::{TandemWeapon, describe, dictionary, preset_names, read_spec};
use crate::engine::{in_game, text};
use crate::tuning;

impl TandemWeapon {
    /// What a fighter swings: its `resource`, else `unset`.
    pub fn or(resource: Option<&Gd<Self>>, unset: &Arc<Weapon>) -> Arc<Weapon> {
        resource.map_or_else(|| unset.clone(), |resource| resource.bind().weapon())
    }

    /// The checked weapon, or the preset if its figures are faulty.
    fn weapon(&self) -> Arc<Weapon> {
        let checked = self.checked.get_or_init(|| {
            self.build().map(Arc::new).unwrap_or_else(|error| {
                let (path, preset) = (self.base().get_path(), self.preset_weapon());
                godot_error!(
                    "Tandem: weapon \"{path}\": {error}. The built-in {} is used instead.",
                    preset.name()
                );
                preset.clone()
            })
        });
        checked.clone()
    }

    pub(super) fn build(&self) -> Result<Weapon, DataError> {
        let unknown = || {
            DataError::new(
                "preset",
                format!("is \"{}\", but must be one of {}", self.preset, preset_names()),
            )
        };
        let preset = tuning().weapon_named(&self.preset.to_string()).ok_or_else(unknown)?;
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
        self.checked.take();
        self.base_mut().emit_changed();
    }
}
