//! A weapon in the inspector.

mod dictionary;
mod figures;

use std::cell::OnceCell;
use std::sync::Arc;

use godot::classes::IResource;
use godot::prelude::*;
use tandem_core::melee::Weapon;

pub use dictionary::{describe, read_spec};

use crate::engine::LooseDictionary;
use crate::tuning;

/// A weapon: a built-in preset, and whatever you change about it.
///
/// Only your changes are saved. Faulty figures are reported once, when the weapon is first used,
/// and the preset serves until they are mended.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TandemWeapon {
    /// The built-in weapon that supplies every figure you leave alone.
    #[export]
    #[var(set, hint = ENUM, hint_string = preset_names())]
    #[init(val = tuning().fallback_weapon().name().into())]
    preset: GString,
    /// Your changes, by property name. Assign a whole Dictionary to replace them all.
    // Godot does not save a value that equals the class's default, so a change to the saber's
    // figure would be lost on any other preset if each property were saved by itself.
    #[export(storage)]
    #[var(get, set)]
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
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    element_level: PhantomVar<i64>,
    changes: VarDictionary,
    checked: OnceCell<Arc<Weapon>>,
    base: Base<Resource>,
}

fn preset_names() -> GString {
    GString::from(&tuning().weapons().map(|weapon| weapon.name()).collect::<Vec<_>>().join(","))
}

#[godot_api]
impl IResource for TandemWeapon {
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.preset_figure(&property.to_string())
    }
}

// gdext wants every accessor in the one block.
macro_rules! api {
    ($($key:ident: $kind:ty = $getter:ident, $setter:ident;)*) => {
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
                LooseDictionary(self.changes.duplicate_deep().into_read_only().upcast_any_dictionary())
            }

            #[func]
            fn set_overrides(&mut self, overrides: LooseDictionary) {
                let mut changes = VarDictionary::new();
                for (key, value) in overrides.0.duplicate_deep().iter_shared() {
                    changes.set(&key, &value);
                }
                self.edit(|this| this.changes = changes);
            }

            $(
                #[func]
                fn $getter(&self) -> $kind {
                    self.figure(stringify!($key))
                }

                #[func]
                fn $setter(&mut self, value: $kind) {
                    self.edit(|this| this.set_figure(stringify!($key), value.to_variant()));
                }
            )*
        }
    };
}

api! {
    hits_per_step: PackedInt64Array = get_hits_per_step, set_hits_per_step;
    damage_mult: PackedFloat64Array = get_damage_mult, set_damage_mult;
    knockback: PackedFloat64Array = get_knockback, set_knockback;
    damaging_frac: PackedFloat64Array = get_damaging_frac, set_damaging_frac;
    damaging_end: PackedFloat64Array = get_damaging_end, set_damaging_end;
    just_start: PackedFloat64Array = get_just_start, set_just_start;
    just_end: PackedFloat64Array = get_just_end, set_just_end;
    turn_limit_deg: f64 = get_turn_limit_deg, set_turn_limit_deg;
    max_targets: i64 = get_max_targets, set_max_targets;
    max_targets_per_step: PackedInt64Array = get_max_targets_per_step, set_max_targets_per_step;
    speed_mult: f64 = get_speed_mult, set_speed_mult;
    hit_h_dist: f64 = get_hit_h_dist, set_hit_h_dist;
    hit_v_dist: f64 = get_hit_v_dist, set_hit_v_dist;
    hit_h_angle_deg: f64 = get_hit_h_angle_deg, set_hit_h_angle_deg;
    hit_v_angle_deg: f64 = get_hit_v_angle_deg, set_hit_v_angle_deg;
    element: GString = get_element, set_element;
    element_level: i64 = get_element_level, set_element_level;
}
