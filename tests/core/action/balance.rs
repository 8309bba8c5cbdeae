//! Whole fights between a party and a pack. `TANDEM_FIGHTS` sets how many, and `--nocapture` shows the figures.

use tandem_core::Random;
use tandem_core::action::{EnemyState, Event, Handle, Vitals};

use super::battle::{Battle, HERO, health_of};
use crate::support::at;

/// The attack, points, defense and poise of the starter's player, tank, archer and healer.
const PARTY: [(i64, i64, i64, f64); 4] =
    [(45, 300, 0, 30.0), (30, 300, 16, 80.0), (35, 140, 0, 0.0), (40, 140, 0, 0.0)];
const ENEMY: (i64, i64, i64, f64) = (24, 260, 0, 90.0);
const ROLES: [&str; 3] = ["tank", "archer", "healer"];

/// A companion has the values of its place, whatever its role.
fn skirmish(seed: u64, roles: [&str; 3], pack: usize) -> Battle {
    let mut battle = Battle::new(seed);
    (battle.frame, battle.level.is_ghostly) = (1.0 / 30.0, true);
    for (role, x) in roles.into_iter().zip([0.0, -2.0, 2.0]) {
        battle.add_companion(role, at(x, -2.0));
    }
    for place in 0..pack {
        let turn = (seed * 7 + place as u64 * 3) as f32;
        battle.add_enemy(at(place as f32 * 1.5 - 3.0, 9.0 + 2.0 * turn.sin()));
    }
    for handle in battle.fighters.clone() {
        let (attack, points, defense, poise) = *PARTY.get(handle.0 as usize - 1).unwrap_or(&ENEMY);
        let mut vitals = Vitals::new(points);
        (vitals.defenses.defense, vitals.max_poise) = (defense, poise);
        vitals.random = Some(Random::new(seed * 100 + handle.0 as u64));
        battle.fighter(handle).settings.stats.attack = attack;
        battle.world.add_health(health_of(handle), vitals);
    }
    battle
}

fn sides(battle: &Battle) -> [Vec<Handle>; 2] {
    let living = battle.fighters.iter().copied().filter(|&it| battle.points(it) > 0);
    let (pack, party) = living.partition(|&it| battle.view(it).enemy().is_some());
    [party, pack]
}

/// The hero walks up to the nearest enemy and swings once a second. It never dodges or guards.
fn play(battle: &mut Battle) {
    let [_, pack] = sides(battle);
    let nearest =
        pack.into_iter().min_by(|&a, &b| battle.gap(HERO, a).total_cmp(&battle.gap(HERO, b)));
    if let Some(enemy) = nearest.filter(|_| battle.points(HERO) > 0) {
        let way = battle.position(enemy) - battle.position(HERO);
        if way.length() > 1.8 {
            battle.put(HERO, battle.position(HERO) + way.normalize() * 5.0 * battle.frame as f32);
        } else if ((battle.time / battle.frame).round() as u32).is_multiple_of(30) {
            drop(battle.run_job(|world| world.press(HERO, false, way)));
        }
    }
    battle.step();
}

#[derive(Debug, Default)]
struct Tally {
    wins: f64,
    /// For the hero and each companion, its share of the damage that the party took.
    taken: [f64; 4],
    /// How often the hero stands at the end, and how many of the party do.
    hero_stands: f64,
    standing: f64,
}

fn tally(roles: [&str; 3], pack: usize) -> Tally {
    let fights: u32 = std::env::var("TANDEM_FIGHTS").map_or(60, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..fights {
        let mut battle = skirmish(seed.into(), roles, pack);
        while sides(&battle).iter().all(|side| !side.is_empty()) && battle.time < 120.0 {
            play(&mut battle);
        }
        tally.wins += f64::from(u8::from(sides(&battle)[1].is_empty())) / f64::from(fights);
        tally.hero_stands += f64::from(u8::from(battle.points(HERO) > 0)) / f64::from(fights);
        tally.standing += sides(&battle)[0].len() as f64 / f64::from(fights);
        for &(_, handle, event) in &battle.events {
            let taken = tally.taken.get_mut((-handle.0 - 1) as usize);
            if let (Event::Damaged { amount, .. }, Some(taken)) = (event, taken) {
                *taken += amount as f64;
            }
        }
    }
    let total: f64 = tally.taken.iter().sum();
    tally.taken = tally.taken.map(|taken| taken / total);
    println!("{roles:?} against {pack}: {tally:.2?}");
    tally
}

#[test]
fn a_party_beats_an_equal_pack_most_of_the_time_and_each_role_matters() {
    assert!(tally(ROLES, 4).wins > 0.7);
    let whole = tally(ROLES, 8);
    let [no_tank, no_archer, no_healer] = [0, 1, 2].map(|place| {
        let mut roles = ROLES;
        roles[place] = "fighter";
        tally(roles, 8)
    });
    assert!(whole.taken[0] < no_tank.taken[0] - 0.07, "a tank draws the hits from the hero");
    assert!(whole.taken[1] > no_tank.taken[1] + 0.05, "a tank draws the hits");
    assert!(whole.taken[2] < no_archer.taken[2] - 0.03, "an archer stays out of them");
    assert!(whole.wins > no_healer.wins + 0.1, "a healer wins fights");
    assert!(whole.wins > no_archer.wins + 0.15, "an archer wins fights");
    assert!(whole.standing > no_healer.standing + 1.0, "a healer keeps the party up");
}

#[test]
fn a_whole_fight_that_is_rewound_again_and_again_matches_one_that_is_not() {
    for seed in 0..2 {
        let [mut straight, mut rewound] = [(); 2].map(|()| skirmish(seed, ROLES, 10));
        straight.level.is_ghostly = false;
        rewound.level.is_ghostly = false;
        for frame in 0..900 {
            if frame % 7 == 0 {
                let (saved, time) = (rewound.save(), rewound.time);
                assert!(saved == straight.save(), "frame {frame} of seed {seed}");
                (0..10).for_each(|_| play(&mut rewound));
                rewound.load(&saved);
                rewound.time = time;
            }
            play(&mut rewound);
            play(&mut straight);
        }
        assert!(straight.events.iter().any(|it| matches!(it.2, Event::Downed { .. })));
    }
}

#[test]
fn with_nobody_standing_or_a_fighter_gone_everything_comes_to_rest() {
    for moment in [1, 40, 90, 200] {
        let mut battle = skirmish(1, ROLES, 4);
        (0..moment).for_each(|_| play(&mut battle));
        for handle in sides(&battle)[0].clone() {
            battle.vitals(handle).edit(|health| health.set_points(0));
        }
        battle.world.remove_fighter(Handle(3));
        battle.world.remove_fighter(HERO);
        battle.run(12.0);
        assert!(
            (5..=8).all(|enemy| battle.state(Handle(enemy)) == EnemyState::Idle),
            "after frame {moment}"
        );
        battle.events.clear();
        battle.run(5.0);
        assert_eq!(battle.events, []);
    }
}
