use tandem_core::Vec3;
use tandem_core::action::EnemyState::{Attack, Chase, Dead, Idle, Return};
use tandem_core::action::{Event, Handle};
use tandem_core::companion::Order;
use tandem_core::melee::Status;

use super::battle::{Battle, HERO, body, health_of, tactics};
use super::duel::{blow, try_weapon};
use crate::field::RATES;
use crate::support::{assert_near, at, tuning};

fn alone(position: Vec3) -> (Battle, Handle) {
    let mut battle = Battle::new(1);
    let goblin = battle.add_enemy(position);
    (battle, goblin)
}

/// A companion who stands and does nothing.
fn bystander(battle: &mut Battle, position: Vec3) -> Handle {
    let handle = battle.add_companion("", position);
    battle.fighter(handle).agent.is_driven = true;
    handle
}

fn threat(battle: &mut Battle, enemy: Handle, source: Handle) -> f64 {
    battle.enemy(enemy).threats().find(|it| it.0 == body(source)).unwrap().1
}

#[test]
fn it_notices_whom_it_can_see_within_10_metres() {
    for (z, has_wall, notices) in [(9.9, false, true), (10.1, false, false), (5.0, true, false)] {
        let (mut battle, goblin) = alone(at(0.0, z));
        has_wall.then(|| battle.level.add_wall(2.0));
        battle.run(0.3);
        assert_eq!(battle.target(goblin), notices.then_some(HERO));
    }
}

#[test]
fn it_chases_winds_up_and_hits_at_any_frame_rate() {
    for rate in RATES {
        let (mut battle, goblin) = alone(at(0.0, 8.0));
        battle.frame = 1.0 / rate;
        battle.run_until(|it| it.state(goblin) == Attack);
        assert_near(battle.run_until(|it| it.hits_by(goblin) == 1), 0.7, 0.06);
        assert_eq!(battle.points(HERO), 970);
    }
}

#[test]
fn a_step_aside_after_the_wind_up_avoids_the_swing() {
    let (mut battle, goblin) = alone(at(0.0, 5.0));
    battle.run_until(|it| it.view(goblin).combo.fraction() > 0.0);
    battle.run_with(0.4, |it| it.put(HERO, it.position(HERO) + Vec3::X * 0.2));
    assert!(battle.events_of(goblin).any(|event| event == Event::Whiffed));
}

#[test]
fn a_hit_from_afar_wakes_it_and_it_alerts_those_within_6_metres_only() {
    let (mut battle, first) = alone(at(0.0, 20.0));
    let others = [25.5, 31.0].map(|z| battle.add_enemy(at(0.0, z)));
    battle.run(0.5);
    battle.hurt(first, 5, Some(HERO));
    battle.run(0.5);
    assert_eq!([first, others[0], others[1]].map(|it| battle.state(it)), [Chase, Chase, Idle]);
}

#[test]
fn it_changes_target_only_for_a_tenth_more_threat_and_threat_halves_in_10_seconds() {
    let (mut battle, goblin) = alone(at(0.0, 3.0));
    let kai = bystander(&mut battle, at(0.0, 6.5));
    battle.fighter(goblin).agent.is_driven = true;
    for (source, damage, target) in [(HERO, 100, HERO), (kai, 105, HERO), (kai, 10, kai)] {
        battle.hurt(goblin, damage, Some(source));
        battle.run(0.3);
        assert_eq!(battle.target(goblin), Some(target));
    }
    let before = threat(&mut battle, goblin, kai);
    battle.run(10.0);
    assert_near(threat(&mut battle, goblin, kai), before / 2.0, 1e-6);
    battle.enemy(goblin).taunt(body(HERO), 2.0);
    battle.run(0.1);
    assert_near(battle.run_until(|it| it.target(goblin) == Some(kai)), 2.0, 0.25);
    battle.hurt(kai, 1000, None);
    battle.run(0.3);
    assert_eq!(battle.target(goblin), Some(HERO));
}

#[test]
fn healing_makes_half_its_amount_in_threat() {
    let (mut battle, goblin) = alone(at(0.0, 5.0));
    let healer = battle.add_companion("healer", at(0.0, -8.0));
    battle.fighter(healer).brain_mut().unwrap().settings.order = Order::Follow;
    battle.fighter(goblin).agent.is_driven = true;
    battle.hurt(HERO, 500, None);
    battle.run_until(|it| it.points(HERO) > 500);
    assert_eq!(threat(&mut battle, goblin, healer), (battle.points(HERO) - 500) as f64 / 2.0);
}

#[test]
fn regeneration_on_a_player_makes_threat_for_whoever_gave_it() {
    let (mut battle, goblin) = alone(at(0.0, 5.0));
    let healer = bystander(&mut battle, at(0.0, -8.0));
    battle.fighter(goblin).agent.is_driven = true;
    battle.hurt(HERO, 500, None);
    battle.run_until(|it| it.target(goblin) == Some(HERO));
    let mut hit = blow(0);
    (hit.healing, hit.attacker) = (Some(0), Some(body(healer)));
    hit.status = Status::from_ron(r#"(id: "a", duration: 2.0, healing_per_second: 40)"#).ok();
    battle.hit(HERO, hit);
    battle.run_until(|it| it.points(HERO) > 500);
    assert_near(threat(&mut battle, goblin, healer), (battle.points(HERO) - 500) as f64 / 2.0, 0.1);
}

#[test]
fn it_goes_home_and_heals_when_led_too_far_left_alone_or_cut_off() {
    let ends: [fn(&mut Battle); 3] = [
        |battle| battle.put(HERO, at(0.0, -60.0)),
        |battle| battle.hurt(HERO, 1000, None),
        |battle| _ = battle.level.add_wall(3.0),
    ];
    for end in ends {
        let (mut battle, goblin) = alone(at(0.0, 9.0));
        battle.run(0.6);
        battle.hurt(goblin, 400, Some(HERO));
        end(&mut battle);
        battle.run_until(|it| it.state(goblin) == Return);
        assert!(battle.position(goblin).distance(at(0.0, 9.0)) < 25.2);
        battle.hurt(goblin, 1, Some(HERO));
        battle.run_until(|it| it.state(goblin) != Return);
        battle.run(1.0);
        assert!(
            battle.state(goblin) == Idle && battle.position(goblin).distance(at(0.0, 9.0)) < 0.21
        );
        let whole = Event::HealthChanged { points: 1000, max: 1000 };
        assert_eq!(battle.events_of(health_of(goblin)).last(), Some(whole));
    }
}

#[test]
fn shut_out_of_its_post_it_teleports_there() {
    let (mut battle, goblin) = alone(at(0.0, 9.0));
    battle.run_until(|it| it.state(goblin) == Attack);
    battle.level.add_wall(6.0);
    battle.hurt(HERO, 1000, None);
    battle.run_until(|it| it.state(goblin) == Idle);
    assert_eq!(battle.position(goblin), at(0.0, 9.0));
}

#[test]
fn at_most_three_swing_at_once_all_get_a_turn_and_none_overlap() {
    for (rate, seed) in RATES.into_iter().flat_map(|rate| (0..5).map(move |seed| (rate, seed))) {
        let mut battle = Battle { frame: 1.0 / rate, ..Battle::new(seed) };
        let pack = Vec::from_iter(
            (0..9_u8).map(|it| battle.add_enemy(at(f32::from(it % 3), 6.0 + f32::from(it / 3)))),
        );
        battle.vitals(HERO).set_invulnerable(true);
        battle.run_with(30.0, |it| {
            assert!(pack.iter().filter(|&&enemy| it.view(enemy).swing().is_some()).count() <= 3);
            assert!(it.closest(&pack) > 0.62, "{} at {rate} Hz", it.closest(&pack));
            assert!(pack.iter().all(|&enemy| it.gap(enemy, HERO) > 0.7));
        });
        let fewest = pack.iter().map(|&enemy| battle.started(enemy).len()).min();
        assert!(fewest >= Some(3), "{fewest:?} at {rate} Hz");
    }
}

#[test]
fn a_pile_on_one_spot_comes_apart() {
    let mut battle = Battle::new(1);
    let pack = Vec::from_iter((0..12).map(|_| battle.add_enemy(at(0.0, 30.0))));
    battle.run(3.0);
    assert!(battle.closest(&pack) > 0.75, "{}", battle.closest(&pack));
}

#[test]
fn it_follows_a_path_round_a_wall() {
    let (mut battle, goblin) = alone(at(0.0, 8.0));
    battle.level.add(Vec3::new(0.0, 3.0, 4.0), [10.0, 3.0, 0.5]);
    battle.level.set_way(vec![at(0.0, 8.0), at(5.7, 5.0), at(5.7, 3.0), at(0.0, 0.0)]);
    battle.enemy(goblin).add_threat(body(HERO), 1.0);
    assert!(battle.run_until(|it| it.hits_by(goblin) > 0) < 5.0);
    assert!(battle.level.path_queries < 12);
}

#[test]
fn a_boss_picks_moves_by_range_cooldown_weight_and_health() {
    let moves = r#"
        (id: "jab", weight: 3.0), (id: "hook"), (id: "never", weight: 0.0),
        (id: "rock", projectile_speed: 20.0, min_range: 6.0, cooldown: 1000.0),
        (id: "rage", max_health_ratio: 0.5, weight: 1000.0),
    "#;
    let (mut battle, boss) = alone(at(0.0, 9.0));
    battle.fighter(boss).set_weapon(try_weapon(moves).unwrap(), tuning());
    battle.vitals(HERO).set_invulnerable(true);
    battle.frame = 0.05;
    battle.run(600.0);
    let count =
        |battle: &Battle, step| battle.started(boss).iter().filter(|&&it| it == step).count();
    assert_eq!(
        (battle.started(boss)[0], [3, 4, 5].map(|step| count(&battle, step))),
        (4, [0, 1, 0])
    );
    assert_near(count(&battle, 1) as f64 / count(&battle, 2) as f64, 3.0, 0.7);
    battle.hurt(boss, 500, None);
    battle.run(10.0);
    assert!(count(&battle, 5) >= 4);
}

#[test]
fn it_wanders_within_its_radius_and_its_post_goes_where_the_game_puts_it() {
    let (mut battle, goblin) = alone(at(0.0, 40.0));
    battle.set_tactics(goblin, tactics("fighter", &[("wander_radius", 3.0)]));
    for post in [at(0.0, 40.0), at(50.0, 0.0)] {
        battle.put(goblin, post);
        let mut furthest = 0.0_f32;
        battle.run_with(40.0, |it| furthest = furthest.max(it.position(goblin).distance(post)));
        assert!((1.5..=3.0).contains(&furthest), "{furthest}");
    }
}

#[test]
fn it_dies_in_the_middle_of_a_move_and_lives_again_if_its_health_is_set() {
    let (mut battle, goblin) = alone(at(0.0, 3.0));
    battle.run_until(|it| it.state(goblin) == Attack);
    battle.hurt(goblin, 1000, Some(HERO));
    battle.run(3.0);
    assert_eq!(
        (battle.state(goblin), battle.target(goblin), battle.hits_by(goblin)),
        (Dead, None, 0)
    );
    battle.vitals(goblin).edit(|health| health.set_points(5));
    battle.run_until(|it| it.hits_by(goblin) > 0);
}

#[test]
fn a_parry_interrupts_it() {
    let (mut battle, goblin) = alone(at(0.0, 3.0));
    battle.run_until(|it| it.view(goblin).combo.fraction() > 0.3);
    battle.vitals(HERO).set_guarding(true);
    battle.run(0.2);
    assert_eq!((battle.view(goblin).swing(), battle.points(HERO)), (None, 1000));
    assert!(battle.events_of(goblin).any(|event| event == Event::Flinched));
}

#[test]
fn it_attacks_however_large_it_is_and_however_short_its_moves_are() {
    let weapons = ["", "(id: \"a\", reach: 0.5)", "(id: \"a\", shape: circle, radius: 1)"];
    for (radius, moves) in [0.4, 2.0, 6.0].into_iter().flat_map(|it| weapons.map(|own| (it, own))) {
        let (mut battle, giant) = alone(at(0.0, 9.0));
        battle.fighter(giant).agent.radius = radius;
        battle.fighter(giant).set_weapon(try_weapon(moves).unwrap(), tuning());
        battle.run(8.0);
        assert!(battle.hits_by(giant) >= 2, "{moves} at {radius}");
        assert!(battle.gap(giant, HERO) >= radius + 0.4);
    }
}

#[test]
fn its_circle_falls_where_its_target_stood_as_the_swing_began() {
    for (speed, hits) in [(0.0, 1), (4.0, 0)] {
        let (mut battle, mage) = alone(at(0.0, 6.0));
        let meteor = "(id: \"m\", shape: circle_at_target, reach: 12, radius: 1.5, duration: 1, hit_times: [0.9])";
        battle.fighter(mage).set_weapon(try_weapon(meteor).unwrap(), tuning());
        battle.run_until(|it| it.state(mage) == Attack);
        battle.run_with(0.4, |it| it.put(HERO, it.position(HERO) + Vec3::X * 0.1));
        battle.run_with(1.2, |it| it.put(HERO, it.position(HERO) + Vec3::X * speed / 60.0));
        assert_eq!(battle.hits_by(mage), hits);
    }
}

#[test]
fn those_who_are_paused_give_up_their_turns() {
    let mut battle = Battle::new(1);
    let paused = [-2.0, 0.0, 2.0].map(|x| battle.add_enemy(at(x, 3.0)));
    battle.run_until(|it| paused.iter().all(|&enemy| it.state(enemy) == Attack));
    let fourth = battle.add_enemy(at(0.0, -4.0));
    for _ in 0..180 {
        drop(battle.run_job(|world| world.step(1.0 / 60.0, |it| !paused.contains(&it))));
    }
    assert!(battle.hits_by(fourth) > 0);
}

#[test]
fn one_who_was_dropped_in_goes_home_to_the_floor() {
    let (mut battle, goblin) = alone(at(0.0, 5.0).with_y(5.0));
    battle.run_until(|it| it.hits_by(goblin) > 0);
    battle.hurt(HERO, 1000, None);
    assert!(battle.run_until(|it| it.state(goblin) == Idle) < 4.0);
    assert!(battle.position(goblin).abs_diff_eq(at(0.0, 5.0), 0.25));
}

#[test]
fn it_steps_in_where_it_is_too_near_for_one_move_and_too_far_for_the_other() {
    let (mut battle, goblin) = alone(at(0.0, 4.0));
    let moves = r#"(id: "jab"), (id: "rock", projectile_speed: 20.0, min_range: 6.0)"#;
    battle.fighter(goblin).set_weapon(try_weapon(moves).unwrap(), tuning());
    assert!(battle.run_until(|it| it.hits_by(goblin) > 0) < 2.0);
    assert_eq!(battle.started(goblin), [1]);
}

#[test]
fn it_waits_four_seconds_for_a_target_whose_hurtbox_is_off() {
    for (seconds, state, points) in [(0.5, Chase, 600), (3.5, Chase, 600), (4.6, Idle, 1000)] {
        let (mut battle, goblin) = alone(at(0.0, 9.0));
        battle.hurt(goblin, 400, Some(HERO));
        battle.run(0.1);
        battle.disabled = Some(HERO);
        battle.run(seconds);
        assert_eq!((battle.state(goblin), battle.points(goblin)), (state, points));
        battle.disabled = None;
        assert!(battle.run_until(|it| it.hits_by(goblin) > 0) < 4.0);
    }
}

#[test]
fn one_whose_hurtbox_was_off_keeps_its_threat() {
    let (mut battle, goblin) = alone(at(0.0, 9.0));
    let kai = bystander(&mut battle, at(3.0, 3.0));
    battle.hurt(goblin, 400, Some(HERO));
    for (disabled, target) in [(None, HERO), (Some(HERO), kai), (None, HERO)] {
        battle.disabled = disabled;
        battle.run(0.3);
        assert_eq!(battle.target(goblin), Some(target));
    }
}

#[test]
fn its_post_sails_with_the_deck_through_a_long_fight() {
    for rate in RATES {
        let (mut battle, goblin) = alone(at(0.0, 4.0).with_y(1.0));
        battle.frame = 1.0 / rate;
        battle.level.add(Vec3::Y, [12.0, 0.5, 12.0]);
        battle.put(HERO, Vec3::Y);
        battle.run(0.05);
        battle.run_with(15.0, |it| {
            let deck = &mut it.level.solids[1].top;
            deck.x += 3.0 / rate as f32;
            let deck = *deck;
            it.put(HERO, deck);
            assert_ne!(it.state(goblin), Return);
        });
        let post = battle.enemy(goblin).post().unwrap() - battle.level.solids[1].top;
        assert!(post.abs_diff_eq(at(0.0, 4.0), 0.2) && battle.hits_by(goblin) > 3, "{post}");
    }
}

#[test]
fn one_that_the_game_takes_over_on_its_way_home_heeds_threat_again() {
    let (mut battle, goblin) = alone(at(0.0, 9.0));
    battle.hurt(goblin, 400, Some(HERO));
    battle.put(HERO, at(0.0, -60.0));
    battle.run_until(|it| it.state(goblin) == Return);
    battle.fighter(goblin).agent.is_driven = true;
    battle.put(HERO, battle.position(goblin) + at(0.0, 5.0));
    battle.run(0.5);
    assert_eq!((battle.target(goblin), battle.points(goblin)), (Some(HERO), 600));
}

#[test]
fn a_post_that_is_set_before_its_first_step_keeps_its_facing() {
    let (mut battle, goblin) = alone(at(0.0, 40.0));
    battle.fighter(goblin).pose.as_mut().unwrap().yaw = 2.0;
    battle.enemy(goblin).set_post(at(2.0, 40.0));
    battle.run(8.0);
    assert_near(battle.view(goblin).pose.unwrap().yaw, 2.0, 0.05);
}
