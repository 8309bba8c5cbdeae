//! What the timeline asks of a weapon.

use godot::prelude::*;
use tandem_core::melee::Mark;

use super::TandemWeapon;
use crate::data::tuning;

#[godot_api(secondary)]
impl TandemWeapon {
    // For each step, its marks under the properties that hold them.
    #[func]
    fn _get_marks(&self) -> Array<VarDictionary> {
        let weapon = self.weapon();
        let marks = |step| {
            let mut marks = VarDictionary::new();
            for mark in Mark::ALL {
                if let Some(fraction) = mark.of(&weapon, step) {
                    marks.set(mark.field(), fraction);
                }
            }
            marks
        };
        (1..=weapon.step_count()).map(marks).collect()
    }

    #[func]
    fn _move_mark(&mut self, property: String, step: u32, fraction: f64) {
        let mark = Mark::ALL.into_iter().find(|mark| mark.field() == property);
        let moved = mark.and_then(|mark| mark.moved(&self.weapon(), step, fraction));
        if let Some(list) = moved {
            self.change(&property, PackedFloat64Array::from(list));
        }
    }

    #[func]
    fn _get_fallback_seconds() -> f64 {
        tuning().melee.fallback_swing_time
    }
}
