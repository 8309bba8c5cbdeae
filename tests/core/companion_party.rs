use tandem_core::action::Event;
use tandem_core::companion::Order;
use tandem_core::{Vec3, planar_distance};

use crate::field::Field;
use crate::support::{assert_near, at};

fn trio(enemies: &[Vec3]) -> Field {
    Field::with_enemies(enemies).with_party(3)
}

/// Returns the least distance between two of them on the way.
fn lead(field: &mut Field, seconds: f64, velocity: Vec3) -> f64 {
    let mut least = f64::MAX;
    field.leader_velocity = velocity;
    field.run_with(seconds, |field| least = least.min(field.closest()));
    least.min(field.closest())
}

#[test]
fn a_party_follows_in_file_at_the_set_spacing() {
    let mut field = trio(&[]);
    lead(&mut field, 4.0, at(0.0, 6.0));
    for (position, gap) in field.positions().into_iter().zip([3.0, 4.2, 5.4]) {
        assert_near(planar_distance(position, field.leader.position), gap, 0.15);
        assert_near(position.x, 0.0, 1e-3);
    }
}

#[test]
fn nobody_overlaps_when_the_leader_stops_turns_and_walks_back_through_the_file() {
    let mut field = trio(&[]);
    for velocity in [at(0.0, 6.0), Vec3::ZERO, at(0.0, -6.0), at(2.0, 0.0), at(-6.0, 0.0)] {
        let least = lead(&mut field, 2.0, velocity);
        assert!(least > 0.6, "{least} m apart with the leader at {velocity}");
    }
}

#[test]
fn companions_that_start_on_one_spot_step_apart() {
    let mut field = trio(&[]);
    field.party.clone().into_iter().for_each(|handle| field.put(handle, at(0.0, -2.0)));
    field.run(2.0);
    assert!(field.closest() > 0.7);
}

#[test]
fn they_spread_round_a_shared_target_and_all_hit_it() {
    let enemy = at(0.0, 9.0);
    let mut field = trio(&[enemy]);
    assert!(lead(&mut field, 6.0, Vec3::ZERO) > 0.6);
    let all = field.positions();
    for (a, b) in [(0, 1), (1, 2), (0, 2)] {
        let angle = (all[a] - enemy).angle_between(all[b] - enemy).to_degrees();
        assert!(angle > 65.0, "only {angle} degrees apart");
    }
    for &handle in &field.party {
        let hits = field.events_of(handle).filter(|it| matches!(it, Event::HitLanded { .. }));
        assert!(hits.count() >= 2);
    }
}

#[test]
fn the_file_closes_up_when_one_is_left_on_hold() {
    let mut field = Field { order: Order::Hold, ..trio(&[]) };
    lead(&mut field, 5.0, at(6.0, 0.0));
    for (&position, gap) in field.positions()[1..].iter().zip([3.0, 4.2]) {
        assert_near(planar_distance(position, field.leader.position), gap, 0.15);
    }
}
