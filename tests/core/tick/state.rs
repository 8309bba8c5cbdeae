use tandem_core::Vec3;
use tandem_core::tick::{AttackType, Bonus, Change, Refusal, Skill, Style, Tile};

use super::support::{ARCHER, Fight, at};

#[test]
fn bad_input_is_refused_with_its_reason_and_changes_nothing() {
    let mut fight = Fight::new("", 1, 0);
    let before = fight.0.clone();
    let far = [Vec3::NAN, Vec3::INFINITY, Vec3::X * 1e30, Vec3::new(0.0, f32::NAN, 0.0)];
    for position in far {
        assert_eq!(fight.add_player("new", position), Err(Refusal::InvalidPosition));
        assert_eq!(fight.add_mob("new", "npc", position), Err(Refusal::InvalidPosition));
        assert_eq!(fight.set("p", Change::Position(position)), Err(Refusal::InvalidPosition));
        assert_eq!(fight.set("m", Change::Spawn(position)), Err(Refusal::InvalidPosition));
        assert_eq!(fight.walk_to("p", position), Err(Refusal::InvalidPosition));
    }
    assert_eq!(fight.add_player("m", at(4, 4)), Err(Refusal::DuplicateId));
    assert_eq!(fight.add_mob("new", "dragon", at(4, 4)), Err(Refusal::UnknownNpc));
    assert_eq!(fight.remove("nobody"), Err(Refusal::UnknownId));
    assert_eq!(fight.walk_to("m", at(4, 4)), Err(Refusal::NotAPlayer));
    let whole_map = [i32::MIN, i32::MAX].map(|end| Tile { x: end, z: end });
    assert_eq!(
        fight.grid.set_area_blocked(whole_map[0], whole_map[1], true),
        Err(Refusal::InvalidArea)
    );
    let changes = [
        ("nobody", Change::Cure, Refusal::UnknownId),
        ("p", Change::Level(Skill::Attack, 0), Refusal::InvalidLevel),
        ("m", Change::Level(Skill::Magic, 1000), Refusal::InvalidLevel),
        ("p", Change::Level(Skill::Ranged, (1 << 32) + 5), Refusal::InvalidLevel),
        ("p", Change::Level(Skill::Constitution, i64::MAX), Refusal::InvalidHealth),
        ("p", Change::Health(-1), Refusal::InvalidHealth),
        ("p", Change::Health(1_000_001), Refusal::InvalidHealth),
        ("p", Change::Weapon(Some("spoon")), Refusal::UnknownWeapon),
        ("p", Change::Arrow(Some("air_rune")), Refusal::UnknownArrow),
        ("p", Change::Spell(Some("")), Refusal::UnknownSpell),
        ("p", Change::Ammunition("sword", 1), Refusal::UnknownAmmunition),
        ("p", Change::Ammunition("air_rune", -1), Refusal::InvalidCount),
        ("p", Change::Style(AttackType::Melee, Style::Rapid), Refusal::InvalidStyle),
        ("p", Change::Prayer(Skill::Attack, 0), Refusal::InvalidPrayer),
        ("p", Change::Bonus(Bonus::MeleeAttack, i64::MIN), Refusal::InvalidBonus),
        ("p", Change::Spawn(Vec3::ZERO), Refusal::NotAMob),
        ("m", Change::Weapon(Some("sword")), Refusal::NotAPlayer),
    ];
    for (id, change, reason) in changes {
        assert_eq!(fight.set(id, change), Err(reason), "{change:?}");
    }
    assert_eq!(fight.0, before);
}

#[test]
fn the_most_extreme_figures_that_are_allowed_overflow_nothing() {
    let rules = "tick_ms: 60000, rolls: (player_base: 100, mob_base: 100, bonus_base: 1000, max_hit_divisor: 1)";
    for bonus in [-1000, 1000] {
        let npc = format!(
            "stats: (ranged: 999, defense: 999, defense_bonus: {bonus}), combat: ({ARCHER}, aggressive: true, aggro_range: 64)"
        );
        let mut fight = Fight::with_rules(rules, &npc, 999_998, -999_999);
        fight.mob_ai = true;
        fight.walk_to("p", at(-999_999, 999_999)).unwrap();
        fight.step();
        fight.put("p", 999_999, -999_999);
        for skill in [Skill::Attack, Skill::Strength, Skill::Defense] {
            fight.give(&[Change::Level(skill, 999), Change::Prayer(skill, 1000)]);
        }
        fight.give(
            &[Bonus::MeleeAttack, Bonus::MeleeStrength, Bonus::RangedDefense]
                .map(|kind| Change::Bonus(kind, bonus)),
        );
        assert_eq!(fight.roll("p", "m").attack_roll, 10_093 * (1000 + bonus as i32));
        fight.run(30);
    }
}

#[test]
fn a_handle_never_comes_to_mean_another_fighter() {
    let mut fight = Fight::new("", 1, 0);
    let old = fight.of("m").handle();
    fight.remove("m").unwrap();
    let new = fight.add_mob("m", "npc", at(1, 0)).unwrap();
    assert!(old != new && fight.fighter_at(old).is_none());
    assert_eq!(fight.fighter_at(i64::from(new).into()).unwrap().id(), "m");
}
