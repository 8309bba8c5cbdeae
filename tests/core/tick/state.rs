use tandem_core::tick::{
    AttackChoice, AttackType, Bonus, Change, Happening, Refusal, Skill, Style, Tile, World,
};
use tandem_core::{Random, Vec3};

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

const IDS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// Orders, arrivals and departures that depend only on the tick.
fn churn(world: &mut World) {
    let tick = world.tick() as usize;
    let (one, other) = (IDS[tick % 8], IDS[tick / 3 % 8]);
    let spot = at((tick % 7) as i32, (tick % 5) as i32);
    let _ = match tick % 23 {
        0 => world.remove(one),
        1..4 => world.add_player(one, spot).map(drop),
        4..7 => world
            .add_mob(one, ["npc", "training_brawler", "training_mage"][tick % 3], spot)
            .map(drop),
        7 => world.walk_to(one, spot),
        8 => world.set(one, Change::Health(3)),
        9..14 => world.request_attack(one, other, AttackChoice::OWN),
        _ => world.engage(one, other),
    };
    world.step();
}

fn brawl(seed: u64) -> World {
    let npc = format!(
        "stats: (health: 6), movement: (wander_radius: 3), combat: ({ARCHER}, aggressive: true, aggro_range: 5, poisonous: true)"
    );
    let mut world = Fight::wild(&npc, 3, 3).0;
    world.random = Random::new(seed);
    world
}

#[test]
fn a_world_that_is_saved_and_restored_goes_on_the_same() {
    let (mut straight, mut restored, mut reseeded) = (brawl(1), brawl(1), brawl(2));
    for tick in 0..600 {
        [&mut straight, &mut restored, &mut reseeded].into_iter().for_each(churn);
        assert_eq!(straight.events(), restored.events());
        if tick % 7 == 0 {
            straight.clear_events();
            restored.clear_events();
            restored = ron::from_str(&ron::to_string(&restored).unwrap()).unwrap();
        }
    }
    assert_eq!(straight, restored);
    assert!(IDS.iter().any(|id| straight.fighter(id).map(|it| it.health())
        != reseeded.fighter(id).map(|it| it.health())));
}

#[test]
fn every_fight_that_starts_ends_once_and_nobody_fights_the_dead() {
    let (mut world, mut open, mut ended) = (brawl(5), Vec::new(), 0);
    for _ in 0..20_000 {
        churn(&mut world);
        for event in world.events() {
            let pair = (event.subject, event.other);
            match event.what {
                Happening::CombatStarted => open.push(pair),
                Happening::CombatEnded(_) => {
                    open.swap_remove(open.iter().position(|&known| known == pair).unwrap());
                    ended += 1;
                }
                _ => {}
            }
        }
        world.clear_events();
        assert_eq!(
            open.len(),
            world.fighters().filter(|fighter| world.is_in_combat(fighter.id())).count()
        );
        assert!(
            open.iter()
                .flat_map(|&(one, other)| [one, other])
                .all(|handle| world.fighter_at(handle).unwrap().is_alive())
        );
    }
    assert!(ended > 1000, "{ended}");
}
