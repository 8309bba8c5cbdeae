use std::f64::consts::PI;

use tandem_core::action::{Event, Handle};
use tandem_core::{Vec3, planar_distance};

use crate::field::{FIRST, Field, RATES};
use crate::support::at;

/// The companions, from the one nearest to the leader.
fn marching_order(field: &Field) -> Vec<i64> {
    let gap = |handle: &Handle| planar_distance(field.position(*handle), field.leader.position);
    let mut party = field.party.clone();
    party.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    party.into_iter().map(|handle| handle.0 - FIRST.0).collect()
}

#[test]
fn they_march_in_the_order_in_which_they_joined() {
    let mut field = Field::on_floor(60.0, &[]).with_party(4);
    field.leader_velocity = at(0.0, 5.0);
    field.run(3.0);
    assert_eq!(marching_order(&field), [0, 1, 2, 3]);

    let second = field.world.remove_fighter(field.party[1]).unwrap();
    field.world.add_fighter(field.party[1], second);
    field.add_companion(field.leader.position + at(2.0, 0.0));
    field.run(6.0);
    assert_eq!(marching_order(&field), [0, 2, 3, 1, 4]);
    assert_eq!(field.count(Event::Teleported), 0);
}

/// Walks 48 m out, waits, and walks back through the file and on. Gives the least distance between
/// two companions on the way, and the greatest speed.
fn turn_round(field: &mut Field, speed: f32, pause: f64) -> (f64, f64) {
    let (mut least, mut fastest, mut before) = (f64::MAX, 0.0_f64, field.positions());
    let walk = 48.0 / f64::from(speed);
    for (seconds, way, yaw) in [(walk, 1.0, 0.0), (pause, 0.0, 0.0), (walk + 5.0, -1.0, PI)] {
        (field.leader_velocity, field.leader.yaw) = (at(0.0, speed * way), yaw);
        field.run_with(seconds, |field| {
            least = least.min(field.closest());
            for (then, now) in before.iter_mut().zip(field.positions()) {
                let stride = std::mem::replace(then, now).distance(now);
                fastest = fastest.max(f64::from(stride) / field.frame);
            }
        });
    }
    (least, fastest)
}

/// In a corridor they may squeeze through one another, so only in the open must they keep apart.
fn check_turning_round(corridor: Option<f32>, prepare: fn(&mut Field)) {
    let mut faults = Vec::new();
    for rate in RATES {
        for (count, speed, pause) in [
            (6, 2.0, 0.0),
            (9, 4.0, 1.0),
            (9, 8.0, 0.0),
            (12, 6.0, 0.0),
            (12, 6.0, 2.0),
            (12, 8.0, 0.0),
        ] {
            let mut field = Field::on_floor(rate, &[]).with_party(count);
            for x in corridor.into_iter().flat_map(|width| [width / 2.0, -width / 2.0]) {
                field.level.add(Vec3::new(x, 3.0, 0.0), [0.0, 3.0, 400.0]);
            }
            prepare(&mut field);
            let (least, fastest) = turn_round(&mut field, speed, pause);
            let (teleports, order) = (field.count(Event::Teleported), marching_order(&field));
            let has_overlapped = least < 0.6 && corridor.is_none();
            if teleports > 0 || has_overlapped || fastest > 21.0 || !order.is_sorted() {
                faults.push(format!(
                    "{count} at {rate}, {speed} m/s, pause {pause}: {teleports} teleports, \
                     {least:.2} m apart, {fastest:.0} m/s, in the order {order:?}"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "corridor {corridor:?}\n{}", faults.join("\n"));
}

/// As in most games: on a navigation map, and with walls that count on the trail.
fn map_and_collide(field: &mut Field) {
    field.level.set_way(Vec::new());
    for handle in field.party.clone() {
        field.brain(handle).settings.collides_on_trail = true;
    }
}

#[test]
fn a_long_file_turns_round_without_teleports() {
    check_turning_round(None, |_| {});
}

#[test]
fn a_long_file_turns_round_in_a_corridor() {
    [4.0, 2.0].into_iter().for_each(|width| check_turning_round(Some(width), |_| {}));
}

#[test]
fn a_long_file_turns_round_on_a_navigation_map() {
    [None, Some(3.0)].into_iter().for_each(|width| check_turning_round(width, map_and_collide));
}
