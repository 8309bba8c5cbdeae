use tandem_core::companion::State::{Attack, Engage};
use tandem_core::companion::{PathVerdict, judge_path, teleport_spots};
use tandem_core::{TargetId, Vec3, planar_distance};

use crate::field::{FIRST, Field};
use crate::support::{assert_near, at, tuning};

#[test]
fn a_path_arrives_falls_short_or_is_off_the_map() {
    let judge =
        |path: &[Vec3], goal| judge_path(path, Vec3::ZERO, goal, 2.0, &tuning().companion.paths);
    let path = [at(0.0, 0.0), at(0.0, 5.0)];
    assert_eq!(judge(&path, at(0.0, 7.0)), PathVerdict::Arrives);
    assert_eq!(judge(&path, at(0.0, 7.1)), PathVerdict::FallsShort);
    assert_eq!(judge(&path, Vec3::new(0.0, 3.0, 5.0)), PathVerdict::FallsShort);
    assert_eq!(judge(&path[1..], at(0.0, 5.0)), PathVerdict::OffTheMap);
    assert_eq!(judge(&[], at(0.0, 5.0)), PathVerdict::OffTheMap);
}

#[test]
fn a_long_way_round_is_progress_though_it_leads_away_from_the_target() {
    let mut field = Field::with_enemies(&[at(0.0, 2.0)]);
    field.level.set_way(vec![at(0.0, -2.0), at(70.0, -2.0), at(70.0, 2.0)]);
    let time = field.reach(Attack);
    assert_eq!(field.states(), [Engage, Attack]);
    assert_near(time, 142.0 / 7.0, 0.5);
}

#[test]
fn it_does_not_swing_at_a_target_that_is_near_only_as_the_crow_flies() {
    let mut field = Field::with_enemies(&[at(0.0, -1.0)]);
    field.level.set_way(vec![at(0.0, -2.0), at(7.0, -2.0), at(7.0, -1.0)]);
    assert!(field.reach(Attack) > 1.5);
}

#[test]
fn a_target_with_no_path_is_asked_about_again_after_a_second() {
    let mut field = Field::with_enemies(&[at(0.0, 6.0)]);
    field.brain(FIRST).machine.note_no_path(TargetId(1), tuning());
    assert_near(field.reach(Engage), 1.13, 0.14);
}

#[test]
fn a_teleport_tries_behind_the_leader_first_and_then_all_round() {
    let spots = teleport_spots(at(5.0, 5.0), at(5.0, 2.0));
    assert_eq!(spots[0], at(5.0, 2.0));
    assert!(spots[7].abs_diff_eq(at(5.0, 8.0), 1e-4));
    spots.iter().for_each(|&spot| assert_near(planar_distance(spot, at(5.0, 5.0)), 3.0, 1e-4));
}
