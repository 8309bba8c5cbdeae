//! A weapon as a Dictionary, with the keys of `data/weapons.ron`.

use godot::prelude::*;
use tandem_core::DataError;
use tandem_core::melee::{Weapon, WeaponSpec};

use crate::engine::{elements, number, spelt, text};

/// A field of a [`WeaponSpec`], as GDScript writes it.
trait Field: Sized {
    fn expected() -> String;
    fn read(value: &Variant) -> Option<Self>;
    fn write(&self) -> Variant;
}

impl Field for f64 {
    fn expected() -> String {
        "a finite number".into()
    }
    fn read(value: &Variant) -> Option<Self> {
        number(value)
    }
    fn write(&self) -> Variant {
        self.to_variant()
    }
}

impl Field for i64 {
    fn expected() -> String {
        "a whole number".into()
    }
    fn read(value: &Variant) -> Option<Self> {
        number(value).filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }
    fn write(&self) -> Variant {
        self.to_variant()
    }
}

impl Field for String {
    fn expected() -> String {
        "text".into()
    }
    fn read(value: &Variant) -> Option<Self> {
        text(value)
    }
    fn write(&self) -> Variant {
        self.to_variant()
    }
}

impl<T: Field> Field for Vec<T> {
    fn expected() -> String {
        format!("an array, with {} for each step", T::expected())
    }
    fn read(value: &Variant) -> Option<Self> {
        elements(value)?.iter().map(T::read).collect()
    }
    fn write(&self) -> Variant {
        self.iter().map(T::write).collect::<VarArray>().to_variant()
    }
}

fn read_field<T: Field>(config: &AnyDictionary, key: &str) -> Result<Option<T>, DataError> {
    let wrong =
        |value| DataError::new(key, format!("is {}, but must be {}", spelt(&value), T::expected()));
    config.get(key).map(|value| T::read(&value).ok_or_else(|| wrong(value))).transpose()
}

macro_rules! fields {
    ($($key:ident),*) => {
        pub const KEYS: &[&str] = &[$(stringify!($key)),*];

        /// Keys that are not a weapon's are passed over.
        pub fn read_spec(config: &AnyDictionary) -> Result<WeaponSpec, DataError> {
            Ok(WeaponSpec { $($key: read_field(config, stringify!($key))?,)* })
        }

        /// Every figure of the weapon, and `combo_steps`.
        pub fn describe(weapon: &Weapon) -> VarDictionary {
            let spec = WeaponSpec::from(weapon);
            let mut config = vdict! { "combo_steps" => weapon.step_count() };
            $(if let Some(value) = &spec.$key {
                config.set(stringify!($key), &value.write());
            })*
            config
        }
    };
}

fields!(
    id,
    name,
    hits_per_step,
    damage_mult,
    knockback,
    damaging_frac,
    damaging_end,
    max_targets,
    max_targets_per_step,
    just_start,
    just_end,
    speed_mult,
    turn_limit_deg,
    hit_h_dist,
    hit_v_dist,
    hit_h_angle_deg,
    hit_v_angle_deg,
    element,
    element_level
);
