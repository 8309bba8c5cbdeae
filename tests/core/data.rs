use tandem_core::Tuning;
use tandem_core::melee::WeaponSpec;

use crate::support::{saber_with, tuning, weapon};

fn refusal(spec: WeaponSpec) -> String {
    spec.build(Some(&weapon("saber"))).unwrap_err().to_string()
}

#[test]
fn a_type_without_its_own_row_gets_the_sabers_with_the_default_timing() {
    for weapon_type in [7, 8, 99, -1] {
        let found = tuning().weapon_of_type(weapon_type);
        assert_eq!(
            (found.cone(), found.step(3)),
            (weapon("saber").cone(), weapon("saber").step(3))
        );
        assert_eq!(tuning().weapon_row(weapon_type), (0, weapon("saber")));
        assert_eq!(found.listed_just_start(1), Some(0.55));
    }
    assert_eq!(tuning().weapon_of_type(0).listed_just_start(2), Some(0.45));
}

#[test]
fn just_start_comes_from_the_combo_config_named_after_the_weapon() {
    let tuning =
        Tuning::with_files(&[("combo_configs/spear.ron", "(just_start: [0.2, 1])")]).unwrap();
    let spear = tuning.weapon_of_type(5);
    assert_eq!(
        [0, 1, 2, 3].map(|step| spear.listed_just_start(step)),
        [None, Some(0.2), Some(1.0), None]
    );
}

#[test]
fn damaging_frac_lies_above_0_up_to_1_and_just_start_from_0_to_1() {
    let frac = |value| WeaponSpec { damaging_frac: Some(vec![value]), ..Default::default() };
    let start = |value| WeaponSpec { just_start: Some(vec![value]), ..Default::default() };
    let accepted = |spec: WeaponSpec| spec.build(Some(&weapon("saber"))).is_ok();
    let values = [-0.1, 0.0, 1.0, 1.1, f64::NAN];
    assert_eq!(values.map(frac).map(accepted), [false, false, true, false, false]);
    assert_eq!(values.map(start).map(accepted), [false, true, true, false, false]);
    assert_eq!(refusal(frac(0.0)), "damaging_frac[0]: is 0, but must be above 0 and at most 1");
}

#[test]
fn the_lists_given_set_the_number_of_steps_and_must_agree() {
    let four = WeaponSpec { damage_mult: Some(vec![1.0, 1.0, 1.0, 2.0]), ..Default::default() };
    let built = saber_with(four.clone());
    assert_eq!((built.step_count(), built.step(4).knockback), (4, 6.0));
    let error = refusal(WeaponSpec { knockback: Some(vec![1.0]), ..four });
    assert!(error.starts_with("knockback: has 1 figures, but damage_mult has 4"), "{error}");
    assert!(
        refusal(WeaponSpec { knockback: Some(vec![]), ..Default::default() })
            .contains("from 1 to 32")
    );
}

#[test]
fn every_weapon_survives_being_spelt_out_and_built_again() {
    assert_eq!(tuning().weapons().count(), 16);
    for weapon in tuning().weapons() {
        assert_eq!(WeaponSpec::from(&**weapon).build(None).as_ref(), Ok(&**weapon));
    }
}
