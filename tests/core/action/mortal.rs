use tandem_core::Vec3;
use tandem_core::action::{EnemyState, Event, Handle};
use tandem_core::companion::{Order, State};
use tandem_core::melee::Status;

use super::battle::{Battle, HERO, body, health_of};
use super::duel::blow;
use crate::support::{assert_near, at, tuning};

/// A companion, and an enemy that only stands there.
fn sparring(preset: &str) -> (Battle, Handle, Handle) {
    let mut battle = Battle::new(1);
    let (kai, dummy) = (battle.add_companion(preset, at(0.0, 3.0)), battle.add_enemy(at(0.0, 6.0)));
    battle.fighter(dummy).agent.is_driven = true;
    battle.vitals(dummy).max_poise = 1e6;
    (battle, kai, dummy)
}

fn push(damage: i64, knockback: Vec3) -> tandem_core::action::Hit {
    let mut hit = blow(damage);
    hit.knockback = knockback;
    hit
}

#[test]
fn a_stagger_interrupts_its_swing_and_knocks_it_back() {
    for preset in ["", "fighter"] {
        let (mut battle, kai, _) = sparring(preset);
        battle.run_until(|it| it.view(kai).swing().is_some());
        let from = battle.position(kai);
        battle.hit(kai, push(10, Vec3::X * 6.0));
        assert_eq!(battle.view(kai).swing(), None);
        battle.run(0.28);
        assert_near(battle.position(kai).x - from.x, 0.81, 0.03);
        assert_eq!((battle.hits_by(kai), battle.events_of(kai).last()), (0, Some(Event::Flinched)));
        battle.run_until(|it| it.hits_by(kai) > 0);
    }
}

#[test]
fn walls_and_ledges_stop_a_knockback() {
    for is_ledge in [false, true] {
        let mut battle = Battle::new(1);
        let kai = battle.add_companion("", at(0.0, 2.0));
        battle.fighter(kai).brain_mut().unwrap().settings.order = Order::Hold;
        if is_ledge {
            battle.level.solids[0].top.z = 3.0 - 200.0;
        } else {
            battle.level.add_wall(3.3);
        }
        battle.run(0.1);
        battle.hit(kai, push(1, Vec3::Z * 40.0));
        battle.run(1.0);
        assert!(battle.position(kai).abs_diff_eq(at(0.0, 2.9), 0.15), "{}", battle.position(kai));
    }
}

#[test]
fn a_stun_holds_it_and_a_slow_halves_its_pace() {
    for (fields, pace) in
        [("stuns: true", 0.0), ("speed_mult: 0.5", 3.5), ("attack_mult: 1.0", 7.0)]
    {
        let (mut battle, kai, dummy) = sparring("fighter");
        battle.put(dummy, at(0.0, 11.0));
        battle.run(0.3);
        let mut hit = blow(0);
        (hit.healing, hit.status) =
            (Some(0), Status::from_ron(&format!("(id: \"s\", {fields})")).ok());
        battle.hit(kai, hit);
        let from = battle.position(kai);
        battle.run(0.2);
        assert_near(battle.position(kai).distance(from) / 0.2, pace, 0.05);
    }
}

#[test]
fn down_it_stays_put_takes_no_orders_and_is_no_target() {
    let (mut battle, kai, dummy) = sparring("fighter");
    battle.run_until(|it| it.hits_by(kai) == 1 && it.target(dummy) == Some(kai));
    battle.hit(kai, push(1000, Vec3::X * 9.0));
    let spot = battle.position(kai);
    assert!(battle.run_job(|world| world.order_attack(kai, vec![body(dummy)])).bodies().is_empty());
    assert!(!battle.run_job(|world| world.perform(kai, "atk1", Vec3::ZERO)).is_accepted());
    battle.run(30.0);
    assert_eq!((battle.position(kai), battle.hits_by(kai), battle.target(kai)), (spot, 1, None));
    assert_eq!(battle.events_of(kai).last(), Some(Event::Downed { from: State::Attack }));
    assert_eq!(battle.target(dummy), Some(HERO));
}

#[test]
fn it_gets_up_by_a_call_by_its_health_or_in_time() {
    type Way = fn(&mut Battle, Handle);
    let ways: [(Way, f64, i64); 3] = [
        (|battle, kai| assert!(battle.world.revive(kai, 0.25, tuning())), 0.0, 250),
        (|battle, kai| _ = battle.vitals(kai).edit(|it| it.set_points(7)), 0.0, 7),
        (|battle, kai| battle.fighter(kai).agent.recover_time = 10.0, 9.0, 500),
    ];
    for (raise, seconds, points) in ways {
        let (mut battle, kai, _) = sparring("");
        assert!(!battle.world.revive(kai, 1.0, tuning()));
        battle.hurt(kai, 1000, None);
        battle.run(1.0);
        raise(&mut battle, kai);
        assert_near(
            battle.run_until(|it| it.events_of(kai).any(|it| it == Event::Revived)),
            seconds,
            0.02,
        );
        battle.run_until(|it| it.hits_by(kai) > 0);
        let is_reported = battle.events_of(health_of(kai)).last()
            == Some(Event::HealthChanged { points, max: 1000 });
        assert!(battle.points(kai) == points && (is_reported || points == 7));
    }
}

#[test]
fn one_who_is_left_far_behind_comes_along_still_down() {
    let (mut battle, kai, _) = sparring("");
    battle.hurt(kai, 1000, None);
    battle.run_with(5.0, |it| it.put(HERO, at(it.time as f32 * 5.0, 0.0)));
    assert!(battle.gap(kai, HERO) < 10.0 && battle.view(kai).agent.is_down());
    assert_eq!(battle.events_of(kai).filter(|&it| it == Event::Teleported).count(), 1);
}

#[test]
fn it_keeps_clear_of_its_leader_in_a_fight() {
    for preset in ["", "fighter"] {
        let (mut battle, kai, _) = sparring(preset);
        battle.run(2.0);
        let spot = battle.position(kai);
        battle.run_with(3.0, |it| {
            it.put(HERO, it.position(HERO).move_towards(spot, 0.05));
            assert!(it.gap(kai, HERO) > 0.7, "{}", it.gap(kai, HERO));
        });
    }
}

#[test]
fn the_fallen_stay_down_when_their_health_is_taken_away() {
    let (mut battle, kai, dummy) = sparring("fighter");
    for handle in [kai, dummy] {
        battle.hurt(handle, 1000, None);
        battle.world.remove_health(health_of(handle));
    }
    battle.run(2.0);
    assert!([kai, dummy].iter().all(|&it| battle.view(it).agent.is_down()));
    assert!(!battle.run_job(|world| world.perform(kai, "atk1", Vec3::ZERO)).is_accepted());
    assert!(battle.world.revive(kai, 1.0, tuning()));
    battle.run(0.1);
    assert!(battle.events_of(kai).any(|it| it == Event::Revived));
}

#[test]
fn a_fall_is_reported_by_the_job_that_caused_it_so_that_no_save_comes_between() {
    let (mut battle, kai, dummy) = sparring("archer");
    battle.vitals(dummy).edit(|it| it.set_points(1));
    battle.run_until(|it| it.points(dummy) == 0);
    let death = battle.events_of(dummy).last();
    assert!(matches!(death, Some(Event::EnemyStateChanged { to: EnemyState::Dead, .. })));
    battle.hurt(kai, 1000, None);
    assert!(matches!(battle.events_of(kai).last(), Some(Event::Downed { .. })));
}

#[test]
fn a_slowed_follower_falls_behind_and_does_not_leap_when_that_ends() {
    let mut battle = Battle::new(1);
    let (kai, mut hit) = (battle.add_companion("", at(0.0, -2.0)), blow(0));
    let lead = |battle: &mut Battle, seconds| {
        let (mut fastest, mut last) = (0.0_f32, battle.position(kai));
        battle.run_with(seconds, |it| {
            it.put(HERO, it.position(HERO) + Vec3::Z * 0.1);
            fastest =
                fastest.max(std::mem::replace(&mut last, it.position(kai)).distance(last) * 60.0);
        });
        fastest
    };
    lead(&mut battle, 2.0);
    (hit.healing, hit.status) =
        (Some(0), Status::from_ron("(id: \"s\", speed_mult: 0.25, duration: 1.5)").ok());
    battle.hit(kai, hit);
    assert!((1.5..2.6).contains(&lead(&mut battle, 1.4)) && battle.gap(kai, HERO) > 6.0);
    let fastest = lead(&mut battle, 4.0);
    assert!(fastest < 15.0 && battle.gap(kai, HERO) < 4.0, "{fastest}");
}
