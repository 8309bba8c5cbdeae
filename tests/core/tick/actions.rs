use tandem_core::tick::{AttackType, Change, Happening, Refusal, Skill, Tile};

use super::support::{DUMMY, Fight, at, pick};

#[test]
fn a_runner_covers_two_tiles_a_tick_and_is_seen_to_go_round_a_corner() {
    let mut fight = Fight::new("", 0, 90);
    fight.set_running("p", true).unwrap();
    fight.walk_to("p", at(5, 0)).unwrap();
    assert_eq!(fight.trail("p", 4), [(2, 0), (4, 0), (5, 0), (5, 0)]);
    fight.grid.set_blocked(Tile { x: 5, z: 1 }, true);
    fight.walk_to("p", at(6, 1)).unwrap();
    fight.step();
    assert_eq!(
        [0.0, 0.5, 1.0].map(|it| fight.of("p").position_at(it)),
        [at(5, 0), at(6, 0), at(6, 1)]
    );
    assert_eq!(fight.set_running("m", true), Err(Refusal::NotAPlayer));
}

#[test]
fn a_delay_puts_the_next_attack_off_from_its_cooldown_or_from_now() {
    let mut fight = Fight::new(DUMMY, 1, 0);
    fight.delay_attack("p", 3).unwrap();
    assert_eq!(fight.attack("p", "m"), Err(Refusal::OnCooldown));
    fight.engage("p", "m").unwrap();
    fight.run(4);
    fight.delay_attack("p", 3).unwrap();
    fight.run(6);
    fight.delay_attack("p", 30).unwrap();
    fight.run(35);
    assert_eq!(fight.swings("p"), [3, 10, 44]);
    assert_eq!(
        [-1, i64::MAX].map(|ticks| fight.delay_attack("p", ticks)),
        [Err(Refusal::InvalidCount); 2]
    );
}

#[test]
fn a_protection_takes_off_all_of_a_mobs_damage_and_two_fifths_of_a_players() {
    let wounds = |attacker, against| {
        let mut fight = Fight::new("stats: (attack: 99, strength: 99)", 1, 0);
        fight.add_player("rival", at(0, 1)).unwrap();
        fight.set("rival", Change::Level(Skill::Strength, 400)).unwrap();
        fight.give(&[Change::AutoRetaliate(false)]);
        fight.set_protection("p", against, true).unwrap();
        fight.attack(attacker, "p").unwrap();
        fight.run(200);
        fight.wounds("p").into_iter().map(|it| it.1).collect::<Vec<_>>()
    };
    for (attacker, percent) in [("m", 0), ("rival", 60)] {
        let whole = wounds(attacker, AttackType::Magic);
        assert!(whole.iter().sum::<u32>() > 100);
        assert_eq!(
            wounds(attacker, AttackType::Melee),
            whole.iter().map(|it| it * percent / 100).collect::<Vec<_>>()
        );
    }
}

#[test]
fn one_mob_can_have_its_own_attack_type_spell_and_arrow() {
    let mut fight = Fight::new("", 5, 0);
    fight.add_mob("kin", "npc", at(5, 0)).unwrap();
    assert_eq!(fight.set_attack_type("m", Some(AttackType::Magic)), Err(Refusal::NoSpell));
    fight.set("m", Change::Spell(Some("fire_bolt"))).unwrap();
    fight.set_attack_type("m", Some(AttackType::Magic)).unwrap();
    fight.set_protection("m", AttackType::Ranged, true).unwrap();
    let saved = fight.save_state();
    fight.load_state(&saved).unwrap();
    assert!(fight.of("m").is_protected(AttackType::Ranged));
    assert_eq!(
        (fight.roll("m", "p").max_hit, fight.attack("kin", "p")),
        (12, Err(Refusal::OutOfRange))
    );
    fight.set_attack_type("m", None).unwrap();
    assert_eq!(fight.of("m").attack_type(), AttackType::Melee);
    assert_eq!(fight.set_attack_type("p", None), Err(Refusal::NotAMob));
}

#[test]
fn a_blade_lands_after_its_swing_and_not_before_its_owner_has_arrived() {
    for (x, swings, lands) in [(1, 1.0, 1.5), (2, 1.49, 1.99)] {
        let mut fight = Fight::new(DUMMY, x, 0);
        fight.engage("p", "m").unwrap();
        fight.step();
        let hit =
            fight.events().iter().find(|it| matches!(it.what, Happening::Damaged { .. })).unwrap();
        let timing = fight.hit_timing(hit, 1.0, None);
        assert!((timing.swings - swings).abs() + (timing.lands - lands).abs() < 1e-9, "{timing:?}");
    }
}

#[test]
fn a_launch_takes_the_heights_that_are_set_after_its_tick() {
    let (mut fight, mut client) = (Fight::new(DUMMY, 5, 0), Fight::new(DUMMY, 5, 0));
    client.apply_view(&fight.take_view("p").unwrap()).unwrap();
    fight.give_wind_strike(1);
    fight.engage("p", "m").unwrap();
    fight.step();
    let [player, mob] = ["p", "m"].map(|id| fight.of(id).handle());
    fight.set_heights(&[(player, 2.0), (mob, -1.0), (mob, f32::NAN)]);
    let heights =
        pick!(Happening::ProjectileLaunched(it) => [it.source_position.y, it.target_position.y]);
    assert_eq!(fight.seen("p", heights), [(1, [2.0, -1.0])]);
    assert_eq!(
        fight.projectiles().map(|it| heights(it.what)).collect::<Vec<_>>(),
        [Some([2.0, -1.0])]
    );
    client.apply_view(&fight.take_view("p").unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(client.events().iter().filter_map(|it| heights(it.what))),
        [[2.0, -1.0]]
    );
}
