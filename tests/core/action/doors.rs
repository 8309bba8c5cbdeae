use tandem_core::Vec3;
use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Follow};

use crate::field::{FIRST, Field, RATES};
use crate::support::at;

fn walking(rate: f64, count: usize) -> Field {
    let mut field = Field::on_floor(rate, &[]).with_party(count);
    field.leader_velocity = at(0.0, 6.0);
    field.run(2.0);
    field
}

#[test]
fn a_party_that_a_door_has_moved_does_not_go_back_along_the_old_trail() {
    for rate in RATES {
        for door in [at(0.0, 15.0), at(-15.0, 0.0), at(0.0, -15.0), at(5.0, 0.0)] {
            for (warps, speed) in [(true, 0.0), (false, 0.0), (true, 6.0), (false, 6.0)] {
                let mut field = walking(rate, 3);
                field.leader.position += door;
                field.leader_velocity = at(0.0, speed);
                let entrance = field.leader.position;
                for (handle, back) in field.party.clone().into_iter().zip([2.0, 3.0, 4.0]) {
                    match warps {
                        true => _ = field.run_job(|it| it.warp(handle, entrance - at(0.0, back))),
                        false => field.put(handle, entrance - at(0.0, back)),
                    }
                }
                let case = format!("{door} at {rate}, warp {warps}, {speed} m/s");
                field.run_with(3.0, |field| {
                    let is_in_the_room = |it: &Vec3| {
                        (it.x - entrance.x).abs() < 1.0
                            && (entrance.z - 4.1..field.leader.position.z).contains(&it.z)
                    };
                    assert!(field.positions().iter().all(is_in_the_room), "{case}");
                });
                assert!(field.gap() < 3.2, "{case}");
                assert_eq!(field.count(Event::Teleported), 0, "{case}");
            }
        }
    }
}

#[test]
fn one_that_the_door_left_behind_walks_over_or_teleports_past_the_wall() {
    for rate in RATES {
        for has_wall in [false, true] {
            let mut field = walking(rate, 1);
            if has_wall {
                field.level.add_wall(field.leader.position.z + 2.0);
            }
            (field.leader.position.z, field.leader_velocity) = (26.0, Vec3::ZERO);
            while field.gap() > 3.01 {
                assert!(field.speed() < 10.1 || has_wall, "it flew at {rate}");
                assert!(field.time < 6.0);
            }
            assert_eq!(field.count(Event::Teleported), usize::from(has_wall));
        }
    }
}

#[test]
fn a_warp_ends_the_fight_and_cancels_the_hit() {
    let mut field = Field::on_floor(60.0, &[at(0.0, 3.0)]);
    field.reach(Attack);
    field.run_job(|world| world.warp(FIRST, at(-9.0, 0.0)));
    assert_eq!((field.state(), field.target(), field.count(Event::SwingEnded)), (Follow, None, 1));
    field.run_job(|world| world.warp(FIRST, Vec3::NAN));
    assert_eq!(field.own().position, at(-9.0, 0.0));
    field.run(0.5);
    assert_eq!(field.hits, []);
}

#[test]
fn a_gate_that_shuts_behind_the_leader_stops_only_those_who_collide_on_the_trail() {
    for rate in RATES {
        for collides in [false, true] {
            let mut field = walking(rate, 3);
            for handle in field.party.clone() {
                field.brain(handle).settings.collides_on_trail = collides;
            }
            let gate = field.leader.position.z - 1.0;
            field.level.add_wall(gate);
            field.run(1.0);
            assert!(field.positions().iter().all(|it| (it.z < gate) == collides), "at {rate}");
            field.run(6.0);
            let is_in_file = |it: &Vec3| it.distance(field.leader.position) < 6.0;
            assert!(field.positions().iter().all(is_in_file), "{rate}: {:?}", field.positions());
            assert_eq!(field.count(Event::Teleported), if collides { 3 } else { 0 }, "at {rate}");
        }
    }
}

#[test]
fn nobody_teleports_back_behind_a_gate_that_the_leader_stands_at() {
    for rate in RATES {
        let mut field = walking(rate, 1);
        field.brain(FIRST).settings.collides_on_trail = true;
        let gate = field.leader.position.z - 1.0;
        field.level.add_wall(gate);
        field.run(0.3);
        field.leader_velocity = Vec3::ZERO;
        field.run(8.0);
        assert!(field.own().position.z > gate, "at {rate}");
        assert_eq!(field.count(Event::Teleported), 1, "at {rate}");
    }
}

#[test]
fn a_door_may_move_the_companion_a_frame_before_or_after_its_leader() {
    let moves: [fn(&mut Field); 2] = [
        |field| field.leader.position.x += 15.0,
        |field| field.put(FIRST, field.own().position + at(15.0, 0.0)),
    ];
    for rate in RATES {
        for order in [[0, 1], [1, 0]] {
            let mut field = walking(rate, 1);
            field.level.add(Vec3::new(7.0, 3.0, 0.0), [0.0, 3.0, 400.0]);
            for index in order {
                moves[index](&mut field);
                field.step();
            }
            field.run_with(3.0, |field| assert!(field.gap() < 7.0, "{order:?} at {rate}"));
            assert!(
                field.gap() < 3.2 && field.count(Event::Teleported) == 0,
                "{order:?} at {rate}"
            );
        }
    }
}

#[test]
fn a_whole_party_gets_past_a_shut_gate_to_a_leader_who_waits_near_it() {
    for rate in RATES {
        for (count, seconds) in (1..=5).flat_map(|count| [1.0, 1.5, 2.5].map(|it| (count, it))) {
            let mut field = walking(rate, count);
            for handle in field.party.clone() {
                field.brain(handle).settings.collides_on_trail = true;
            }
            let gate = field.leader.position.z - 0.6;
            field.level.add_wall(gate);
            field.run(seconds);
            field.leader_velocity = Vec3::ZERO;
            field.run(8.0);
            let spots = field.positions();
            // The file may reach back beyond the gate.
            let length = 3.0 + 1.2 * count as f32 + 1.0;
            let is_in_file = |it: &Vec3| it.distance(field.leader.position) < length;
            assert!(spots.iter().all(is_in_file), "{count} at {rate} after {seconds} s: {spots:?}");
        }
    }
}
