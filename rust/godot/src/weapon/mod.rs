//! A weapon in the inspector.

mod dictionary;
mod figures;
#[cfg(feature = "editor")]
mod inspecting;

use std::cell::RefCell;

use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

pub use dictionary::{describe, read_spec};

use self::figures::Checked;
use crate::editor::{Choices, offer, weapon_names};
use crate::engine::LooseDictionary;
use crate::tuning;

/// A weapon: a preset, and whatever you change about it.
///
/// Only your changes are saved. Faulty figures are reported once, when the weapon is first used,
/// and its last good figures, or else the preset, serve until they are mended.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TandemWeapon {
    /// The weapon of `weapons.ron` that supplies every figure you leave alone.
    #[export]
    #[var(set)]
    #[init(val = crate::built_in().fallback_weapon().name().into())]
    preset: GString,
    /// Your changes, by property name. Assign a whole Dictionary to replace them all.
    // Godot does not save a value that equals the class's default, so a change to the saber's
    // figure would be lost on any other preset if each property were saved by itself.
    #[var(get, set, usage_flags = [STORAGE])]
    overrides: PhantomVar<LooseDictionary>,
    /// Hits that each target takes, for each step. The step lists that you set must be equally long, and
    /// that length is the number of steps.
    #[export_group(name = "Steps")]
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    hits_per_step: PhantomVar<PackedInt64Array>,
    /// Multiplies the attacker's attack, for each step.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    damage_mult: PhantomVar<PackedFloat64Array>,
    /// Length of the knockback vector, for each step.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    knockback: PhantomVar<PackedFloat64Array>,
    /// Where in each step's clip the hit lands: above 0, up to 1.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    damaging_frac: PhantomVar<PackedFloat64Array>,
    /// Where each step's hit window closes, or 0 for none. Whoever is in the cone between
    /// `damaging_frac` and here is struck once. Empty, only the damaging frame hits.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    damaging_end: PhantomVar<PackedFloat64Array>,
    /// Where the chain window opens, for each step chained from: 0 to 1. An earlier press fumbles.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    just_start: PhantomVar<PackedFloat64Array>,
    /// Where the chain window closes, for each step chained from. A later press does nothing.
    /// Empty, it stays open to the end of the swing.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    just_end: PhantomVar<PackedFloat64Array>,
    /// How far a step turns towards the direction that its press was given.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[var(get, set, usage_flags = [EDITOR])]
    turn_limit_deg: PhantomVar<f64>,
    /// Most targets that one swing strikes.
    #[export(range = (1.0, 20.0, 1.0, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    max_targets: PhantomVar<i64>,
    /// Takes the place of `max_targets` where the steps differ.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    max_targets_per_step: PhantomVar<PackedInt64Array>,
    /// Divides a companion's cooldown. It does not change the length of a swing.
    #[export(range = (0.1, 3.0, 0.01, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    speed_mult: PhantomVar<f64>,
    /// Range ahead of the attacker, to the edge of the target.
    #[export_group(name = "Cone")]
    #[export(range = (0.1, 15.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set, usage_flags = [EDITOR])]
    hit_h_dist: PhantomVar<f64>,
    /// How far behind the attacker the apex is.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set, usage_flags = [EDITOR])]
    hit_v_dist: PhantomVar<f64>,
    /// Half of the horizontal opening.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[var(get, set, usage_flags = [EDITOR])]
    hit_h_angle_deg: PhantomVar<f64>,
    /// The steepest slope up or down. 90 is unbounded.
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    #[var(get, set, usage_flags = [EDITOR])]
    hit_v_angle_deg: PhantomVar<f64>,
    /// Carried by strong attacks. Fire, ice, lightning, dark and light, in lower case, have colours.
    #[export_group(name = "Strong attack")]
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    element: PhantomVar<GString>,
    /// Passed to the receiver with `element`.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    element_level: PhantomVar<i64>,
    changes: VarDictionary,
    checked: RefCell<Option<Checked>>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for TandemWeapon {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.preset_figure(&property.to_string())
    }

    #[cfg(feature = "editor")]
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer(property, |name| match name {
            "preset" => Some(weapon_names()),
            "element" => Some(Choices::or_any(tuning().feedback.elements())),
            _ => None,
        });
    }
}

// gdext wants every accessor in the one block.
macro_rules! api {
    ($($key:ident: $kind:ty,)*) => { pastey::paste! {
        #[godot_api]
        impl TandemWeapon {
            /// What is wrong with its figures, or empty if nothing is.
            #[func]
            fn get_error(&self) -> String {
                self.build().err().map(|error| error.to_string()).unwrap_or_default()
            }

            #[func]
            fn set_preset(&mut self, preset: GString) {
                self.edit(|this| this.preset = preset);
            }

            #[func]
            fn get_overrides(&self) -> LooseDictionary {
                LooseDictionary::frozen(&self.changes)
            }

            #[func]
            fn set_overrides(&mut self, overrides: LooseDictionary) {
                self.edit(|this| this.changes = overrides.copy());
            }

            $(
                #[func]
                fn [<get_ $key>](&self) -> $kind {
                    self.figure(stringify!($key))
                }

                #[func]
                fn [<set_ $key>](&mut self, value: $kind) {
                    self.edit(|this| this.set_figure(stringify!($key), value.to_variant()));
                }
            )*
        }
    }};
}

api! {
    hits_per_step: PackedInt64Array,
    damage_mult: PackedFloat64Array,
    knockback: PackedFloat64Array,
    damaging_frac: PackedFloat64Array,
    damaging_end: PackedFloat64Array,
    just_start: PackedFloat64Array,
    just_end: PackedFloat64Array,
    turn_limit_deg: f64,
    max_targets: i64,
    max_targets_per_step: PackedInt64Array,
    speed_mult: f64,
    hit_h_dist: f64,
    hit_v_dist: f64,
    hit_h_angle_deg: f64,
    hit_v_angle_deg: f64,
    element: GString,
    element_level: i64,
}
