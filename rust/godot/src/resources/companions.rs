//! Companions and their classes, in the inspector.

use godot::prelude::*;

use super::entry::entry;

entry! {
    /// Who a `companion_id` is: an entry of `companions.ron`.
    TandemCompanionProfile: Companion;
    /// The class that gives it its attack and accuracy.
    #[export]
    class_id: GString = class,
    /// A weapon of `weapons.ron`. To give it a `TandemWeapon`, set the companion's own `weapon`.
    #[export]
    weapon_id: GString = weapon,
}

entry! {
    /// A companion's stats by level: an entry of `classes.ron`.
    TandemCompanionClass: Class;
    /// The levels at which the stats are given, rising. Between them the stats are linear.
    #[export]
    levels: PackedInt64Array,
    /// Its attack at each of `levels`.
    #[export]
    attack: PackedInt64Array,
    /// Its accuracy at each of `levels`.
    #[export]
    accuracy: PackedInt64Array,
}
