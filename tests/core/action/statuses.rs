use tandem_core::action::{Event, Handle};
use tandem_core::melee::Status;

use super::duel::{LIFE, blow};
use crate::field::{Field, RATES};
use crate::support::{assert_near, at};

const GOBLIN: Handle = Handle(1);

fn field() -> Field {
    Field::duel(r#"(id: "a")"#, &[at(0.0, 1.5)])
}

fn apply(field: &mut Field, health: Handle, fields: &str) {
    let mut hit = blow(0);
    hit.healing = Some(0);
    hit.status = Some(Status::from_ron(&format!("(id: \"status\", {fields})")).unwrap());
    field.hurt(health, hit);
}

#[test]
fn poison_deals_the_same_total_at_any_frame_rate_and_staggers_nobody() {
    for rate in RATES.into_iter().chain([0.25]) {
        let mut field = Field { frame: 1.0 / rate, ..field() };
        apply(&mut field, GOBLIN, "duration: 3.5, damage_per_second: 10");
        field.run(8.0);
        assert_eq!(field.losses(), [35], "at {rate} Hz");
        assert_eq!([Event::StatusEnded, Event::Staggered].map(|it| field.count(it)), [1, 0]);
    }
}

#[test]
fn applied_again_it_refreshes_and_does_not_stack() {
    let mut field = field();
    for _ in 0..8 {
        apply(&mut field, GOBLIN, "duration: 1.25, damage_per_second: 10");
        field.run(0.25);
    }
    field.run(5.0);
    assert_eq!(field.losses(), [30]);
    assert_near(field.times_of(Event::StatusEnded)[0], 3.0, 0.001);
}

#[test]
fn poison_can_kill_once_and_death_ends_it() {
    let mut field = field();
    apply(&mut field, GOBLIN, "duration: 9.0, damage_per_second: 600");
    field.run(3.0);
    assert_eq!([Event::Died, Event::StatusEnded].map(|it| field.count(it)), [1, 1]);
    apply(&mut field, GOBLIN, "healing_per_second: 5");
    assert_eq!(field.vitals(GOBLIN).statuses().count(), 0);
}

#[test]
fn regeneration_heals() {
    let mut field = field();
    field.hurt(GOBLIN, blow(100));
    apply(&mut field, GOBLIN, "duration: 2.0, healing_per_second: 15");
    field.run(3.0);
    assert_eq!(field.losses(), [70]);
}

#[test]
fn multipliers_scale_a_fighters_speed_and_attack_and_a_healths_defense() {
    let mut field = field();
    field.vitals(GOBLIN).defenses.defense = 80;
    apply(&mut field, LIFE, "speed_mult: 0.5, attack_mult: 2.0");
    apply(&mut field, GOBLIN, "defense_mult: 0.0");
    field.press();
    assert_near(field.run_until(|field| field.move_id().is_none()), 1.0, 0.001);
    assert_eq!(field.losses(), [200]);
}

#[test]
fn a_stun_interrupts_a_move_and_refuses_presses_until_it_ends() {
    let mut field = field();
    field.press();
    apply(&mut field, LIFE, "duration: 1.0, stuns: true");
    field.run(0.5);
    assert!(field.move_id().is_none() && !field.perform("a") && field.hits.is_empty());
    field.run(0.5);
    assert!(field.perform("a"));
}

#[test]
fn a_move_leaves_its_status_unless_it_is_blocked() {
    for is_guarding in [false, true] {
        let mut field = Field::duel(r#"(id: "a", status: (id: "burn"))"#, &[at(0.0, 1.5)]);
        field.vitals(GOBLIN).set_guarding(is_guarding);
        field.press();
        field.run(1.0);
        assert_eq!(field.vitals(GOBLIN).statuses().count(), usize::from(!is_guarding));
    }
}
