//! Overriding only what a file names. Each value is checked as it is read, so its error has a line.

use serde::{Deserialize, Deserializer, de::Error};

use crate::data::range;

/// What a file says about a `T`.
pub(super) trait Patch<T> {
    fn apply(self, onto: &mut T);
}

impl<T> Patch<T> for T {
    fn apply(self, onto: &mut T) {
        *onto = self;
    }
}

/// Defines a struct, and its patch, in which every field is optional. `as` gives a field's reader.
macro_rules! patchable {
    (@reader $type:ty) => { $type };
    (@reader $type:ty, $reader:ty) => { $reader };
    ($(
        $(#[$meta:meta])*
        $name:ident, $patch:ident { $($(#[$doc:meta])* $field:ident: $type:ty $(as $reader:ty)?,)* }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        #[derive(Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields, expecting = "a set of fields")]
        pub(super) struct $patch {
            $(pub $field: Option<patchable!(@reader $type $(, $reader)?)>,)*
        }

        impl Patch<$name> for $patch {
            fn apply(self, onto: &mut $name) {
                $(if let Some(value) = self.$field {
                    value.apply(&mut onto.$field);
                })*
            }
        }
    )*};
}
pub(super) use patchable;

/// A whole number from `LOW` to `HIGH`, which may be written as 3 or as 3.0.
pub(super) struct Whole<const LOW: i32, const HIGH: i32>(pub i32);

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for Whole<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let allowed = || format!("must be a whole number from {LOW} to {HIGH}");
        let value = f64::deserialize(reader).map_err(|_| D::Error::custom(allowed()))?;
        if value.fract() == 0.0 && (f64::from(LOW)..=f64::from(HIGH)).contains(&value) {
            Ok(Self(value as i32))
        } else {
            Err(D::Error::custom(format!("is {value}, but {}", allowed())))
        }
    }
}

impl<const LOW: i32, const HIGH: i32> Patch<i32> for Whole<LOW, HIGH> {
    fn apply(self, onto: &mut i32) {
        *onto = self.0;
    }
}

impl<const LOW: i32, const HIGH: i32> Patch<u32> for Whole<LOW, HIGH> {
    fn apply(self, onto: &mut u32) {
        *onto = self.0.unsigned_abs();
    }
}

impl<const LOW: i32, const HIGH: i32> Patch<Option<u32>> for Whole<LOW, HIGH> {
    fn apply(self, onto: &mut Option<u32>) {
        *onto = Some(self.0.unsigned_abs());
    }
}

pub(super) type Level = Whole<0, 999>;
pub(super) type Health = Whole<1, 1_000_000>;
pub(super) type BonusPoints = Whole<-1000, 1000>;
pub(super) type Speed = Whole<1, 100>;
pub(super) type Range = Whole<1, 64>;
pub(super) type Ticks = Whole<0, 1_000_000>;

macro_rules! reals {
    ($($name:ident: $check:literal,)*) => {$(
        #[derive(Deserialize)]
        #[serde(transparent)]
        pub(super) struct $name(#[serde(deserialize_with = $check)] f64);

        impl Patch<f64> for $name {
            fn apply(self, onto: &mut f64) {
                *onto = self.0;
            }
        }
    )*};
}

reals! {
    Positive: "range::positive",
    NotNegative: "range::not_negative",
    Fraction: "range::fraction",
}

/// `#rgb` or `#rrggbb`; empty for none.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct HexColor(Option<[u8; 3]>);

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text).chars();
        let digits: Option<Vec<u8>> = digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some([]) => Ok(Self(None)),
            Some(&[r, g, b]) => Ok(Self(Some([r * 17, g * 17, b * 17]))),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Self(Some([r * 16 + r2, g * 16 + g2, b * 16 + b2]))),
            _ => Err(format!("is {text:?}, but must be a hex color such as \"#ff8800\"")),
        }
    }
}

impl Patch<Option<[u8; 3]>> for HexColor {
    fn apply(self, onto: &mut Option<[u8; 3]>) {
        *onto = self.0;
    }
}
