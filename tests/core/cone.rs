use tandem_core::melee::{Cone, Strike};
use tandem_core::{Pose, Target, TargetId, Vec3};

use crate::support::{assert_near, at, target, tuning, weapon};

const CONE: Cone = Cone { h_dist: 2.4, v_dist: 0.5, h_angle_deg: 45.0, v_angle_deg: 45.0 };

fn inside(cone: Cone, point: Vec3) -> bool {
    cone.distance(Pose::default(), point, 0.5).is_some()
}

fn struck(name: &str, step: u32, targets: &[Target]) -> Vec<i64> {
    let strike = Strike::new(weapon(name), step, false);
    let blows = strike.blows(Pose::default(), targets.iter().copied(), &tuning().melee);
    blows.iter().map(|blow| blow.target.id.0).collect()
}

#[test]
fn every_bound_is_inclusive() {
    for (on, past) in [
        (at(0.0, 2.9), at(0.0, 2.901)),
        (at(1.5, 1.0), at(1.501, 1.0)),
        (Vec3::new(0.0, -1.5, 1.0), Vec3::new(0.0, -1.501, 1.0)),
    ] {
        assert!(inside(CONE, on), "{on}");
        assert!(!inside(CONE, past), "{past}");
    }
}

#[test]
fn a_vertical_angle_of_90_is_unbounded() {
    assert!(inside(Cone { v_angle_deg: 90.0, ..CONE }, Vec3::new(0.0, 1e6, 1.0)));
}

#[test]
fn a_target_standing_on_the_attacker_is_struck_and_knocked_forward() {
    let strike = Strike::new(weapon("saber"), 1, false);
    let blows = strike.blows(Pose::default(), [target(1, Vec3::ZERO)], &tuning().melee);
    assert_eq!(blows[0].away, at(0.0, 1.0));
}

#[test]
fn a_point_that_is_not_a_number_is_outside() {
    for point in [Vec3::NAN, Vec3::new(0.0, f32::NAN, 1.0), Vec3::INFINITY] {
        assert!(!inside(CONE, point));
    }
}

#[test]
fn a_strike_takes_the_nearest_targets_up_to_the_steps_limit() {
    let row: Vec<Target> = [(4, 2.5), (2, 1.5), (1, 1.0), (3, 2.0), (9, -3.0)]
        .map(|(id, z)| target(id, at(0.0, z)))
        .into();
    assert_eq!(struck("saber", 1, &row), [1]);
    assert_eq!(struck("sword", 1, &row), [1, 2, 3]);
    assert_eq!(struck("spear", 2, &row), [1]);
    assert_eq!(struck("spear", 3, &row), [1, 2, 3]);
}

#[test]
fn a_body_with_two_hurtboxes_is_struck_once() {
    let tail = Target { body: TargetId(1), ..target(2, at(0.0, 1.2)) };
    assert_eq!(
        struck("sword", 1, &[tail, target(1, at(0.0, 1.0)), target(3, at(0.0, 2.0))]),
        [1, 3]
    );
}

#[test]
fn the_cone_starts_a_metre_up_and_tests_the_targets_middle() {
    // The saber's slope of 40° allows 1.259 m either way at 1.5 m from the apex.
    let at_height = |y| struck("saber", 1, &[target(1, Vec3::new(0.0, y, 1.0))]).len();
    assert_eq!([-1.02, -1.0, 1.5, 1.52].map(at_height), [0, 1, 1, 0]);
}

#[test]
fn knockback_is_flat_and_as_long_as_the_steps_figure() {
    let strike = Strike::new(weapon("sword"), 3, false);
    let blows =
        strike.blows(Pose::default(), [target(1, Vec3::new(0.6, 0.5, 0.8))], &tuning().melee);
    assert_near(blows[0].away.distance(at(0.6, 0.8)), 0.0, 1e-6);
    assert_eq!(strike.forward_knockback(Pose::default()), at(0.0, 10.0));
}

#[test]
fn a_targets_own_size_can_only_enlarge_it() {
    let rules = &tuning().melee;
    assert_eq!(rules.radius_of(None, None), 0.5);
    assert_eq!(rules.radius_of(Some(0.2), None), 0.2);
    assert_eq!(rules.radius_of(Some(0.8), Some(0.6)), 0.8);
    assert_eq!(rules.height_of(None, Some(4.0)), 4.0);
}

#[test]
fn a_target_that_measured_itself_is_taken_at_its_word() {
    let boss = Target { own_distance: Some(1.0), ..target(2, at(0.0, -30.0)) };
    assert_eq!(struck("sword", 1, &[target(1, at(0.0, 1.0)), boss]), [2, 1]);
}

#[test]
fn a_cone_faces_what_is_ahead_at_any_range_or_height() {
    let cone = Cone { h_dist: 2.0, v_dist: 0.0, h_angle_deg: 45.0, v_angle_deg: 10.0 };
    let points = [at(0.0, 500.0), Vec3::new(0.0, 50.0, 1.0), at(0.9, 1.0), at(1.1, 1.0)];
    assert_eq!(points.map(|point| cone.faces(Pose::default(), point)), [true, true, true, false]);
}

#[test]
fn the_outline_lies_on_the_edge_of_what_is_hit() {
    let origin = Pose { position: Vec3::new(3.0, 1.0, -2.0), yaw: 0.7 };
    for weapon in crate::support::tuning().weapons() {
        let cone = weapon.cone();
        let apex = origin.position - origin.forward() * cone.v_dist as f32;
        let corners = cone.outline(origin, 1.0).concat();
        let passes =
            |cone: Cone| corners.iter().all(|&at| cone.distance(origin, at, 0.0).is_some());
        assert!(passes(cone) && corners.iter().any(|at| at.distance(apex) < 1e-5), "{cone:?}");
        assert!(!passes(Cone { h_dist: cone.h_dist - 0.01, ..cone }));
        assert!(!passes(Cone { h_angle_deg: cone.h_angle_deg - 0.1, ..cone }));
        let is_unbounded = cone.v_angle_deg >= 90.0;
        assert_eq!(passes(Cone { v_angle_deg: cone.v_angle_deg - 0.1, ..cone }), is_unbounded);
    }
}
