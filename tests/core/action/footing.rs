use tandem_core::Vec3;
use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Follow};

use crate::field::{FIRST, Field, RATES};
use crate::support::{assert_near, at};

/// Stairs that start 2 m ahead of the leader, with an enemy on the landing.
fn stairs(rate: f64, count: u8, rise: f32) -> Field {
    let mut field = Field::on_floor(rate, &[Vec3::new(0.0, rise * f32::from(count), 10.0)]);
    for step in (1..=count).map(f32::from) {
        field.level.add(Vec3::new(0.0, rise * step, 21.7 + 0.3 * step), [40.0, rise, 40.0]);
    }
    field
}

#[test]
fn it_climbs_stairs_to_a_fight_and_comes_down_again() {
    for rate in RATES {
        for (count, rise) in [(1, 0.39), (10, 0.2)] {
            let mut field = stairs(rate, count, rise);
            assert!(field.reach(Attack) < 2.2, "{count} steps at {rate}");
            assert_near(field.own().position.y, field.enemies[0].position.y.into(), 0.01);
            field.enemies.clear();
            field.reach(Follow);
            assert!(field.own().position.y < 1.1 && field.count(Event::Teleported) == 0);
        }
    }
}

#[test]
fn a_step_above_its_step_height_is_a_wall() {
    for rate in RATES {
        for (step_height, climbs) in [(0.4, false), (0.7, true), (f64::NAN, false)] {
            let mut field = stairs(rate, 1, 0.6);
            field.brain(FIRST).settings.step_height = step_height;
            field.run(4.0);
            assert_eq!(field.own().position.z > 2.0, climbs, "{step_height} at {rate}");
        }
    }
}

#[test]
fn it_stops_at_the_edge_of_a_pit_that_its_target_is_beyond() {
    for rate in RATES {
        for has_bottom in [false, true] {
            let mut field = Field { frame: 1.0 / rate, ..Field::with_enemies(&[at(0.0, 10.0)]) };
            [-8.0, 16.0].into_iter().for_each(|z| _ = field.level.add(at(0.0, z), [20.0; 3]));
            if has_bottom {
                field.level.add_floor(-1.5);
            }
            field.run(6.0);
            assert!(field.own().position.abs_diff_eq(at(0.0, 1.9), 0.11), "{:?}", field.own());
        }
    }
}

#[test]
fn it_drops_off_a_ledge_to_a_target_below() {
    for rate in RATES {
        let enemy = Vec3::new(0.0, -3.0, 9.0);
        let mut field = Field { frame: 1.0 / rate, ..Field::with_enemies(&[enemy]) };
        field.level.add(at(0.0, -8.0), [20.0; 3]);
        field.level.add_floor(-3.0);
        assert!(field.run_until(|field| !field.hits.is_empty()) < 2.5);
        assert_near(field.own().position.y, -3.0, 0.01);
    }
}

#[test]
fn it_keeps_to_the_trail_over_a_gap_and_a_fence_that_the_leader_jumped() {
    for rate in RATES {
        for (collides, has_fence) in [(false, false), (true, false), (false, true), (true, true)] {
            let mut field = Field { frame: 1.0 / rate, ..Field::with_enemies(&[]) };
            [-11.0, 31.0].into_iter().for_each(|z| _ = field.level.add(at(0.0, z), [40.0; 3]));
            if has_fence {
                field.level.add(Vec3::new(0.0, 0.8, 10.0), [40.0, 0.8, 0.2]);
            }
            field.brain(FIRST).settings.collides_on_trail = collides;
            field.leader_velocity = at(0.0, 6.0);
            field.run_with(4.0, |field| {
                let z = field.leader.position.z + 6.0 * field.frame as f32;
                field.leader.position.y = (1.3 - 0.3 * (z - 10.0).powi(2)).max(0.0);
            });
            let case = format!("at {rate}, colliding {collides}, fence {has_fence}");
            assert!(field.gap() < 3.1 && field.count(Event::Teleported) == 0, "{case}");
        }
    }
}
