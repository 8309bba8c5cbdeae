use tandem_core::companion::Order;
use tandem_core::{Vec3, planar_distance};

use crate::field::Field;
use crate::support::{assert_near, at};

/// Three companions, each in its own copy of one world.
struct Trio([Field; 3]);

impl Trio {
    fn with_enemies(positions: &[Vec3]) -> Self {
        Self([0.0, 1.0, 2.0].map(|place| {
            let mut field = Field::with_enemies(positions);
            field.own.position = at(0.0, -2.0 - place);
            field
        }))
    }

    /// Returns the least distance between two of them on the way.
    fn run(&mut self, seconds: f64, leader_velocity: Vec3) -> f64 {
        let mut least = f64::MAX;
        for _ in 0..(seconds * 60.0) as u32 {
            for own in 0..3 {
                let mate =
                    |field: &Field| field.companion.as_mate(field.own.position, field.order, false);
                self.0[own].party = (self.0.iter().map(mate).collect(), own);
                self.0[own].leader_velocity = leader_velocity;
                self.0[own].step();
            }
            least = least.min(self.closest());
        }
        least
    }

    fn pairs(&self) -> [(Vec3, Vec3); 3] {
        [(0, 1), (1, 2), (0, 2)].map(|(a, b)| (self.0[a].own.position, self.0[b].own.position))
    }

    fn closest(&self) -> f64 {
        self.pairs().map(|(a, b)| planar_distance(a, b)).into_iter().fold(f64::MAX, f64::min)
    }
}

#[test]
fn a_party_follows_in_file_at_the_set_spacing() {
    let mut trio = Trio::with_enemies(&[]);
    trio.run(4.0, at(0.0, 6.0));
    for (field, gap) in trio.0.iter().zip([3.0, 4.2, 5.4]) {
        assert_near(field.gap(), gap, 0.15);
        assert_near(field.own.position.x, 0.0, 1e-3);
    }
}

#[test]
fn nobody_overlaps_when_the_leader_stops_turns_and_walks_back_through_the_file() {
    let mut trio = Trio::with_enemies(&[]);
    for velocity in [at(0.0, 6.0), Vec3::ZERO, at(0.0, -6.0), at(2.0, 0.0), at(-6.0, 0.0)] {
        let least = trio.run(2.0, velocity);
        assert!(least > 0.6, "{least} m apart with the leader at {velocity}");
    }
}

#[test]
fn companions_that_start_on_one_spot_step_apart() {
    let mut trio = Trio::with_enemies(&[]);
    trio.0.iter_mut().for_each(|field| field.own.position = at(0.0, -2.0));
    trio.run(2.0, Vec3::ZERO);
    assert!(trio.closest() > 0.7);
}

#[test]
fn they_spread_round_a_shared_target_and_all_hit_it() {
    let enemy = at(0.0, 9.0);
    let mut trio = Trio::with_enemies(&[enemy]);
    assert!(trio.run(6.0, Vec3::ZERO) > 0.6);
    for (a, b) in trio.pairs() {
        let angle = (a - enemy).angle_between(b - enemy).to_degrees();
        assert!(angle > 65.0, "only {angle} degrees apart");
    }
    assert!(trio.0.iter().all(|field| field.hits.len() >= 2));
}

#[test]
fn the_file_closes_up_when_one_is_left_on_hold() {
    let mut trio = Trio::with_enemies(&[]);
    trio.0[0].order = Order::Hold;
    trio.run(5.0, at(6.0, 0.0));
    assert_near(trio.0[1].gap(), 3.0, 0.15);
    assert_near(trio.0[2].gap(), 4.2, 0.15);
}
