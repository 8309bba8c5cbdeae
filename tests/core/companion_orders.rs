use tandem_core::TargetId;
use tandem_core::action::Event;
use tandem_core::companion::State::{Attack, Engage, Follow, Regroup};
use tandem_core::companion::{Order, Reason};

use crate::field::{FIRST, Field};
use crate::support::{assert_near, at, tuning};

#[test]
fn told_to_follow_it_breaks_off_and_starts_no_fight() {
    let mut field = Field::with_enemies(&[at(0.0, 8.0)]);
    field.reach(Attack);
    field.order = Order::Follow;
    field.run(5.0);
    assert_eq!((field.states(), field.hits), (vec![Engage, Attack, Regroup, Follow], vec![]));
}

#[test]
fn on_hold_it_stays_however_far_the_leader_goes_and_returns_when_released() {
    let mut field = Field { order: Order::Hold, ..Field::with_enemies(&[at(0.0, 4.0)]) };
    field.leader_velocity = at(6.0, 0.0);
    field.run(8.0);
    assert_eq!((field.own().position, field.states()), (at(0.0, -2.0), vec![]));
    (field.order, field.leader_velocity) = (Order::Fight, at(0.0, 0.0));
    field.run(1.0);
    assert!(field.gap() <= 3.001);
}

#[test]
fn on_hold_it_fights_what_is_within_reach_without_a_step() {
    let mut field = Field { order: Order::Hold, ..Field::with_enemies(&[at(1.0, -2.0)]) };
    field.leader.position = at(0.0, 100.0);
    field.run(3.0);
    assert_eq!((field.own().position, field.hits.len()), (at(0.0, -2.0), 2));
}

#[test]
fn an_ordered_target_comes_before_the_nearest_and_the_leaders() {
    let enemies = [at(0.0, -4.0), at(0.0, 5.0), at(9.0, 0.0)];
    let mut field = Field { assist: Some(2), ..Field::with_enemies(&enemies) };
    field.reach(Engage);
    assert_eq!(field.companion().reason(), Some(Reason::Assist));
    assert!(field.order_attack(3));
    field.step();
    assert_eq!((field.target(), field.companion().reason()), (Some(3), Some(Reason::Ordered)));
}

#[test]
fn after_an_ordered_kill_the_standing_order_holds_again() {
    let mut field = Field::with_enemies(&[at(0.0, -4.0), at(9.0, 0.0)]);
    field.order = Order::Follow;
    assert!(field.order_attack(2));
    field.run_until(|field| !field.hits.is_empty());
    field.enemies.pop();
    field.run(6.0);
    assert_eq!((field.hits.len(), field.hits[0].1, field.state()), (1, 2, Follow));
}

#[test]
fn an_order_does_not_send_it_past_the_leash() {
    let mut field = Field::with_enemies(&[at(0.0, 12.5)]);
    field.brain(FIRST).machine.order_attack(TargetId(1), tuning());
    field.run(1.0);
    assert_eq!((field.states(), field.companion().ordered()), (vec![], None));
}

#[test]
fn a_target_that_it_gave_up_on_is_passed_over_for_the_set_time() {
    let walled_off = || {
        Field { assist: Some(1), ..Field::with_enemies(&[at(0.0, 5.0), at(0.0, -9.0)]) }
            .with_wall(0.5)
    };
    let mut stubborn = walled_off();
    stubborn.run(25.0);
    assert_eq!(stubborn.hits, []);

    let mut field = walled_off();
    field.brain(FIRST).settings.pass_over_time = 6.0;
    field.run_until(|field| !field.hits.is_empty());
    assert_eq!(field.hits[0].1, 2);
    let gave_up = field.times_of(Event::GaveUp(TargetId(1)))[0];
    field.run_until(|field| field.target() == Some(1));
    assert_near(field.time - gave_up, 6.4, 0.4);
}
