use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tandem_core::tick::{
    Attack, FighterView, Handle, Happening, Kind, MobState, Skill, Word, World,
};

use super::script::{Act, ITEMS, STOCK, brawl, fixed_script, script};
use crate::support::seeded;

/// In the order of `ITEMS`.
fn price(missile: &str, weapon: &str) -> [u32; 4] {
    let air = u32::from(weapon != "air_staff");
    match missile {
        "iron_arrow" => [1, 0, 0, 0],
        "wind_strike" => [0, air, 1, 0],
        "water_strike" => [0, air, 1, 1],
        other => panic!("no player has {other}"),
    }
}

fn whole(world: &World, fighter: Handle) -> u32 {
    world.fighter_at(fighter).unwrap().level(Skill::Constitution)
}

/// All that a request could cost anyone.
fn stakes(world: &World) -> String {
    let fighters = world.fighters().map(|it| {
        let (stock, xp) = (
            ITEMS.map(|item| it.ammunition(item)),
            Skill::ALL.iter().map(|&skill| it.xp(skill)).sum::<f64>(),
        );
        (it.health(), stock, xp, it.yaw(), it.emoting(), it.mob_state(), world.combat_data(it.id()))
    });
    format!(
        "{:?}",
        (fighters.collect::<Vec<_>>(), world.projectiles().collect::<Vec<_>>(), &world.random)
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn health_changes_only_by_reported_damage_and_respawns_and_by_healing_at_home(seed: u64, acts in script()) {
        let mut world = brawl(seed);
        for act in acts {
            let mut ledger: BTreeMap<Handle, u32> = world.fighters().map(|it| (it.handle(), it.health())).collect();
            let is_returning = |it: &FighterView| it.mob_state() == Some(MobState::Return);
            let mut may_heal: BTreeSet<Handle> = world.fighters().filter(is_returning).map(|it| it.handle()).collect();
            act.on(&mut world).ok();
            for event in world.events() {
                let Some(left) = ledger.get_mut(&event.subject) else { continue };
                match event.what {
                    Happening::Damaged { amount, health, .. } => {
                        if may_heal.remove(&event.subject) && health + amount > *left {
                            *left = whole(&world, event.subject);
                        }
                        prop_assert!(*left > 0 && amount <= *left);
                        *left -= amount;
                        prop_assert_eq!(*left, health);
                    }
                    Happening::Died { .. } => prop_assert_eq!(*left, 0),
                    Happening::Respawned => {
                        prop_assert_eq!(*left, 0);
                        *left = whole(&world, event.subject);
                    }
                    _ => {}
                }
            }
            for (handle, left) in ledger {
                let Some(health) = world.fighter_at(handle).map(|it| it.health()) else { continue };
                prop_assert!(health == left || (may_heal.contains(&handle) && health == whole(&world, handle)));
            }
            world.clear_events();
        }
    }

    #[test]
    fn ammunition_is_either_held_or_was_spent_on_a_reported_attack(seed: u64, acts in script()) {
        let (mut world, mut spent) = (brawl(seed), BTreeMap::<Handle, [u32; 4]>::new());
        for act in acts {
            act.on(&mut world).ok();
            for event in world.events() {
                if let Happening::Attacked(Attack { attacker_type: Kind::Player, missile: Some(missile), .. }) = event.what {
                    let weapon = world.fighter_at(event.subject).unwrap().weapon().unwrap();
                    let costs = price(world.data().missile_id(missile), &weapon.id);
                    spent.entry(event.subject).or_default().iter_mut().zip(costs).for_each(|(total, cost)| *total += cost);
                }
            }
            world.clear_events();
            for player in world.fighters().filter(|it| it.kind() == Kind::Player) {
                for (item, spent) in ITEMS.into_iter().zip(spent.get(&player.handle()).copied().unwrap_or_default()) {
                    prop_assert_eq!(player.ammunition(item) + spent, STOCK);
                }
            }
        }
    }

    #[test]
    fn a_refused_attack_costs_nothing_now_or_later(seed: u64, acts in script()) {
        // The twin is spared the refused requests, so only the rate limit could part the two.
        let lenient = [("lenient.ron", "(rules: (rate_limit: (per_tick: 1000, per_window: 1000)))")];
        let mut world = brawl(seed);
        world.set_data(&world.data().with_files(&lenient).unwrap()).unwrap();
        let mut twin = world.clone();
        for act in acts {
            match (act, act.on(&mut world)) {
                (Act::Attack(..) | Act::Engage(..), Err(refusal)) => {
                    let reported: Vec<_> = world.events().iter().map(|event| event.what).collect();
                    prop_assert_eq!(reported, [Happening::AttackFailed(refusal)]);
                    prop_assert_eq!(stakes(&world), stakes(&twin));
                }
                (_, outcome) => {
                    prop_assert_eq!(act.on(&mut twin), outcome);
                    prop_assert_eq!(world.events(), twin.events());
                }
            }
            world.clear_events();
            twin.clear_events();
        }
    }

    #[test]
    fn every_fight_that_starts_ends_once_and_nobody_fights_the_dead(seed: u64, acts in script()) {
        let (mut world, mut open) = (brawl(seed), BTreeSet::new());
        for act in acts {
            act.on(&mut world).ok();
            for event in world.events() {
                match event.what {
                    Happening::CombatStarted => prop_assert!(open.insert([event.subject, event.other])),
                    Happening::CombatEnded(_) => prop_assert!(open.remove(&[event.subject, event.other])),
                    _ => {}
                }
            }
            world.clear_events();
            prop_assert_eq!(open.len(), world.fighters().filter(|it| world.is_in_combat(it.id())).count());
            prop_assert!(open.iter().flatten().all(|&handle| world.fighter_at(handle).unwrap().is_alive()));
        }
    }
}

#[test]
fn the_scripts_reach_what_the_properties_are_about() {
    let mut world = brawl(1);
    fixed_script(30_000).for_each(|act| _ = act.on(&mut world));
    let story = format!("{:?}", world.events());
    for word in [
        "NoArrows",
        "NoRunes",
        "OnCooldown",
        "OutOfRange",
        "BlockedTile",
        "Poison,",
        "Respawned",
        "TargetRemoved",
    ] {
        assert!(story.contains(word), "{word}");
    }
}
