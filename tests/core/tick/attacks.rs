use tandem_core::tick::{
    AttackChoice, AttackType, Bonus, Change, Happening, Kind, Refusal, Skill, Style, Tile, Word,
    hit_chance,
};

use super::support::{ARCHER, DUMMY, Fight, MAGE, at, pick, ticks};
use crate::support::assert_near;

/// The hit rate and the mean of the damage that lands, over 100,000 attacks.
fn sample(mut fight: Fight, attacker: &str, target: &str) -> (f64, f64) {
    let (mut attacks, mut hits, mut landed, mut damage) = (0, 0, 0, 0);
    fight.give(&[Change::AutoRetaliate(false)]);
    fight.enter_combat(attacker, target, Some(1), None).unwrap();
    while landed < 100_000 {
        fight.step();
        for event in fight.events() {
            match event.what {
                Happening::Attacked(attack) => {
                    (attacks, hits) = (attacks + 1, hits + u32::from(attack.roll.hit))
                }
                Happening::Damaged { amount, .. } => {
                    (landed, damage) = (landed + 1, damage + amount)
                }
                _ => {}
            }
        }
        fight.clear_events();
    }
    (f64::from(hits) / f64::from(attacks), f64::from(damage) / f64::from(landed))
}

#[test]
fn a_hundred_thousand_attacks_match_the_formulas_for_each_type_and_side() {
    let stats =
        "stats: (attack: 30, strength: 60, ranged: 40, magic: 20, defense: 50, defense_bonus: 16)";
    let fight = |kit: &str| {
        let mut fight = Fight::new(&format!("{stats}, combat: (retaliates: false, {kit})"), 1, 0);
        let skills = [Skill::Attack, Skill::Strength, Skill::Defense, Skill::Ranged, Skill::Magic];
        fight.give(&skills.map(|skill| Change::Level(skill, 40)));
        fight
    };
    let (mut archer, mut mage) = (fight(""), fight(""));
    archer.give_bow("shortbow", "iron_arrow", 200_000);
    mage.give_wind_strike(200_000);
    let cases = [
        (fight(""), "p", "m", 51 * 64, 59 * 80, 5),
        (archer, "p", "m", 51 * 72, 59 * 80, 6),
        (mage, "p", "m", 51 * 64, 29 * 80, 2),
        (fight(""), "m", "p", 39 * 64, 48 * 64, 7),
        (fight(ARCHER), "m", "p", 49 * 64, 48 * 64, 5),
        (fight(MAGE), "m", "p", 29 * 64, 48 * 64, 2),
    ];
    for (fight, attacker, target, attack_roll, defense_roll, max_hit) in cases {
        let (chance, (rate, mean)) =
            (hit_chance(attack_roll, defense_roll), sample(fight, attacker, target));
        let most = f64::from(max_hit);
        let (expected, square) = (chance * most / 2.0, chance * most * (2.0 * most + 1.0) / 6.0);
        let five_standard_errors = |variance: f64| 5.0 * (variance / 100_000.0).sqrt();
        assert_near(rate, chance, five_standard_errors(chance * (1.0 - chance)));
        assert_near(mean, expected, five_standard_errors(square - expected * expected));
    }
}

#[test]
fn negative_rolls_follow_their_own_formulas() {
    assert_eq!(hit_chance(-102, -302), hit_chance(300, 100));
    assert_eq!(hit_chance(640, -2), hit_chance(640, 0));
    assert_eq!(hit_chance(i64::MIN, i64::MAX), 0.0);
    assert_eq!(hit_chance(i64::MAX, i64::MIN), 1.0);
}

#[test]
fn a_spell_comes_before_a_bow_and_a_bow_before_melee() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    assert_eq!(fight.of("p").attack_type(), AttackType::Melee);
    fight.give_bow("shortbow", "bronze_arrow", 5);
    assert_eq!(fight.of("p").attack_type(), AttackType::Ranged);
    fight.give_wind_strike(5);
    fight.attack("p", "m").unwrap();
    assert_eq!(fight.attacks("p")[0].1.attack_type, AttackType::Magic);
    assert_eq!(fight.of("p").ammunition("bronze_arrow"), 5);
}

#[test]
fn faults_are_named_in_the_order_of_the_checks() {
    let mut fight = Fight::new(DUMMY, 9, 0);
    fight.add_player("ghost", at(1, 0)).unwrap();
    fight.set("ghost", Change::Health(0)).unwrap();
    fight.give(&[Change::Weapon(Some("shortbow")), Change::Health(0)]);
    fight.grid.set_blocked(Tile { x: 0, z: 0 }, true);
    let refused = |fight: &mut Fight, target, reason| {
        fight.run(2);
        assert_eq!(fight.attack("p", target), Err(reason));
        let event = *fight.events().last().unwrap();
        assert_eq!((fight.id_of(event.subject), fight.id_of(event.other)), ("p", target));
        assert_eq!(event.what, Happening::AttackFailed(reason));
    };
    refused(&mut fight, "../m", Refusal::InvalidId);
    refused(&mut fight, "nobody", Refusal::BlockedTile);
    fight.grid.set_blocked(Tile { x: 0, z: 0 }, false);
    refused(&mut fight, "nobody", Refusal::InvalidTarget);
    refused(&mut fight, "ghost", Refusal::AttackerDead);
    fight.give(&[Change::Health(5)]);
    refused(&mut fight, "ghost", Refusal::TargetDead);
    refused(&mut fight, "p", Refusal::SelfTarget);
    refused(&mut fight, "m", Refusal::NoArrows);
    fight.give_bow("shortbow", "steel_arrow", 9);
    refused(&mut fight, "m", Refusal::LevelTooLow);
    fight.give(&[Change::Level(Skill::Ranged, 5)]);
    refused(&mut fight, "m", Refusal::IncompatibleArrows);
    fight.give(&[Change::Weapon(Some("oak_shortbow"))]);
    refused(&mut fight, "m", Refusal::OutOfRange);
    fight.put("m", 7, 7);
    assert_eq!(fight.of("p").ammunition("steel_arrow"), 9);
    fight.attack("p", "m").unwrap();
    refused(&mut fight, "m", Refusal::OnCooldown);
    assert_eq!(fight.of("p").ammunition("steel_arrow"), 8);
    assert_eq!(fight.of("p").refusals().len(), 11);
    assert_eq!(fight.attack("nobody", "m"), Err(Refusal::InvalidAttacker));
}

#[test]
fn refusals_are_counted_for_the_player_alone_and_mobs_have_no_rate_limit() {
    let mut fight = Fight::new(DUMMY, 5, 0);
    for _ in 0..10 {
        fight.attack("p", "m").unwrap_err();
        assert_eq!(fight.attack("m", "p"), Err(Refusal::OutOfRange));
    }
    let counts = [(Refusal::OutOfRange, 3), (Refusal::TickLimit, 1), (Refusal::LockedOut, 6)];
    assert_eq!(fight.of("p").refusals(), counts);
    assert_eq!(fight.of("m").refusals(), []);
    assert_eq!(fight.engage("p", "m"), Err(Refusal::LockedOut));
}

#[test]
fn a_huge_id_is_reported_cut_short() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    assert_eq!(fight.attack("p", &"é".repeat(100_000)), Err(Refusal::InvalidId));
    assert_eq!(fight.id_of(fight.events()[0].other), "é".repeat(32));
}

#[test]
fn one_cooldown_serves_every_attack_type() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.give(&[Change::Weapon(Some("halberd"))]);
    fight.attack("p", "m").unwrap();
    fight.give_wind_strike(9);
    assert_eq!(fight.attack("p", "m"), Err(Refusal::OnCooldown));
    fight.run(12);
    assert_eq!(fight.swings("p"), [0, 7, 12]);
}

#[test]
fn weapons_and_styles_set_the_range() {
    let farthest = |weapon: &str, style, spell: bool| {
        let reaches = |&distance: &i32| {
            let mut fight = Fight::new(DUMMY, distance, 0);
            fight.give_bow(weapon, "bronze_arrow", 1);
            fight.give(&[Change::Style(AttackType::Ranged, style)]);
            spell.then(|| fight.give_wind_strike(1));
            fight.attack("p", "m").is_ok()
        };
        (1..14).rfind(reaches).unwrap()
    };
    assert_eq!(farthest("sword", Style::Longrange, false), 1);
    assert_eq!(farthest("halberd", Style::Rapid, false), 2);
    assert_eq!(farthest("shortbow", Style::Rapid, false), 7);
    assert_eq!(farthest("shortbow", Style::Longrange, false), 9);
    assert_eq!(farthest("longbow", Style::Longrange, false), 10);
    assert_eq!(farthest("sword", Style::Rapid, true), 10);
}

#[test]
fn a_staff_supplies_its_rune_and_the_others_run_out() {
    let mut fight = Fight::new(DUMMY, 4, 0);
    fight.give(&[
        Change::Spell(Some("fire_strike")),
        Change::Ammunition("air_rune", 5),
        Change::Ammunition("mind_rune", 9),
    ]);
    assert_eq!(fight.attack("p", "m"), Err(Refusal::LevelTooLow));
    fight.give(&[Change::Level(Skill::Magic, 13)]);
    assert_eq!(fight.attack("p", "m"), Err(Refusal::NoRunes));
    fight.give(&[Change::Weapon(Some("fire_staff"))]);
    fight.attack("p", "m").unwrap();
    fight.run(30);
    assert_eq!(fight.swings("p"), [0, 5]);
    assert_eq!(["air_rune", "mind_rune"].map(|rune| fight.of("p").ammunition(rune)), [1, 7]);
    assert_eq!(
        fight.seen("p", pick!(Happening::AttackFailed(why) => why))[2..],
        [(10, Refusal::NoRunes)]
    );
    assert!(!fight.is_in_combat("p"));
    assert_eq!(fight.of("p").refusals(), [(Refusal::LevelTooLow, 1), (Refusal::NoRunes, 1)]);
}

#[test]
fn xp_follows_the_style_and_the_damage_that_lands() {
    let cases = [
        (AttackType::Melee, Style::Accurate, [4.0, 0.0, 0.0, 0.0, 0.0]),
        (AttackType::Melee, Style::Aggressive, [0.0, 4.0, 0.0, 0.0, 0.0]),
        (AttackType::Melee, Style::Defensive, [0.0, 0.0, 4.0, 0.0, 0.0]),
        (AttackType::Melee, Style::Controlled, [1.33, 1.33, 1.33, 0.0, 0.0]),
        (AttackType::Ranged, Style::Rapid, [0.0, 0.0, 0.0, 4.0, 0.0]),
        (AttackType::Magic, Style::Autocast, [0.0, 0.0, 0.0, 0.0, 2.0]),
    ];
    for (attack_type, style, rates) in cases {
        let mut fight = Fight::new(
            "stats: (health: 9), combat: (retaliates: false, xp_reward: 35, respawn_ticks: 999)",
            1,
            0,
        );
        fight.give(&[Change::Style(attack_type, style), Change::Bonus(Bonus::MeleeStrength, 900)]);
        (attack_type == AttackType::Ranged).then(|| fight.give_bow("shortbow", "iron_arrow", 999));
        (attack_type == AttackType::Magic).then(|| fight.give_wind_strike(999));
        fight.attack("p", "m").unwrap();
        fight.run(400);
        assert_eq!(fight.seen("m", pick!(Happening::Died { xp_reward } => xp_reward))[0].1, 35.0);
        let casts = f64::from(999 - fight.of("p").ammunition("mind_rune"));
        for (&skill, rate) in Skill::ALL.iter().zip(rates.into_iter().chain([1.33])) {
            let base = if skill == Skill::Magic && attack_type == AttackType::Magic {
                5.5 * casts
            } else {
                0.0
            };
            assert_near(fight.of("p").xp(skill), 9.0 * rate + base, 1e-9);
        }
    }
}

#[test]
fn a_mob_pays_nothing_earns_nothing_and_takes_the_requests_spell_once() {
    let mut fight = Fight::new(&format!("combat: ({MAGE})"), 3, 0);
    let choice = |spell_id| AttackChoice { spell_id: Some(spell_id), ..AttackChoice::OWN };
    assert_eq!(fight.request_attack("m", "p", choice("nope")), Err(Refusal::UnknownSpell));
    fight.request_attack("m", "p", choice("fire_bolt")).unwrap();
    fight.run(400);
    let attacks = fight.attacks("m");
    let spells = [0, 1].map(|index| fight.data().missile_id(attacks[index].1.missile.unwrap()));
    assert_eq!(
        (spells, attacks[0].1.roll.max_hit, attacks.len()),
        (["fire_bolt", "wind_strike"], 12, 101)
    );
    assert_eq!((attacks[0].1.attacker_type, attacks[0].1.target_type), (Kind::Mob, Kind::Player));
    assert_eq!(fight.seen("m", pick!(Happening::XpGained { .. } => ())), []);
}

#[test]
fn a_request_cannot_give_a_player_what_it_lacks() {
    let mut fight = Fight::new(DUMMY, 3, 0);
    let shot =
        AttackChoice { attack_type: Some("ranged"), arrow_id: Some("iron_arrow"), spell_id: None };
    assert_eq!(fight.request_attack("p", "m", shot), Err(Refusal::NoBow));
    fight.give_bow("shortbow", "bronze_arrow", 5);
    assert_eq!(fight.request_attack("p", "m", shot), Err(Refusal::NoArrows));
    let cast = AttackChoice { spell_id: Some("wind_strike"), ..AttackChoice::OWN };
    assert_eq!(fight.request_attack("p", "m", cast), Err(Refusal::NoRunes));
}

#[test]
fn a_projectile_follows_its_target_and_outlasts_its_shooter() {
    let mut fight = Fight::new(&format!("combat: ({MAGE})"), 10, 0);
    fight.attack("m", "p").unwrap();
    fight.put("p", -500, 0);
    fight.remove("m").unwrap();
    fight.add_mob("heir", "npc", at(3, 3)).unwrap();
    for _ in 0..4 {
        fight.clear_events();
        fight.step();
    }
    assert_eq!(ticks(fight.wounds("p")), [4]);
    assert_eq!(fight.id_of(fight.events()[0].other), "m");
}

#[test]
fn a_projectile_is_dropped_though_its_target_has_come_back() {
    for leaves in [false, true] {
        let mut fight = Fight::new(&format!("combat: ({MAGE})"), 10, 0);
        fight.attack("m", "p").unwrap();
        if leaves {
            fight.remove("p").unwrap();
            fight.add_player("p", at(0, 0)).unwrap();
        } else {
            fight.give(&[Change::Health(0), Change::Health(9)]);
        }
        fight.run(9);
        assert_eq!(fight.wounds("p"), []);
    }
}

#[test]
fn an_attacker_has_room_for_ten_projectiles() {
    let rules = "magic: (base: 12), max_hit_delay: 12";
    let mut fight =
        Fight::with_rules(rules, &format!("combat: ({MAGE}, attack_speed_ticks: 1)"), 5, 0);
    fight.attack("m", "p").unwrap();
    fight.run(12);
    assert_eq!(fight.swings("m"), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12]);
    let full = Refusal::TooManyProjectiles;
    assert_eq!(
        fight.seen("m", pick!(Happening::AttackFailed(why) => why)),
        [(10, full), (11, full)]
    );
}
