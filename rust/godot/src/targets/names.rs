//! What to look for on a game's own enemies: project settings, over the defaults in `data/`.

use std::cell::RefCell;
use std::rc::Rc;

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

        fn read_settings() -> Names {
            let keys = [$(concat!("tandem/targets/", stringify!($field))),*];
            Names {
                $($field: StringName::from(&setting(concat!("tandem/targets/", stringify!($field)))),)*
                read: keys.map(|key| (key.into(), ProjectSettings::singleton().get_setting(key))).into(),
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

thread_local! {
    static NAMES: RefCell<Option<Rc<Names>>> = const { RefCell::new(None) };
}

pub fn names() -> Rc<Names> {
    NAMES.with_borrow_mut(|names| names.get_or_insert_with(|| Rc::new(read_settings())).clone())
}

/// Has the settings read again when next needed, if any setting has changed.
pub fn notice_changes() {
    if NAMES.with_borrow(|names| names.as_deref().is_some_and(is_outdated)) {
        forget();
    }
}

pub fn forget() {
    NAMES.take();
}

fn is_outdated(names: &Names) -> bool {
    let settings = ProjectSettings::singleton();
    names.read.iter().any(|(key, value)| settings.get_setting(key) != *value)
}
