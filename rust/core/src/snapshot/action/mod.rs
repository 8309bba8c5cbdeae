//! The snapshots of real-time combat.

mod fight;
mod fighter;
mod frozen;
mod health;
mod hits;
mod names;
mod v1;
mod v2;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::fight::SavedFight;
pub use self::fighter::Attachments;
use self::frozen::Frozen;
pub use self::names::Names;
pub use self::v1::{Reference, Stance};
use crate::companion::Companion;
use crate::melee::{Combo, Health, Weapon};

/// The values that can be saved on their own are written as their frozen types, in every format.
macro_rules! written_as_frozen {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                v1::$name::freeze(self).serialize(writer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                v1::$name::deserialize(reader)?.thaw().map_err(de::Error::custom)
            }
        }
    )*};
}

written_as_frozen!(Combo, Companion, Health, Weapon);
