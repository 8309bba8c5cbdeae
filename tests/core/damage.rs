use tandem_core::Random;
use tandem_core::melee::{Defenses, Health, Outcome, Stats, Strike};

use crate::support::{FRAME, assert_near, tuning, weapon};

const PLAIN: Defenses =
    Defenses { defense: 0, evasion: 0, can_evade: false, takes_criticals: false };

fn hit(health: &mut Health, raw: i64) -> Outcome {
    health.take_hit(raw, 100, PLAIN, &tuning().health, &mut Random::new(1))
}

#[test]
fn a_combos_damage_varies_by_a_tenth_around_the_steps_figure() {
    let strike = Strike::new(weapon("saber"), 3, false);
    let mut random = Random::new(7);
    let stats = Stats { attack: 100, accuracy: 100 };
    let variance = tuning().melee.damage_variance;
    let rolls: Vec<i64> =
        (0..20_000).map(|_| strike.roll_damage(stats, variance, &mut random)).collect();
    assert_eq!((rolls.iter().min(), rolls.iter().max()), (Some(&117), Some(&142)));
    assert_near(rolls.iter().sum::<i64>() as f64 / 20_000.0, 129.5, 0.2);
}

#[test]
fn damage_is_at_least_one_on_both_sides() {
    let strike = Strike::new(weapon("mech_gun"), 1, false);
    assert_eq!(strike.roll_damage(Stats { attack: -4, accuracy: 0 }, 0.1, &mut Random::new(1)), 1);
    assert_eq!(tuning().health.damage_taken(5, 900, false), 1);
}

#[test]
fn defense_is_taken_off_before_a_critical_and_truncation_comes_last() {
    // 100 - 12.5 - 8.33 = 79.17; 11 - 0.25 - 0.02 = 10.73
    let taken = |raw, defense, critical| tuning().health.damage_taken(raw, defense, critical);
    assert_eq!([taken(100, 50, false), taken(100, 50, true), taken(11, 1, true)], [79, 118, 16]);
}

#[test]
fn hit_chance_is_held_between_30_and_95_percent() {
    let chance = |accuracy, evasion| tuning().health.hit_chance(accuracy, evasion);
    assert_eq!(
        [chance(100, 100), chance(1, 500), chance(100, 0), chance(1, -9)],
        [0.7, 0.3, 0.95, 0.7]
    );
}

#[test]
fn misses_and_criticals_come_at_their_rates() {
    let defenses = Defenses { evasion: 100, can_evade: true, takes_criticals: true, ..PLAIN };
    let (mut health, mut random) = (Health::new(i64::MAX), Random::new(3));
    let outcomes: Vec<Outcome> = (0..50_000)
        .map(|_| health.take_hit(10, 100, defenses, &tuning().health, &mut random))
        .collect();
    let share =
        |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count() as f64 / 50_000.0;
    assert_near(share(Outcome::Evaded), 0.3, 0.01);
    assert_near(
        share(Outcome::Damaged { amount: 15, critical: true, killed: false }),
        0.035,
        0.003,
    );
}

#[test]
fn a_hit_that_does_not_kill_staggers_for_300_ms() {
    let mut health = Health::new(20);
    hit(&mut health, 5);
    assert!(health.is_staggered());
    assert_eq!((1..100).find(|_| health.advance(FRAME)), Some(18));
    assert!(!health.is_staggered());
}

#[test]
fn a_kill_does_not_stagger_and_the_dead_ignore_hits() {
    let mut health = Health::new(20);
    assert_eq!(
        hit(&mut health, 50),
        Outcome::Damaged { amount: 50, critical: false, killed: true }
    );
    assert_eq!((health.points(), health.is_staggered()), (0, false));
    assert_eq!(hit(&mut health, 50), Outcome::Ignored);
}

#[test]
fn a_new_maximum_keeps_the_whole_whole_the_hurt_hurt_and_the_dead_dead() {
    for (points, max, expected) in [(20, 50, 50), (5, 50, 5), (15, 10, 10), (0, 50, 0), (20, -3, 1)]
    {
        let mut health = Health::new(20);
        health.set_points(points);
        health.set_max(max);
        assert_eq!(health.points(), expected);
    }
}

#[test]
fn class_stats_are_linear_between_levels_and_truncated() {
    let stats = |id, level| {
        let Stats { attack, accuracy } = tuning().profile(id).class.stats_at(level);
        (attack, accuracy)
    };
    assert_eq!(stats("kai", 1), (56, 110));
    assert_eq!(stats("kai", 10), (98, 128));
    assert_eq!(stats("dorn", 50), (279, 229));
    assert_eq!(stats("mira", 100), (292, 212));
    assert_eq!(stats("kai", i64::MIN), stats("kai", 1));
    assert_eq!(stats("kai", i64::MAX), (468, 243));
    assert_eq!(stats("nobody", 40), stats("kai", 40));
}
