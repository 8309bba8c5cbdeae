//! What to look for on a game's own enemies: project settings, over the defaults in `data/`.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use crate::engine::{register_setting, setting};
use crate::tuning;

macro_rules! names {
    ($($field:ident),*) => {
        pub struct Names {
            $(pub $field: StringName,)*
        }

        pub fn register_settings() {
            $(register_setting(concat!("tandem/targets/", stringify!($field)), &tuning().target_names.$field);)*
        }

        fn read_settings() -> Names {
            Names { $($field: StringName::from(&setting(concat!("tandem/targets/", stringify!($field)))),)* }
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

/// The settings are read again when next needed.
pub fn forget() {
    NAMES.take();
}
