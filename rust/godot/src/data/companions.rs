//! Companions and their classes, in the inspector.

use godot::prelude::*;
use tandem_core::companion::Class;

use super::entry::{Place, entry};
use super::{built_in, tuning};
use crate::editor::{Choices, companion_ids, weapon_names};

struct Outfit {
    class: String,
    weapon: String,
}

fn outfit(id: &str) -> (bool, Outfit) {
    let profile = built_in().profile(id);
    let outfit =
        Outfit { class: profile.class.name().into(), weapon: profile.weapon.name().into() };
    (profile.id == id, outfit)
}

fn outfit_choices(property: &str) -> Option<Choices> {
    match property {
        "id" => Some(companion_ids()),
        "class_id" => Some(Choices::only(tuning().classes().iter().map(Class::name))),
        "weapon_id" => Some(weapon_names()),
        _ => None,
    }
}

entry! {
    /// Who a `companion_id` is: an entry of `companions.ron`.
    TandemCompanionProfile {
        place: Place { file: "companions.ron", list: "companions", key: "id" },
        beneath: outfit,
        choices: outfit_choices,
    }
    /// The class that gives it its attack and accuracy.
    #[export]
    class_id: GString = class,
    /// A weapon of `weapons.ron`. To give it a `TandemWeapon`, set the companion's own `weapon`.
    #[export]
    weapon_id: GString = weapon,
}

struct Table {
    levels: PackedInt64Array,
    attack: PackedInt64Array,
    accuracy: PackedInt64Array,
}

fn table(id: &str) -> (bool, Table) {
    let listed = built_in().classes().iter().find(|class| class.name() == id);
    let class = listed.unwrap_or(&built_in().profile("").class);
    let stats = || class.levels().map(|level| class.stats_at(level));
    let table = Table {
        levels: class.levels().collect(),
        attack: stats().map(|stats| stats.attack).collect(),
        accuracy: stats().map(|stats| stats.accuracy).collect(),
    };
    (listed.is_some(), table)
}

fn class_choices(property: &str) -> Option<Choices> {
    (property == "id").then(|| Choices::or_any(tuning().classes().iter().map(Class::name)))
}

entry! {
    /// A companion's stats by level: an entry of `classes.ron`.
    TandemCompanionClass {
        place: Place { file: "classes.ron", list: "classes", key: "name" },
        beneath: table,
        choices: class_choices,
    }
    /// The levels at which the stats are given, rising. Between them the stats are linear.
    #[export]
    levels: PackedInt64Array = levels,
    /// Its attack at each of `levels`.
    #[export]
    attack: PackedInt64Array = attack,
    /// Its accuracy at each of `levels`.
    #[export]
    accuracy: PackedInt64Array = accuracy,
}
