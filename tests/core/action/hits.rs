use tandem_core::Vec3;
use tandem_core::action::{Event, Handle, Hit, Request, Vitals};
use tandem_core::companion::Order;

use crate::field::{ENEMIES, Field, HERO};
use crate::support::{assert_near, at, tuning, weapon};

const GOBLIN: Handle = Handle(1);

fn with_health(mut field: Field, points: i64) -> Field {
    let mut vitals = Vitals::new(points);
    (vitals.defenses.can_evade, vitals.defenses.takes_criticals) = (false, false);
    field.world.add_health(GOBLIN, vitals);
    field
}

fn hurt(field: &mut Field, damage: i64) {
    let mut hit = Hit::default();
    hit.damage = damage;
    field.run_job(|world| world.hurt(GOBLIN, hit));
}

fn set_points(field: &mut Field, points: i64) {
    field.world.health_mut(GOBLIN).unwrap().edit(|health| health.set_points(points));
}

/// What two enemies get from a sword's swing, whose knockback the game edits at the damaging frame.
fn knockbacks(edit: fn(Vec3) -> Vec3) -> Vec<Vec3> {
    let enemies = [at(0.0, 1.0), at(1.2, 1.6)];
    let mut field = Field { order: Order::Follow, frame: 0.5, ..Field::with_enemies(&enemies) };
    field.fighter(HERO).set_weapon(weapon("sword"), tuning());
    field.press();
    field.step_with(|_, job, request| {
        if request == Request::Striking(HERO) {
            job.hit_mut().knockback = edit(job.hit_mut().knockback);
        }
    });
    field.delivered.iter().map(|hit| (hit.knockback * 1e3).round() / 1e3).collect()
}

#[test]
fn a_push_or_a_pull_turns_towards_each_target_and_any_other_knockback_stays() {
    assert_eq!(knockbacks(|push| push), [at(0.0, 5.0), at(3.0, 4.0)]);
    assert_eq!(knockbacks(|push| -2.0 * push), [at(0.0, -10.0), at(-6.0, -8.0)]);
    assert_eq!(knockbacks(|push| push + Vec3::Y)[1], Vec3::new(3.0, 1.0, 4.0));
    assert_eq!(knockbacks(|_| Vec3::Y * 8.0), [Vec3::Y * 8.0; 2]);
    assert_eq!(knockbacks(|_| Vec3::X), [Vec3::X; 2]);
}

#[test]
fn a_hit_damages_and_staggers_and_the_stagger_wears_off() {
    let mut field = with_health(Field::with_enemies(&[]), 100);
    hurt(&mut field, 30);
    field.run(1.0);
    let due = [
        Event::Damaged { amount: 30, critical: false },
        Event::HealthChanged { points: 70, max: 100 },
        Event::Staggered,
        Event::Recovered,
    ];
    assert_eq!(field.events_of(GOBLIN).collect::<Vec<_>>(), due);
    assert_near(field.times_of(Event::Recovered)[0], 0.3, 1e-6);
}

#[test]
fn a_death_that_was_undone_before_its_report_is_not_reported() {
    let mut field = with_health(Field::with_enemies(&[]), 100);
    set_points(&mut field, 0);
    set_points(&mut field, 10);
    hurt(&mut field, 500);
    hurt(&mut field, 500);
    (0..2).for_each(|_| _ = field.run_job(|world| world.report_health(GOBLIN)));
    assert_eq!(field.count(Event::Died), 1);

    set_points(&mut field, 10);
    hurt(&mut field, 500);
    assert_eq!(field.count(Event::Died), 2);
}

#[test]
fn a_party_that_strikes_in_one_step_kills_once_and_leaves_the_corpse_alone() {
    let mut field = with_health(Field::with_enemies(&[at(0.0, -3.5)]), 1);
    field.add_companion(at(0.0, -5.0));
    field
        .party
        .clone()
        .into_iter()
        .for_each(|it| field.fighter(it).set_weapon(weapon("daggers"), tuning()));
    field.run(5.0);
    assert_eq!((field.hits.len(), field.count(Event::Died), field.target()), (1, 1, None));
}

#[test]
fn a_handler_may_remove_the_attacker_or_the_target_at_any_request() {
    for removes_attacker in [false, true] {
        for moment in 0..30 {
            let mut field = with_health(Field::with_enemies(&[at(0.0, 1.0)]), 100);
            (field.order, field.frame) = (Order::Follow, 0.5);
            field.fighter(HERO).set_weapon(weapon("daggers"), tuning());
            field.press();
            let (mut requests, mut late_hits) = (0, 0);
            field.step_with(|world, _, request| {
                late_hits +=
                    i32::from(requests > moment && matches!(request, Request::Deliver { .. }));
                match (requests == moment, removes_attacker) {
                    (true, true) => drop(world.remove_fighter(HERO)),
                    (true, false) => world.keep_targets(ENEMIES, []),
                    (false, _) => {}
                }
                requests += 1;
            });
            assert_eq!(late_hits, 0, "after request {moment}");
            assert!(requests > moment || field.hits.len() == 2);
        }
    }
}
