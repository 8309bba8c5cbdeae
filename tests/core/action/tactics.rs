use tandem_core::action::{Event, Handle, Reply};
use tandem_core::companion::Order;
use tandem_core::{Tuning, Vec3};

use super::battle::{Battle, HERO, body, tactics};
use super::duel::try_weapon;
use crate::support::{assert_near, at, tuning, weapon};

fn dummy(battle: &mut Battle, position: Vec3) -> Handle {
    let dummy = battle.add_enemy(position);
    battle.fighter(dummy).agent.is_driven = true;
    battle.vitals(dummy).max_poise = 1e6;
    dummy
}

fn against_a_dummy(preset: &str, position: Vec3) -> (Battle, Handle, Handle) {
    let mut battle = Battle::new(1);
    let (kai, dummy) = (battle.add_companion(preset, at(0.0, 2.0)), dummy(&mut battle, position));
    (battle, kai, dummy)
}

#[test]
fn a_fighter_plays_whole_combos_at_any_frame_rate() {
    for rate in crate::field::RATES {
        let (mut battle, kai, _) = against_a_dummy("fighter", at(0.0, 6.0));
        battle.frame = 1.0 / rate;
        battle.run_until(|it| it.hits_by(kai) == 6);
        assert_eq!(battle.started(kai), [1, 2, 3, 1, 2, 3]);
    }
}

#[test]
fn it_takes_both_branches_and_a_looping_string_ends() {
    let (mut battle, kai, _) = against_a_dummy("fighter", at(0.0, 6.0));
    let moves = r#"(id: "a", damage_mult: 0.1, next_light: "a", next_strong: "b"), (id: "b", damage_mult: 0.1)"#;
    battle.fighter(kai).set_weapon(try_weapon(moves).unwrap(), tuning());
    battle.run(30.0);
    let strings = battle.events_of(kai).filter(|it| matches!(it, Event::ComboEnded { .. })).count();
    assert!(strings >= 12 && battle.started(kai).contains(&2));
    assert!(battle.started(kai).windows(2).all(|pair| pair != [2, 2]));
}

#[test]
fn one_with_a_blade_and_a_gun_shoots_from_afar_and_steps_in_where_neither_would_do() {
    for (z, step) in [(11.0, 2), (4.3, 1), (3.5, 1)] {
        let (mut battle, kai, dummy) = against_a_dummy("fighter", at(0.0, z));
        let moves = r#"(id: "cut"), (id: "shot", projectile_speed: 25, reach: 9, min_range: 3)"#;
        battle.fighter(kai).set_weapon(try_weapon(moves).unwrap(), tuning());
        battle.run_until(|it| it.hits_by(kai) == 2);
        assert_eq!(battle.started(kai), [step, step]);
        assert_eq!(battle.position(kai).distance(battle.position(dummy)) > 7.0, step == 2);
    }
}

#[test]
fn a_string_stops_when_its_target_falls() {
    let (mut battle, kai, dummy) = against_a_dummy("fighter", at(0.0, 6.0));
    battle.hurt(dummy, 999, None);
    battle.run(4.0);
    assert_eq!(battle.started(kai), [1]);
}

#[test]
fn each_has_its_own_leash_and_speed() {
    let (mut battle, slow, _) = against_a_dummy("fighter", at(0.0, 18.0));
    let usual = battle.add_companion("fighter", at(3.0, 0.0));
    battle.set_tactics(slow, tactics("fighter", &[("leash", 20.0), ("speed", 2.0)]));
    battle.run(1.0);
    let from = battle.position(slow);
    battle.run(1.0);
    assert_near(battle.position(slow).distance(from), 2.0, 0.01);
    assert_eq!(battle.target(usual), None);
}

#[test]
fn an_archer_shoots_from_5_to_9_metres_and_backs_off_inside_its_leash() {
    let (mut battle, archer, dummy) = against_a_dummy("archer", at(0.0, 11.5));
    battle.run(12.0);
    assert!((5.0..=9.0).contains(&battle.gap(archer, dummy)) && battle.hits_by(archer) >= 7);
    battle.put(dummy, battle.position(archer) + Vec3::Z * 1.5);
    battle.run(3.0);
    assert_near(battle.gap(archer, dummy), 5.0, 0.15);
    battle.run_with(20.0, |it| {
        it.put(dummy, it.position(dummy).move_towards(it.position(archer), 0.03));
        assert!(it.gap(archer, HERO) < 12.0);
    });
    assert!(!battle.events_of(archer).any(|it| matches!(it, Event::GaveUp(_))));
}

#[test]
fn an_archer_does_not_shoot_at_a_wall() {
    let (mut battle, archer, _) = against_a_dummy("archer", at(0.5, 10.0));
    battle.level.add(Vec3::new(-1.0, 3.0, 6.0), [3.0, 3.0, 0.5]);
    battle.level.set_way(vec![at(0.0, 2.0), at(1.5, 5.5), at(1.5, 7.0), at(0.5, 10.0)]);
    battle.run(6.0);
    assert!(
        battle.hits_by(archer) >= 3 && battle.hits_by(archer) + 1 >= battle.started(archer).len()
    );
}

#[test]
fn a_tank_goes_for_whoever_attacks_an_ally_and_draws_it() {
    let mut battle = Battle::new(1);
    let tank = battle.add_companion("tank", at(0.0, 6.0));
    let (near, far) = (battle.add_enemy(at(0.0, 8.0)), battle.add_enemy(at(0.0, -3.0)));
    battle.set_tactics(near, tactics("fighter", &[("notice_distance", 0.0)]));
    battle.hurt(far, 50, Some(HERO));
    battle.run_until(|it| it.hits_by(tank) == 1);
    assert_eq!((battle.points(near), battle.points(far)), (1000, 950 - 21));
    assert!(battle.run_until(|it| it.target(far) == Some(tank)) < 0.5);
}

#[test]
fn a_healer_raises_the_downed_then_heals_the_weakest_and_then_shoots() {
    let (mut battle, healer, _) = against_a_dummy("healer", at(0.0, 11.0));
    let kai = battle.add_companion("", at(-11.0, 0.0));
    battle.fighter(kai).brain_mut().unwrap().settings.order = Order::Hold;
    battle.hurt(kai, 1000, None);
    battle.hurt(HERO, 480, None);
    battle.hurt(healer, 420, None);
    battle.run_until(|it| it.points(kai) > 0);
    assert_eq!([kai, HERO, healer].map(|it| battle.points(it)), [584, 520, 580]);
    battle.run_until(|it| it.points(HERO) > 520);
    assert_eq!([kai, healer].map(|it| battle.points(it)), [584, 580]);
    battle.run(30.0);
    assert!([kai, HERO, healer].iter().all(|&it| (600..690).contains(&battle.points(it))));
    assert!(battle.hits_by(healer) > 5);
}

#[test]
fn tactics_with_no_fitting_move_fight_as_they_can_and_say_so() {
    for preset in ["archer", "healer"] {
        let (mut battle, kai, _) = against_a_dummy(preset, at(0.0, 9.0));
        battle.fighter(kai).set_weapon(weapon("saber"), tuning());
        battle.hurt(HERO, 900, None);
        battle.run(4.0);
        assert!(battle.hits_by(kai) >= 3);
        assert!(tuning().tactics(preset).unwrap().misfit(&weapon("saber")).is_some());
    }
    let (mut battle, kai, _) = against_a_dummy("fighter", at(0.0, 9.0));
    battle.fighter(kai).set_weapon(try_weapon(r#"(id: "dodge", hits: false)"#).unwrap(), tuning());
    battle.run(10.0);
    assert_eq!(battle.events_of(kai).count(), 0);
}

#[test]
fn the_game_can_choose_its_target_and_its_move() {
    let (mut battle, kai, _) = against_a_dummy("fighter", at(0.0, 5.0));
    let far = dummy(&mut battle, at(0.0, -8.0));
    (battle.fighter(kai).agent.has_target_chooser, battle.choice) = (true, Reply::Body(body(far)));
    battle.run_until(|it| it.points(far) < 1000);
    (battle.fighter(kai).agent.has_move_chooser, battle.choice) = (true, Reply::Refused);
    battle.run(2.0);
    battle.events.clear();
    battle.run(3.0);
    battle.choice = Reply::Step(3);
    battle.run(5.0);
    assert!(battle.started(kai).iter().all(|&step| step == 3) && battle.hits_by(kai) >= 2);
}

#[test]
fn a_driven_fighter_goes_and_attacks_only_as_it_is_told() {
    for is_enemy in [false, true] {
        let (mut battle, kai, dummy) = against_a_dummy("fighter", at(0.0, 6.0));
        let (own, other) = if is_enemy { (dummy, kai) } else { (kai, dummy) };
        battle.fighter(kai).agent.is_driven = true;
        let (from, to) = (battle.position(own), battle.position(other) + Vec3::X * 1.5);
        battle.run(2.0);
        assert_eq!((battle.position(own), battle.started(own)), (from, vec![]));
        battle.fighter(own).send_to(Some(to));
        battle.run_until(|it| it.view(own).agent.destination().is_none());
        assert!(battle.position(own).distance(to) < 0.21);
        assert!(battle.run_job(|world| world.perform(own, "atk1", Vec3::NEG_X)).is_accepted());
        battle.run(3.0);
        assert_eq!((battle.started(own), battle.hits_by(own)), (vec![1], 1));
    }
}

#[test]
fn a_game_can_change_a_preset_or_add_one_and_a_fault_is_named() {
    let with = |text| Tuning::with_files(&[("tactics.ron", text)]);
    let changed = with("(fighter: (notice_distance: 4), scout: (leash: 40))").unwrap();
    let scout = changed.tactics("scout").unwrap();
    assert_eq!((scout.notice_distance(), scout.enemy_leash(&changed)), (4.0, 40.0));
    for (text, words) in [
        ("(tank: (prefers: biggest))", ["tank", "prefers"]),
        ("(archer: (max_distance: 2))", ["archer", "min_distance"]),
        ("(healer: (moves: [(id: \"bolt\", reach: -1)]))", ["bolt", "reach"]),
        ("[1]", ["tactics.ron", "presets"]),
    ] {
        let error = with(text).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_healer_passes_over_an_ally_whom_it_cannot_get_to() {
    for order in [Order::Fight, Order::Hold] {
        let mut battle = Battle::new(1);
        let (healer, kai) =
            (battle.add_companion("healer", at(2.0, 0.0)), battle.add_companion("", at(0.0, 8.0)));
        battle.level.add_wall(3.0);
        battle.fighter(healer).brain_mut().unwrap().settings.order = order;
        battle.hurt(kai, 1000, None);
        battle.hurt(HERO, 900, None);
        assert!(battle.run_until(|it| it.points(HERO) > 100) < 6.0);
        assert_eq!(battle.points(kai), 0);
    }
}

#[test]
fn a_healer_whose_heal_is_a_shot_does_not_try_it_on_itself() {
    let (mut battle, healer, _) = against_a_dummy("healer", at(0.0, 4.0));
    let moves = r#"(id: "cut"), (id: "mend", heals: true, projectile_speed: 20, reach: 9)"#;
    battle.fighter(healer).set_weapon(try_weapon(moves).unwrap(), tuning());
    battle.hurt(healer, 800, None);
    battle.run(5.0);
    assert!(battle.hits_by(healer) > 0 && !battle.started(healer).contains(&2));
}

#[test]
fn a_healer_with_a_healing_shot_and_another_heal_uses_the_other_on_itself() {
    let (mut battle, healer, _) = against_a_dummy("healer", at(0.0, 4.0));
    let shot = r#"(id: "mend", heals: true, projectile_speed: 20, reach: 9, weight: 100)"#;
    let moves = format!(r#"(id: "cut"), {shot}, (id: "pray", heals: true)"#);
    battle.fighter(healer).set_weapon(try_weapon(&moves).unwrap(), tuning());
    battle.hurt(healer, 800, None);
    battle.run(5.0);
    let started = battle.started(healer);
    assert!(started.contains(&3) && !started.contains(&2), "{started:?}");
}
