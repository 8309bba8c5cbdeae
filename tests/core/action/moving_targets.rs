use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Engage, Regroup};
use tandem_core::melee::ClipReport;
use tandem_core::{Vec3, planar_distance};

use crate::field::{FIRST, Field, RATES, SWING};
use crate::support::{assert_near, at, tuning, weapon};

/// The swings that hit and those that missed, in 30 s against an enemy who runs round the leader.
fn chase(mut field: Field, speed: f32) -> (usize, usize) {
    field.run_with(30.0, |field| {
        let (sin, cos) = (field.time as f32 * speed / 8.0).sin_cos();
        field.enemies[0].position = at(sin, cos) * 8.0;
    });
    let misses = field.count(Event::Whiffed);
    (field.count(SWING) - misses, misses)
}

#[test]
fn swings_land_on_an_enemy_who_runs() {
    for rate in RATES {
        for name in ["saber", "daggers", "sword"] {
            for speed in [2.0, 4.0, 5.0] {
                let mut field = Field::on_floor(rate, &[at(0.0, 8.0)]);
                field.fighter(FIRST).set_weapon(weapon(name), tuning());
                let (hits, misses) = chase(field, speed);
                assert!(hits >= 6 && misses == 0, "{name}, {speed} m/s, {rate}: {hits}, {misses}");
            }
        }
    }
}

#[test]
fn a_whole_party_hits_an_enemy_who_runs() {
    for rate in RATES {
        let (hits, misses) = chase(Field::on_floor(rate, &[at(0.0, 8.0)]).with_party(3), 4.5);
        assert!(hits >= 18 && misses <= 2, "at {rate}: {hits}, {misses}");
    }
}

#[test]
fn swings_land_on_an_enemy_who_flees_straight_ahead_of_the_leader() {
    for rate in RATES {
        for speed in [4.0, 5.0] {
            let mut field = Field::on_floor(rate, &[at(0.0, 5.0)]);
            field.leader_velocity = at(0.0, speed);
            field.run_with(25.0, |it| it.enemies[0].position.z += speed * it.frame as f32);
            let (hits, misses) = (field.hits.len(), field.count(Event::Whiffed));
            assert!(hits >= 3 && misses == 0, "{speed} m/s at {rate}: {hits}, {misses}");
        }
    }
}

#[test]
fn it_allows_for_a_slow_clip_once_it_has_swung() {
    let mut field = Field::on_floor(60.0, &[at(0.0, 5.0)]);
    field.leader_velocity = at(0.0, 4.0);
    field.run_with(30.0, |field| {
        field.enemies[0].position.z += 4.0 * field.frame as f32;
        let slow = ClipReport { seconds: 0.9, ended: false };
        field.clip = field.companion().swing_fraction().map(|_| slow);
    });
    assert!(field.hits.len() >= 4 && field.count(Event::Whiffed) <= 1, "{:?}", field.hits);
}

#[test]
fn it_keeps_its_usual_distance_from_an_enemy_who_stands_or_comes_closer() {
    for velocity in [Vec3::ZERO, at(0.0, -3.0)] {
        let mut field = Field::on_floor(144.0, &[at(0.0, 10.0)]);
        while field.state() != Attack {
            field.enemies[0].position += velocity / 144.0;
            field.step();
        }
        assert_near(planar_distance(field.own().position, field.enemies[0].position), 1.88, 0.04);
    }
}

#[test]
fn a_hurtbox_that_is_off_is_waited_for_only_until_the_next_scan() {
    for rate in RATES {
        for (seconds, states) in [(0.2, [Engage, Attack]), (0.4, [Engage, Regroup])] {
            let mut field = Field::on_floor(rate, &[at(0.0, 11.0)]);
            field.run(0.9);
            field.disabled = Some(1);
            field.run(seconds);
            field.disabled = None;
            field.run(1.5);
            assert_eq!(field.states()[..2], states, "off for {seconds} s at {rate}");
        }
    }
}
