//! What a step asks of the game and of the level, which is where its time goes.

use tandem_core::action::{Fighter, Handle, Request, Vitals};
use tandem_core::companion::Order;
use tandem_core::{TargetId, Vec3};

use crate::field::{Field, RATES};
use crate::support::{at, target, tuning};

/// The requests of each step. `before` is called ahead of each.
fn requests(field: &mut Field, steps: i64, before: impl Fn(&mut Field, i64)) -> Vec<Vec<Request>> {
    let step = |number| {
        let mut made = Vec::new();
        before(field, number);
        field.step_with(|_, _, request| made.push(request));
        made
    };
    (0..steps).map(step).collect()
}

fn skirmish() -> Field {
    Field::on_floor(60.0, &[at(0.0, 2.0), at(4.0, 7.0)]).with_party(8)
}

#[test]
fn a_swing_into_a_pile_reads_each_enemy_once_and_checks_only_whom_it_hits() {
    for count in [1, 200, 20_000] {
        let mut field = Field::with_enemies(&vec![at(0.0, 1.5); count]);
        (field.order, field.frame) = (Order::Follow, 0.5);
        field.press();
        let made = requests(&mut field, 1, |_, _| {}).concat();
        let reads = made.iter().filter(|it| matches!(it, Request::ReadTarget(..))).count();
        assert_eq!((reads, field.hits.len()), (count + 2, 1));
    }
}

#[test]
fn a_side_is_read_at_most_once_a_step_and_only_when_someone_looks() {
    let reads = |made: &Vec<Request>| {
        made.iter().filter(|request| matches!(request, Request::ReadSide(_))).count()
    };
    let fighting = requests(&mut skirmish(), 240, |_, _| {});
    assert_eq!(fighting.iter().map(reads).max(), Some(1));
    let idle = requests(&mut Field::on_floor(60.0, &[]).with_party(8), 240, |_, _| {});
    assert_eq!(idle.iter().map(reads).sum::<usize>(), 16);
}

#[test]
fn far_enemies_that_come_and_go_every_step_change_no_other_request() {
    let mut crowded = skirmish();
    crowded.enemies.extend((100..1100).map(|id| target(id, at(id as f32, 30.0))));
    let churned = requests(&mut crowded, 240, |field, number| {
        field.enemies[2 + number as usize] = target(2000 + number, at(-30.0, number as f32));
    });
    let but_for_places = |mut made: Vec<Vec<Request>>| {
        let is_other = |it: &Request| {
            !matches!(
                it,
                Request::ReadSide(_) | Request::ReadPart { .. } | Request::ReadArea { .. }
            )
        };
        made.iter_mut().for_each(|step| step.retain(is_other));
        made
    };
    assert!(but_for_places(churned) == but_for_places(requests(&mut skirmish(), 240, |_, _| {})));
    assert!(crowded.hits.len() >= 8);
}

#[test]
fn companions_share_a_reading_of_a_large_side_and_still_hit_a_fast_target() {
    let [(few_hits, few_reads), (hits, reads)] = [0, 1000].map(|far| {
        let mut field = skirmish();
        field.enemies.extend((100..100 + far).map(|id| target(id, at(id as f32, 30.0))));
        let made = requests(&mut field, 600, |field, number| {
            field.enemies[1].position = at(9.0 * (number as f32 / 20.0).sin(), 4.0);
        });
        let reads = made.concat().iter().filter(|it| matches!(it, Request::ReadSide(_))).count();
        (field.hits.clone(), reads)
    });
    assert!(hits == few_hits && hits.len() > 20);
    assert!(reads <= 67 && few_reads > 100, "{reads} and {few_reads}");
}

#[test]
fn a_player_hits_one_of_a_large_side_who_has_just_been_teleported_to_it() {
    for delay in 0..12 {
        let mut field = Field::on_floor(60.0, &[]).with_party(8);
        field.enemies.extend((100..1100).map(|id| target(id, at(id as f32, 30.0))));
        field.run(f64::from(delay) / 60.0);
        field.press();
        field.run(0.15);
        field.enemies[0].position = at(0.0, 1.5);
        field.run(0.1);
        assert_eq!(field.hits.len(), 1, "after {delay} frames");
    }
}

#[test]
fn idle_players_and_healths_cost_no_request() {
    let mut field = skirmish();
    for id in 2000..3000 {
        field.world.add_fighter(Handle(id), Fighter::new_player(TargetId(id), tuning()));
        field.world.add_health(Handle(-id), Vitals::new(10));
    }
    assert!(requests(&mut field, 60, |_, _| {}) == requests(&mut skirmish(), 60, |_, _| {}));
}

/// Rays and sweeps for each companion in one second, once the party has formed.
fn physics_queries(rate: f64, count: usize, velocity: Vec3) -> usize {
    let mut field = Field::on_floor(rate, &[]).with_party(count);
    field.leader_velocity = velocity;
    field.run(12.0);
    field.level.casts = 0;
    field.run(1.0);
    field.level.casts.div_ceil(count)
}

#[test]
fn a_companion_casts_one_ray_a_step_on_the_trail_and_20_a_second_at_rest() {
    for rate in RATES {
        for count in [1, 16] {
            let [resting, walking] =
                [0.0, 5.0].map(|speed| physics_queries(rate, count, at(0.0, speed)));
            assert!((1..=20).contains(&resting), "{count} at {rate}: {resting}");
            assert!(walking <= rate as usize + 10, "{count} at {rate}: {walking}");
        }
    }
}
