use tandem_core::Vec3;
use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Engage, Follow, Regroup};

use crate::field::{FIRST, Field};
use crate::support::{assert_near, at};

fn near_and_far() -> Field {
    Field::with_enemies(&[at(0.0, -8.0), at(0.0, 7.0)])
}

#[test]
fn it_picks_the_enemy_nearest_to_itself_not_to_the_leader() {
    let mut field = near_and_far();
    field.reach(Engage);
    assert_eq!(field.target(), Some(1));
}

#[test]
fn the_leaders_target_comes_first_if_it_is_within_the_leash() {
    for (z, expected) in [(12.0, 2), (12.1, 1)] {
        let mut field = Field { assist: Some(2), ..near_and_far() };
        field.enemies[1].position = Vec3::new(0.0, 50.0, z);
        field.reach(Engage);
        assert_eq!(field.target(), Some(expected));
    }
}

#[test]
fn an_enemy_beyond_the_leash_is_ignored_even_beside_the_companion() {
    let mut field = Field::with_enemies(&[at(0.0, 13.0)]);
    field.put(FIRST, at(0.0, 12.0));
    field.run(2.0);
    assert_eq!(field.states(), []);
}

#[test]
fn a_target_that_leaves_the_leash_is_dropped_at_once_in_every_state() {
    let moments: [fn(&mut Field); 3] =
        [|field| _ = field.reach(Engage), |field| _ = field.reach(Attack), Field::reach_cooldown];
    for moment in moments {
        let mut field = Field::with_enemies(&[at(0.0, 11.0)]);
        moment(&mut field);
        field.leader.position = at(0.0, -1.1);
        field.step();
        assert_eq!(field.target(), None);
        field.reach(Regroup);
    }
}

#[test]
fn selection_reruns_on_scan_ticks_in_engage_and_in_the_cooldown() {
    let moments: [fn(&mut Field); 2] = [|field| _ = field.reach(Engage), Field::reach_cooldown];
    for moment in moments {
        let mut field = near_and_far();
        moment(&mut field);
        field.assist = Some(2);
        assert!(field.run_until(|field| field.target() == Some(2)) <= 0.25 + 1e-6);
    }
}

#[test]
fn scans_come_four_times_a_second_at_any_physics_rate() {
    for rate in [30.0, 50.0, 60.0, 144.0] {
        let mut field =
            Field { frame: 1.0 / rate, ..Field::with_enemies(&[at(0.0, 5.0); 2]) }.with_wall(0.0);
        while field.time < 5.1 {
            field.assist = Some(if field.target() == Some(1) { 2 } else { 1 });
            field.step();
        }
        let changes = field.events_of(FIRST).filter(|it| matches!(it, Event::TargetChanged(_)));
        assert_eq!(changes.count(), 20, "at {rate}");
    }
}

#[test]
fn it_never_changes_target_mid_swing() {
    let mut field = near_and_far();
    field.reach(Attack);
    field.assist = Some(2);
    field.reach_cooldown();
    assert_eq!((field.target(), field.hits[0].1), (Some(1), 1));
}

#[test]
fn a_dead_target_is_replaced_in_the_same_frame() {
    let mut field = near_and_far();
    field.reach(Engage);
    field.enemies.remove(0);
    field.step();
    assert_eq!((field.target(), field.states()), (Some(2), vec![Engage]));
}

#[test]
fn after_a_kill_the_cooldown_runs_out_and_the_target_then_held_decides() {
    for (survivors, exit) in [(1, Engage), (0, Regroup)] {
        let mut field = near_and_far();
        field.run_until(|field| !field.hits.is_empty());
        field.enemies.remove(0);
        field.enemies.truncate(survivors);
        assert_near(field.reach(exit), 0.3 + 1.2, 1e-6);
    }
}

#[test]
fn a_target_on_the_edge_of_the_leash_causes_no_shuttling() {
    let mut field = Field::with_enemies(&[at(0.0, 11.9)]);
    while field.time < 30.0 {
        field.enemies[0].position.z = 12.0 - 0.2 * (field.time * 5.0).sin() as f32;
        field.step();
    }
    assert_eq!(field.states(), [Engage, Regroup, Follow]);
}

#[test]
fn a_stray_is_fought_again_once_it_comes_well_inside_or_settles() {
    for (z, longest_wait) in [(10.5, 0.26), (11.9, 2.3)] {
        let mut field = Field::with_enemies(&[at(0.0, 11.9)]);
        field.reach(Engage);
        field.enemies[0].position.z = 12.5;
        field.run(1.0);
        field.enemies[0].position.z = z;
        assert!(field.reach(Engage) < longest_wait);
    }
}
