use tandem_core::Vec3;
use tandem_core::action::Event;
use tandem_core::companion::{Gait, Order, State};

use crate::field::{FIRST, Field, RATES};
use crate::support::{assert_near, at};

/// The leader and the companion on a deck 12 m square, which is the first solid.
fn aboard(rate: f64, enemies: &[Vec3]) -> Field {
    let mut field = Field { frame: 1.0 / rate, ..Field::with_enemies(enemies) };
    field.level.add(Vec3::ZERO, [12.0, 0.5, 12.0]);
    field
}

/// Moves the deck for one frame, with the leader and the enemies on it.
fn sail(field: &mut Field, velocity: Vec3, turn_rate: f32) {
    let (deck, frame) = (&mut field.level.solids[0], field.frame as f32);
    let before = deck.transform();
    (deck.top, deck.yaw) = (deck.top + velocity * frame, deck.yaw + turn_rate * frame);
    let motion = deck.transform() * before.inverse();
    let enemies = field.enemies.iter_mut().map(|enemy| &mut enemy.position);
    for position in enemies.chain([&mut field.leader.position]) {
        *position = motion.transform_point3(*position);
    }
    field.leader.yaw += f64::from(turn_rate * frame);
}

fn on_deck(field: &Field) -> Vec3 {
    field.level.solids[0].transform().inverse().transform_point3(field.own().position)
}

const VOYAGES: [(Vec3, f32); 5] = [
    (Vec3::new(0.0, 3.0, 0.0), 0.0),
    (Vec3::new(0.0, -6.0, 0.0), 0.0),
    (Vec3::new(2.0, 0.0, 0.0), 0.0),
    (Vec3::new(0.0, 0.0, 15.0), 0.0),
    (Vec3::new(4.0, 0.2, 1.0), 0.5),
];

#[test]
fn it_rides_lifts_rafts_and_ships_with_its_feet_still() {
    for rate in RATES {
        for (velocity, turn_rate) in VOYAGES {
            for order in [Order::Fight, Order::Hold] {
                let mut field = Field { order, ..aboard(rate, &[]) };
                field.run(0.5);
                for (seconds, share) in [(6.0, 1.0), (2.0, 0.0)] {
                    field.run_with(seconds, |field| {
                        let case = format!("{order:?}, {velocity} at {rate}, {} s", field.time);
                        assert!(on_deck(field).abs_diff_eq(at(0.0, -2.0), 0.01), "{case}");
                        assert_eq!(field.companion().gait(), Some(Gait::Wait), "{case}");
                        sail(field, velocity * share, turn_rate * share);
                    });
                }
                assert_near(field.own().yaw, field.leader.yaw, 0.01);
            }
        }
    }
}

#[test]
fn it_is_not_carried_twice_when_the_game_moves_it_with_the_deck() {
    for rate in RATES {
        let mut field = aboard(rate, &[]);
        field.run_with(10.0, |field| {
            sail(field, at(0.0, 15.0), 0.0);
            field.put(FIRST, field.own().position + at(0.0, 15.0) * field.frame as f32);
        });
        assert!(on_deck(&field).abs_diff_eq(at(0.0, -2.0), 0.05), "{rate}: {}", on_deck(&field));
    }
}

#[test]
fn it_follows_and_fights_on_a_deck_as_it_does_on_land() {
    for rate in RATES {
        for (velocity, turn_rate) in VOYAGES {
            let mut field = aboard(rate, &[at(-4.0, 4.0)]);
            let case = format!("{velocity} at {rate}");
            field.run_with(6.0, |field| sail(field, velocity, turn_rate));
            assert_eq!((field.hits.len(), field.count(Event::Whiffed)), (3, 0), "{case}");
            field.enemies.clear();
            field.run_with(3.0, |field| sail(field, velocity, turn_rate));
            field.run_with(2.0, |field| {
                let across = field.level.solids[0].transform().transform_vector3(Vec3::X);
                field.leader.position += across * 2.5 * field.frame as f32;
                sail(field, velocity, turn_rate);
            });
            field.run_with(2.0, |field| sail(field, velocity, turn_rate));
            assert!(on_deck(&field).abs_diff_eq(at(3.5, 0.0), 0.1), "{case}: {}", on_deck(&field));
            assert_eq!(field.count(Event::Teleported), 0, "{case}");
        }
    }
}

/// The companion on a lift, which is the first solid, beside the leader on a ledge.
fn on_a_lift(rate: f64, order: Order, ground: f32) -> Field {
    let mut field = Field { frame: 1.0 / rate, order, ..Field::with_enemies(&[]) };
    field.level.add(at(0.0, -2.0), [2.0, 0.5, 2.0]);
    field.level.add(Vec3::ZERO, [1.5, 0.5, 1.5]);
    field.level.add_floor(ground);
    field.run(0.5);
    field
}

#[test]
fn its_own_lift_carries_it_while_the_leader_stays() {
    for rate in RATES {
        for (order, height) in [(Order::Fight, 3.0), (Order::Fight, -1.5), (Order::Hold, 30.0)] {
            let mut field = on_a_lift(rate, order, -1.5);
            field.run_with(3.0, |it| it.level.solids[0].top.y += height / 3.0 * it.frame as f32);
            field.run(1.0);
            assert_near(field.own().position.y, height.into(), 0.01);
        }
    }
}

#[test]
fn it_falls_when_its_floor_goes() {
    for rate in RATES {
        for (order, ground) in [(Order::Fight, -1.5), (Order::Fight, -5.0), (Order::Hold, -20.0)] {
            let mut field = on_a_lift(rate, order, ground);
            field.level.solids.remove(0);
            let time = field.run_until(|field| field.own().position.y < ground + 0.01);
            assert_near(time, f64::from(-ground) / 9.0, 0.15);
            field.run(2.0);
            assert!(field.own().position.abs_diff_eq(Vec3::new(0.0, ground, -2.0), 0.01));
        }
    }
}

#[test]
fn it_rejoins_a_leader_who_is_far_above_or_below() {
    for rate in RATES {
        for height in [10.0, 60.0, -10.0] {
            let mut field = Field::on_floor(rate, &[]);
            field.level.add_floor(height);
            field.run(0.5);
            field.leader.position.y = height;
            field.run(3.0);
            assert_near(field.own().position.y, height.into(), 0.01);
            assert_eq!(field.count(Event::Teleported), 1, "{height} m at {rate}");
        }
    }
}

#[test]
fn it_rejoins_a_leader_who_took_the_lift_without_it() {
    for rate in RATES {
        for height in [4.0, 12.0] {
            let mut field = Field::on_floor(rate, &[]);
            let lift = field.level.add(Vec3::Y * 0.05, [2.0, 0.5, 2.0]);
            field.level.add(Vec3::new(0.0, height + 0.05, 21.0), [40.0, 0.5, 40.0]);
            field.leader.position.y = 0.05;
            field.run_with(4.0, |field| {
                field.level.solids[lift].top.y += height / 4.0 * field.frame as f32;
                field.leader.position.y = field.level.solids[lift].top.y;
            });
            field.leader_velocity = at(0.0, 3.0);
            field.run(6.0);
            assert!(field.own().position.distance(field.leader.position) < 3.1, "{height} m");
            assert!(field.count(Event::Teleported) <= 1, "{height} m at {rate}");
        }
    }
}

#[test]
fn a_party_boards_a_passing_ship_behind_its_leader_and_stays_aboard() {
    for rate in RATES {
        let mut field = Field { frame: 1.0 / rate, ..Field::with_enemies(&[]) }.with_party(3);
        field.level.add(at(0.0, 12.0), [60.0, 0.5, 20.0]);
        field.level.add(at(0.0, -8.0), [60.0, 0.5, 20.0]);
        for (seconds, speed) in [(3.5, 4.0), (20.0, 0.0)] {
            field.leader_velocity = at(0.0, speed);
            field.run_with(seconds, |field| {
                let drift = at(3.0, 0.0) * field.frame as f32;
                field.level.solids[0].top += drift;
                if field.leader.position.z > 2.0 {
                    field.leader.position += drift;
                }
            });
        }
        let is_in_file = |it: &Vec3| it.distance(field.leader.position) < 5.0;
        assert!(field.positions().iter().all(is_in_file), "{rate}: {:?}", field.positions());
        assert_eq!(field.count(Event::Teleported), 0, "at {rate}");
    }
}

#[test]
fn its_feet_stay_still_beside_a_leader_who_lags_a_frame_behind_the_deck() {
    for rate in RATES {
        let mut field = aboard(rate, &[]);
        field.run(0.5);
        for (seconds, speed) in [(2.0, 4.0), (2.0, -4.0), (2.0, 0.0)] {
            field.run_with(seconds, |field| {
                field.leader.position = field.level.solids[0].top;
                field.level.solids[0].top.x += speed * field.frame as f32;
                assert_eq!(
                    field.companion().gait(),
                    Some(Gait::Wait),
                    "{} s at {rate}",
                    field.time
                );
            });
        }
        assert!(on_deck(&field).abs_diff_eq(at(0.0, -2.0), 0.01), "{rate}: {}", on_deck(&field));
    }
}

#[test]
fn it_falls_when_its_floor_goes_in_the_middle_of_a_fight_or_a_chase() {
    for rate in RATES {
        for state in [State::Engage, State::Attack] {
            let mut field = aboard(rate, &[at(0.0, 5.0)]);
            field.level.add_floor(-5.0);
            field.level.add(Vec3::ZERO, [0.5, 0.5, 0.5]);
            field.put(FIRST, at(3.0, -4.0));
            field.reach(state);
            field.run(0.2);
            field.level.solids.remove(0);
            field.run(1.0);
            assert!(field.own().position.y < -4.99, "{state:?} at {rate}: {:?}", field.own());
        }
    }
}

#[test]
fn it_seldom_checks_the_floor_of_a_still_leader_and_knows_it_when_it_moves() {
    for frames in (200..260).step_by(7) {
        let mut field = aboard(60.0, &[]);
        field.level.add(at(0.0, 12.0), [12.0, 0.5, 12.0]);
        field.leader.position = at(0.0, 6.2);
        field.put(FIRST, at(0.0, 7.0));
        (0..frames).for_each(|_| field.step());
        field.level.casts = 0;
        field.run(2.0);
        assert_eq!(field.level.casts, 20 + 2);
        // One stride takes the leader on to the deck, which soon leaves.
        field.leader.position.z = 5.9;
        field.run(0.1);
        field.run_with(0.05, |field| sail(field, Vec3::X * 10.0, 0.0));
        assert!(field.companion().trail().all(|it| (it.x - 0.5).abs() < 1e-3));
    }
}
