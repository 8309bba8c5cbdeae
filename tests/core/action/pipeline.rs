use tandem_core::action::HitOutcome::{
    Blocked, Cancelled, Damaged, Dodged, Evaded, Healed, Killed, Parried,
};
use tandem_core::action::{Event, Handle, Hit, Request};
use tandem_core::{Pose, Vec3};

use super::duel::{LIFE, blow};
use crate::field::{Field, HERO};
use crate::support::at;

const GOBLIN: Handle = Handle(1);

fn field() -> Field {
    Field::duel(r#"(id: "a", element: "fire")"#, &[at(0.0, 1.5)])
}

/// Its guard has been up too long to parry.
fn guarding() -> Field {
    let mut field = field();
    field.vitals(GOBLIN).set_guarding(true);
    field.vitals(GOBLIN).pose = Some(Pose::default());
    field.run(0.2);
    field
}

fn from_bearing(degrees: f32) -> Hit {
    let mut hit = blow(100);
    hit.direction = -Vec3::Z.rotate_y(degrees.to_radians());
    hit
}

#[test]
fn the_attacker_learns_each_outcome_with_its_amount() {
    let set_ups: [(fn(&mut Field), _); 7] = [
        (|_| {}, (Damaged, 100)),
        (|field| _ = field.hurt(GOBLIN, blow(950)), (Killed, 100)),
        (|field| field.vitals(GOBLIN).set_invulnerable(true), (Dodged, 0)),
        (|field| field.vitals(GOBLIN).set_guarding(true), (Blocked, 20)),
        (|field| field.vitals(GOBLIN).resistances.push(("fire".into(), 2.5)), (Damaged, 250)),
        (|field| field.vitals(GOBLIN).resistances.push(("fire".into(), 0.0)), (Blocked, 0)),
        (|field| field.vitals(GOBLIN).resistances.push(("ice".into(), 0.0)), (Damaged, 100)),
    ];
    for (set_up, (outcome, amount)) in set_ups {
        let mut field = field();
        set_up(&mut field);
        field.press();
        field.run(1.0);
        assert_eq!(field.outcomes(), [(1, outcome, amount)]);
        assert_eq!(field.count(Event::Staggered) > 0, [Damaged, Killed].contains(&outcome));
    }
}

#[test]
fn a_cancelled_hit_costs_nothing() {
    for is_at_target in [false, true] {
        let mut field = Field { frame: 1.0, ..field() };
        field.press();
        field.step_with(|_, job, request| match (request, is_at_target) {
            (Request::Striking(_), false) | (Request::Deliver { .. }, true) => {
                job.hit_mut().outcome = Some(Cancelled);
            }
            _ => {}
        });
        assert_eq!((field.events_of(GOBLIN).count(), field.losses()), (0, vec![0]));
        assert_eq!(field.outcomes(), Vec::from_iter(is_at_target.then_some((1, Cancelled, 0))));
    }
}

#[test]
fn a_guard_covers_120_degrees_in_front() {
    for (degrees, due) in [(0.0, 20), (59.0, 20), (-59.0, 20), (61.0, 100), (180.0, 100)] {
        assert_eq!(guarding().hurt(GOBLIN, from_bearing(degrees)).1, due, "{degrees}");
    }
}

#[test]
fn a_guard_that_was_just_raised_parries_and_staggers_the_attacker() {
    for (lead, outcome) in [(0.1, Parried), (0.15, Parried), (0.19, Blocked)] {
        let mut field = field();
        field.press();
        field.run(0.2 - lead);
        field.vitals(GOBLIN).set_guarding(true);
        field.run_with(0.5, |field| field.vitals(GOBLIN).set_guarding(true));
        assert_eq!(field.outcomes()[0].1, outcome, "{lead}");
        assert_eq!(field.events_of(LIFE).next() == Some(Event::Staggered), outcome == Parried);
    }
}

#[test]
fn the_steps_come_in_order() {
    let mut field = guarding();
    let mut hit = from_bearing(0.0);
    (hit.damage, hit.element.name) = (1000, "fire".into());
    field.vitals(GOBLIN).resistances.push(("fire".into(), 0.5));
    field.vitals(GOBLIN).defenses.defense = 40;
    let guarded = field.hurt(GOBLIN, hit.clone());
    assert_eq!(guarded, (Blocked, field.hurt(GOBLIN, from_bearing(180.0)).1));
    assert!(guarded.1 < 100);
    (field.vitals(GOBLIN).defenses.can_evade, field.vitals(GOBLIN).defenses.evasion) = (true, 500);
    assert!((0..20).any(|_| field.hurt(GOBLIN, blow(1)).0 == Evaded));
    field.vitals(GOBLIN).set_invulnerable(true);
    assert!((0..20).all(|_| field.hurt(GOBLIN, hit.clone()) == (Dodged, 0)));
}

#[test]
fn poise_staggers_only_when_it_is_empty_and_refills_after_three_seconds() {
    for (pause, staggers) in [(2.9, 1), (3.0, 0)] {
        let mut field = field();
        field.vitals(GOBLIN).max_poise = 50.0;
        field.hurt(GOBLIN, blow(30));
        assert_eq!((field.vitals(GOBLIN).poise(), field.count(Event::Staggered)), (20.0, 0));
        field.run(pause);
        field.hurt(GOBLIN, blow(30));
        assert_eq!(field.count(Event::Staggered), staggers);
    }
}

#[test]
fn a_heal_goes_through_invulnerability_and_stops_at_the_maximum_and_at_death() {
    let mut field = field();
    let mut heal = Hit::default();
    heal.healing = Some(i64::MAX);
    field.hurt(GOBLIN, blow(30));
    field.vitals(GOBLIN).set_invulnerable(true);
    assert_eq!(field.hurt(GOBLIN, heal.clone()), (Healed, 30));
    field.hurt(LIFE, blow(1000));
    assert_eq!((field.hurt(LIFE, heal), field.lost(LIFE)), ((Healed, 0), 1000));
}

#[test]
fn a_weak_spot_multiplies_the_damage() {
    let mut field = Field { frame: 1.0, ..field() };
    field.press();
    field.step_with(|world, _, request| {
        if let Request::ReadTarget(side, id) = request {
            let mut state = *world.target(side, id).unwrap();
            state.damage_mult = 1.5;
            world.set_target(side, state);
        }
    });
    assert_eq!(field.losses(), [150]);
    assert!(field.events_of(HERO).any(|it| matches!(it, Event::HitLanded { damage: 150, .. })));
}
