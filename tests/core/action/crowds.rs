//! So many enemies or companions that they skip frames.

use glam::Vec4;
use tandem_core::Vec3;
use tandem_core::action::{EnemyState, Event, Handle, Request, View};
use tandem_core::companion::Order;

use super::battle::{Battle, HERO, body};
use crate::field::{Field, RATES};
use crate::support::{assert_near, at, tuning};

fn in_rows(index: usize) -> Vec3 {
    at((index % 20) as f32 * 1.2 - 12.0, (index / 20) as f32 * 1.2 + 14.0)
}

/// They stand in rows beyond a doorway.
fn siege(count: usize, rate: f64) -> (Battle, Vec<Handle>) {
    let mut battle = Battle::new(1);
    battle.frame = 1.0 / rate;
    battle.add_doorway(5.0, 8.0);
    battle.level.bake(32);
    let raiders = (0..count).map(|index| battle.add_raider(in_rows(index))).collect();
    (battle, raiders)
}

/// How many of the next 60 frames each fighter is stepped in.
fn steps(battle: &mut Battle) -> Vec<u32> {
    let mut steps = vec![0; battle.fighters.len() + 1];
    for _ in 0..60 {
        let mut job = battle.world.step(battle.frame, |_| true);
        while let Some(request) = battle.world.resume(&mut job, &mut battle.level, tuning()) {
            if let Request::ReadFighter { fighter, .. } = request {
                steps[fighter.0 as usize] += 1;
            }
        }
    }
    steps.split_off(2)
}

#[test]
fn a_crowd_pours_through_a_doorway_with_nobody_in_a_wall_or_in_another() {
    for rate in RATES {
        let (mut battle, raiders) = siege(120, rate);
        battle.run_with(30.0, |it| {
            assert!(it.closest(&raiders) > 0.6, "{} at {rate}", it.closest(&raiders));
            assert!(it.depth_in_walls(&raiders) < 0.01);
        });
        let through = raiders.iter().filter(|&&it| battle.position(it).z < 8.0).count();
        assert!(through >= 115, "{through} at {rate}");
        assert!(raiders.iter().all(|&it| battle.state(it) != EnemyState::Return));
        assert!(raiders.iter().map(|&it| battle.hits_by(it)).sum::<usize>() > 30);
    }
}

#[test]
fn no_crowd_wedges_itself_in_a_doorway_that_is_two_metres_wide() {
    for (radius, rate) in [(0.3, 20.0), (0.3, 60.0), (0.5, 60.0)] {
        for count in (20..32).chain(60..72) {
            let mut battle = Battle::new(1);
            battle.frame = 1.0 / rate;
            for x in [-45.5, 56.5] {
                battle.level.add(Vec3::new(x, 3.0, 8.5), [100.0, 3.0, 0.2]);
            }
            battle.level.bake(26);
            let raiders = Vec::from_iter((0..count).map(|it| battle.add_raider(in_rows(it))));
            raiders.iter().for_each(|&it| battle.fighter(it).agent.radius = radius);
            while raiders.iter().filter(|&&it| battle.position(it).z > 8.0).count() > 5 {
                battle.run(0.5);
                assert!(battle.time < 50.0, "{count} of radius {radius} at {rate}");
                assert!(battle.closest(&raiders) > 2.0 * radius);
            }
        }
    }
}

#[test]
fn one_who_skips_frames_is_as_fast_as_one_who_does_not() {
    let [alone, crowded] = [0, 60].map(|idlers| {
        let mut battle = Battle::new(1);
        battle.level.bake(40);
        (0..idlers).for_each(|index| _ = battle.add_enemy(at(index as f32 - 30.0, -35.0)));
        let raider = battle.add_raider(at(0.0, 38.0));
        let time = battle.run_until(|it| it.hits_by(raider) > 0);
        (time, battle.view(Handle(2)).skips_frames())
    });
    assert!(!alone.1 && crowded.1 && (alone.0 - crowded.0).abs() < 0.25, "{alone:?} {crowded:?}");
}

#[test]
fn only_those_in_a_crowd_who_are_far_from_a_camera_skip_frames() {
    let (mut few, _) = siege(40, 60.0);
    few.run(0.5);
    assert!(steps(&mut few).iter().all(|&it| it == 60));

    let (mut many, _) = siege(60, 60.0);
    many.run(0.5);
    assert!(steps(&mut many).iter().all(|it| (3..=9).contains(it)));
    // It sees all whose X is below 0.
    let planes = [Vec4::new(1.0, 0.0, 0.0, 0.0); 6];
    many.world.set_views([View { position: at(-6.0, 10.0), planes }], tuning());
    many.run(0.3);
    let places = Vec::from_iter(many.fighters[1..].iter().map(|&it| many.position(it)));
    let steps = Vec::from_iter(steps(&mut many).into_iter().zip(places));
    assert!(steps.iter().any(|it| it.0 == 60 && it.1.x < 0.0));
    assert!(steps.iter().any(|it| it.0 < 10 && it.1.x > 3.0));
}

#[test]
fn one_who_skips_frames_answers_a_hit_and_an_order_in_the_next() {
    let mut battle = Battle::new(1);
    let idlers =
        Vec::from_iter((0..60).map(|index| battle.add_enemy(at(index as f32 * 8.0, 20.0))));
    battle.run(1.0);
    battle.hurt(idlers[0], 1, Some(HERO));
    battle.fighter(idlers[30]).send_to(Some(at(240.0, 0.0)));
    battle.step();
    assert_eq!(battle.target(idlers[0]), Some(HERO));
    assert!(battle.position(idlers[30]).z < 20.0);
}

#[test]
fn a_saved_crowd_goes_on_alike_in_a_world_that_has_surveyed_nothing() {
    let (mut first, raiders) = siege(60, 60.0);
    first.run(4.3);
    let (saved, (mut second, _)) = (first.save(), siege(60, 60.0));
    second.load(&saved);
    let places = |battle: &mut Battle| {
        battle.run(5.0);
        raiders.iter().map(|&it| battle.position(it)).collect::<Vec<Vec3>>()
    };
    assert_eq!(places(&mut first), places(&mut second));
}

#[test]
fn a_crowd_asks_the_level_less_than_one_question_in_20_frames_for_each_enemy() {
    let [few, many] = [30, 300].map(|count| {
        let (mut battle, _) = siege(count, 60.0);
        battle.run(25.0);
        (battle.level.casts, battle.level.checks) = (0, 0);
        battle.run(2.0);
        battle.level.casts + battle.level.checks
    });
    assert!(many < 6 * few && many < 300 * 120 / 20, "{few} and {many}");
}

/// Each holds its ground beside an enemy that does not fight back.
fn drill(count: usize, preset: &str, rate: f64) -> (Battle, Vec<Handle>) {
    let mut battle = Battle::new(1);
    battle.frame = 1.0 / rate;
    let place = |index: usize| at((index % 7) as f32 * 5.0 - 15.0, (index / 7) as f32 * 5.0 - 12.0);
    let party = Vec::from_iter((0..count).map(|it| battle.add_companion(preset, place(it))));
    for (index, &companion) in party.iter().enumerate() {
        battle.fighter(companion).brain_mut().unwrap().settings.order = Order::Hold;
        let dummy = battle.add_enemy(place(index) + Vec3::Z * 1.5);
        battle.enemy(dummy).acts = false;
    }
    (battle, party)
}

#[test]
fn a_crowd_of_companions_skips_frames_while_it_rests_and_attacks_no_later() {
    for rate in RATES {
        let [few, many] = [40, 41].map(|count| {
            let (mut battle, party) = drill(count, "", rate);
            battle.run(8.0);
            let is_hit = |event: &Event| matches!(event, Event::HitLanded { .. });
            let own = battle.events.iter().filter(|it| it.1 == party[0] && is_hit(&it.2));
            let times = Vec::from_iter(own.map(|it| it.0));
            (times, (0..4).map(|_| steps(&mut battle)[0]).sum::<u32>())
        });
        // It may notice its target one long step late.
        let delays = Vec::from_iter(few.0.iter().zip(&many.0).map(|(few, many)| many - few));
        let is_even = delays.iter().all(|it| (it - delays[0]).abs() < 1e-6 && *it <= 0.15);
        assert!(delays.len() >= 4 && is_even, "{few:?} and {many:?} at {rate}");
        let steps_a_second = f64::from(many.1) / 240.0 * rate;
        assert!(few.1 == 240 && steps_a_second < 12.0, "{few:?} and {many:?} at {rate}");
    }
}

#[test]
fn a_resting_companion_that_a_camera_sees_from_near_skips_nothing() {
    let (mut battle, party) = drill(45, "", 60.0);
    let planes = [Vec4::new(0.0, 1.0, 0.0, 100.0); 6];
    battle.world.set_views([View { position: battle.position(party[0]), planes }], tuning());
    battle.run(0.8);
    let steps = steps(&mut battle);
    assert!(steps[0] == 60 && steps[41] < 40, "{steps:?}");
}

#[test]
fn a_saved_crowd_of_companions_goes_on_alike() {
    for preset in ["", "fighter"] {
        let [(mut first, _), (mut second, _)] = [(); 2].map(|()| drill(45, preset, 60.0));
        first.run(1.23);
        second.load(&first.save());
        let [first, second] = [first, second].map(|mut battle| {
            battle.run(4.0);
            battle.save()
        });
        assert!(first == second, "{preset:?}");
    }
}

/// One companion follows the hero through a doorway, among so many who hold their ground far off.
fn follow_through_a_doorway(others: usize, rate: f64) -> (Battle, Handle) {
    let mut battle = Battle::new(1);
    battle.frame = 1.0 / rate;
    battle.add_doorway(5.0, 8.0);
    let follower = battle.add_companion("", at(0.0, -2.0));
    for index in 0..others {
        let other =
            battle.add_companion("", at((index % 7) as f32 - 3.0, -4.0 - (index / 7) as f32));
        battle.fighter(other).brain_mut().unwrap().settings.order = Order::Hold;
    }
    battle.run(1.0);
    for (seconds, direction) in [(1.0, Vec3::X), (1.8, Vec3::Z), (1.0, Vec3::X), (2.0, Vec3::ZERO)]
    {
        battle.run_with(seconds, |it| {
            it.put(HERO, it.position(HERO) + direction * 5.0 / rate as f32);
            assert!(it.depth_in_walls(&[follower]) < 0.01, "at {}", it.position(follower));
        });
    }
    (battle, follower)
}

#[test]
fn a_companion_in_a_crowd_skips_frames_as_it_follows_and_ends_in_the_same_place() {
    for rate in RATES {
        let [(alone, one), (mut crowded, other)] =
            [0, 45].map(|it| follow_through_a_doorway(it, rate));
        assert!(alone.position(one).distance(crowded.position(other)) < 0.4, "at {rate}");
        assert!(crowded.events_of(other).all(|it| it != Event::Teleported));
        assert!(steps(&mut crowded)[0] <= 60 / (0.13 * rate).ceil() as u32 + 1);
    }
}

#[test]
fn a_crowd_of_companions_spreads_its_steps_over_the_frames() {
    let (mut battle, _) = follow_through_a_doorway(47, 60.0);
    for _ in 0..30 {
        let (mut job, mut count) = (battle.world.step(battle.frame, |_| true), 0);
        while let Some(request) = battle.world.resume(&mut job, &mut battle.level, tuning()) {
            count += u32::from(matches!(request, Request::ReadFighter { .. }));
        }
        assert!((2..=12).contains(&count), "{count}");
    }
}

#[test]
fn a_companion_in_a_crowd_runs_to_its_target_as_fast_as_one_alone() {
    for (preset, rate) in
        ["", "fighter", "archer"].into_iter().flat_map(|it| RATES.map(|rate| (it, rate)))
    {
        let [alone, crowded] = [0, 45].map(|others| {
            let (mut battle, follower) = follow_through_a_doorway(others, rate);
            battle.set_tactics(follower, tuning().tactics(preset).cloned());
            let dummy = battle.add_enemy(at(12.0, 15.0));
            battle.enemy(dummy).acts = false;
            battle.run_until(|it| it.hits_by(follower) > 0)
        });
        assert!((alone - crowded).abs() < 0.3, "{alone} and {crowded}, {preset:?} at {rate}");
    }
}

#[test]
fn an_attack_order_wakes_a_companion_that_skips_frames() {
    let (mut battle, follower) = follow_through_a_doorway(45, 60.0);
    let dummy = battle.add_enemy(at(12.0, 15.0));
    battle.fighter(follower).brain_mut().unwrap().settings.order = Order::Follow;
    battle.run(0.51);
    assert!(battle.view(follower).skips_frames());
    drop(battle.run_job(|world| world.order_attack(follower, vec![body(dummy)])));
    battle.step();
    assert_eq!(battle.target(follower), Some(dummy));
}

#[test]
fn a_companion_in_a_crowd_lands_as_many_hits_on_targets_that_walk_and_vanish() {
    let posts =
        Vec::from_iter((0..16).map(|it| at((it % 4 * 4 - 6) as f32, (it / 4 * 4 - 6) as f32)));
    let hits = |others: usize, rate: f64| {
        let mut field = Field::on_floor(rate, &posts);
        for index in 0..others {
            let other = field.add_companion(at(index as f32, 40.0));
            field.brain(other).settings.order = Order::Hold;
        }
        field.run_with(120.0, |field| {
            for (enemy, &post) in field.enemies.iter_mut().zip(&posts) {
                let angle = field.time as f32 * 0.4 + enemy.id.0 as f32;
                let is_hit = |it: &(f64, i64)| it.1 == enemy.id.0 && it.0 > field.time - 10.0;
                let away = if field.hits.iter().any(is_hit) { -80.0 } else { 0.0 };
                enemy.position = post + at(angle.sin() * 2.0, angle.cos() * 2.0 + away);
            }
        });
        field.hits.len() as f64
    };
    let [alone, crowded] = [0, 45].map(|others| RATES.map(|rate| hits(others, rate)).iter().sum());
    assert!(alone > 200.0);
    assert_near(crowded, alone, 0.02 * alone);
}
