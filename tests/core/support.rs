use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use tandem_core::melee::{Combo, ComboEvent, Weapon, WeaponSpec};
use tandem_core::{Target, TargetId, Tuning, Vec3};

pub const FRAME: f64 = 1.0 / 60.0;

pub fn tuning() -> &'static Tuning {
    Tuning::built_in().unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn weapon(name: &str) -> Arc<Weapon> {
    tuning().weapon_named(name).unwrap().clone()
}

pub fn saber_with(spec: WeaponSpec) -> Arc<Weapon> {
    Arc::new(spec.build(Some(&weapon("saber"))).unwrap())
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub fn target(id: i64, position: Vec3) -> Target {
    Target {
        id: TargetId(id),
        body: TargetId(id),
        position,
        radius: 0.5,
        height: 1.5,
        own_distance: None,
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

pub fn drain(combo: &mut Combo) -> Vec<ComboEvent> {
    std::iter::from_fn(|| combo.next_event()).collect()
}

pub fn press(combo: &mut Combo, strong: bool) -> Vec<ComboEvent> {
    combo.press(strong).into_iter().chain(drain(combo)).collect()
}

/// One frame of that length, with no clip.
pub fn pass(combo: &mut Combo, seconds: f64) -> Vec<ComboEvent> {
    combo.advance(seconds, None, &tuning().melee);
    drain(combo)
}

pub fn swinging(name: &str) -> Combo {
    let mut combo = Combo::new(weapon(name));
    press(&mut combo, false);
    combo
}
