use proptest::prelude::*;
use tandem_core::melee::{ConeHandle, Mark, WeaponSpec};
use tandem_core::{Pose, Tuning, Vec3};

use crate::support::{saber_with, tuning, weapon};

const ORIGIN: Pose = Pose { position: Vec3::new(3.0, 1.0, -2.0), yaw: 0.7 };
const EYE: Vec3 = Vec3::new(-6.0, 9.0, 1.0);

#[test]
fn a_handle_that_is_dragged_to_where_it_is_keeps_its_figure() {
    for cone in tuning().weapons().map(|weapon| weapon.cone()) {
        let kept = ConeHandle::ALL.map(|handle| {
            let ray = (handle.position(cone, ORIGIN) - EYE).normalize();
            handle.drag(cone, ORIGIN, EYE, ray).unwrap()
        });
        assert_eq!(kept, [cone.h_dist, cone.v_dist, cone.h_angle_deg, cone.v_angle_deg]);
    }
}

#[test]
fn a_handle_stops_at_the_end_of_its_range_and_ignores_a_ray_that_misses() {
    let cone = weapon("saber").cone();
    let to = |ahead: f32| (ORIGIN.position + ORIGIN.forward() * ahead - EYE).normalize();
    assert_eq!(ConeHandle::Range.drag(cone, ORIGIN, EYE, to(5.0)), Some(5.0));
    assert_eq!(ConeHandle::Range.drag(cone, ORIGIN, EYE, to(-5.0)), Some(0.1));
    assert_eq!(ConeHandle::Apex.drag(cone, ORIGIN, EYE, to(2.0)), Some(0.0));
    assert_eq!(ConeHandle::Opening.drag(cone, ORIGIN, EYE, Vec3::Y), None);
    assert_eq!(ConeHandle::Opening.drag(cone, ORIGIN, EYE, Vec3::X), None);
}

#[test]
fn moving_a_mark_changes_only_its_own_step() {
    let saber = weapon("saber");
    assert_eq!(Mark::ChainCloses.moved(&saber, 1, 0.804), Some(vec![0.8, 1.0]));
    assert_eq!(Mark::HitCloses.moved(&saber, 2, 0.6), Some(vec![0.0, 0.6, 0.0]));
    assert_eq!(Mark::HitCloses.moved(&saber, 2, 0.3), Some(vec![0.0, 0.0, 0.0]));
    assert_eq!(Mark::ChainOpens.moved(&saber, 3, 0.5), None);
    assert_eq!(Mark::Hit.moved(&saber, 0, 0.5), None);
}

#[test]
fn a_weapon_with_moves_has_none_of_the_marks_of_lists() {
    let file = r#"[(name: "blade", moves: [(id: "cut", next_light: "chop"), (id: "chop")])]"#;
    let tuning = Tuning::with_files(&[("weapons.ron", file)]).unwrap();
    let weapon = tuning.weapon_named("blade").unwrap();
    for (mark, step) in Mark::ALL.into_iter().flat_map(|mark| [(mark, 1), (mark, 2)]) {
        assert_eq!((mark.of(weapon, step), mark.moved(weapon, step, 0.5)), (None, None));
    }
}

proptest! {
    #[test]
    fn no_dragging_of_marks_makes_a_weapon_faulty(
        drags in prop::collection::vec((0..4_usize, 1..4_u32, -0.5..1.5), 1..20),
    ) {
        let mut spec = WeaponSpec::default();
        for (mark, step, wanted) in drags {
            let moved = Mark::ALL[mark].moved(&saber_with(spec.clone()), step, wanted);
            let WeaponSpec { just_start, just_end, damaging_frac, damaging_end, .. } = &mut spec;
            *[just_start, just_end, damaging_frac, damaging_end][mark] = moved.or_else(|| {
                Some(if mark == 0 { vec![0.0] } else { vec![1.0] })
            });
            prop_assert!(spec.build(Some(&weapon("saber"))).is_ok(), "{spec:?}");
        }
    }
}
