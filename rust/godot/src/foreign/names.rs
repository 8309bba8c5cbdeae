//! What to look for on a game's own enemies: project settings, over the defaults in `data/`.

use godot::classes::ProjectSettings;
use godot::prelude::*;

use crate::built_in;
use crate::engine::{register_setting, setting};

macro_rules! names {
    ($($field:ident),*) => {
        pub struct Names {
            $(pub $field: StringName,)*
            /// Each setting, with the value that it had.
            read: Vec<(GString, Variant)>,
        }

        pub fn register_settings() {
            $(register_setting(concat!("tandem/targets/", stringify!($field)), &built_in().target_names.$field);)*
        }

        impl Names {
            pub fn read() -> Self {
                let keys = [$(concat!("tandem/targets/", stringify!($field))),*];
                Self {
                    $($field: StringName::from(&setting(concat!("tandem/targets/", stringify!($field)))),)*
                    read: keys.map(|key| (key.into(), ProjectSettings::singleton().get_setting(key))).into(),
                }
            }
        }
    };
}

names!(
    alive_property,
    hurtbox_property,
    hit_method,
    damage_method,
    cone_method,
    data_property,
    data_radius_property,
    data_height_property,
    radius_property,
    height_property
);

impl Names {
    pub fn is_outdated(&self) -> bool {
        let settings = ProjectSettings::singleton();
        self.read.iter().any(|(key, value)| settings.get_setting(key) != *value)
    }
}
