//! What the nodes share towards the editor. Its panels and gizmos are scripts, in
//! `addons/tandem/editor/`, which ask the nodes through methods that begin with an underscore.

mod choices;
mod outlines;
#[cfg(feature = "editor")]
pub mod scripts;

pub use choices::{Choices, companion_ids, offer, weapon_names};
use godot::prelude::*;
pub use outlines::{Outlines, cone_handles, drag_cone_handle};

use crate::data;
use crate::weapon::TandemWeapon;

/// A node's configuration warnings, from checks that each give a problem with its remedy, or nothing.
pub fn problems(checks: impl IntoIterator<Item = Option<String>>) -> PackedStringArray {
    checks.into_iter().flatten().map(|problem| GString::from(&problem)).collect()
}

pub fn data_problem() -> Option<String> {
    data::fault()
        .map(|fault| format!("The game's data is not in use until this is mended: {fault}."))
}

/// What combos and companions have in common.
pub fn attacker_problems(
    weapon: Option<&Gd<TandemWeapon>>,
    target_group: &StringName,
) -> [Option<String>; 3] {
    let faulty = weapon.and_then(|weapon| weapon.bind().build().err());
    [
        data_problem(),
        faulty.map(|fault| format!("Mend its weapon: {fault}.")),
        target_group
            .is_empty()
            .then(|| "It has nobody to hit. Set target_group to the other side's group.".into()),
    ]
}
