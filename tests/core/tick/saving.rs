use proptest::prelude::*;
use tandem_core::Random;
use tandem_core::tick::{Skill, TickData, Word, World};

use super::script::{Act, IDS, ITEMS, NPCS, brawl, empty, fixed_script, script};
use crate::snapshot::resealed;
use crate::support::seeded;

/// The events in words, which do not depend on the order of the data.
fn play(world: &mut World, act: Act) -> String {
    let outcome = act.on(world);
    let story = world.events().iter().map(|event| {
        let what = format!("{:?}", event.what);
        let without_places: Vec<_> = what
            .split("Id(")
            .map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()))
            .collect();
        format!(
            "{} {} {} {}",
            event.tick,
            world.id_of(event.subject),
            world.id_of(event.other),
            without_places.concat()
        )
    });
    let story = format!("{outcome:?} {:?}", story.collect::<Vec<_>>());
    world.clear_events();
    story
}

fn checksum(world: &World) -> u32 {
    // The bytes hold their own CRC, and the CRC of such a whole tells little.
    crc32fast::hash(&world.save_state()[16..])
}

fn with_projectiles_in_flight() -> World {
    let mut world = brawl(1);
    for (index, act) in fixed_script(9000).enumerate() {
        play(&mut world, act);
        if index > 100 && world.projectiles().count() >= 2 && world.fighters().count() < IDS.len() {
            return world;
        }
    }
    panic!("nobody shot");
}

fn world_with(files: &[&str]) -> World {
    let files: Vec<_> = files.iter().map(|&text| ("test.ron", text)).collect();
    World::new(TickData::built_in().unwrap().with_files(&files).unwrap(), Random::new(9))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_world_that_is_rewound_and_replayed_at_every_act_has_the_same_checksums(seed: u64, acts in script()) {
        let (mut straight, mut rewound) = (brawl(seed), empty(0));
        let (mut states, mut record) = (Vec::new(), Vec::new());
        for &act in &acts {
            states.push(straight.save_state());
            record.push((play(&mut straight, act), checksum(&straight)));
        }
        for (start, state) in states.iter().enumerate() {
            prop_assert_eq!(rewound.load_state(state), Ok(()));
            for (&act, expected) in acts.iter().zip(&record).skip(start).take(6) {
                prop_assert_eq!(&(play(&mut rewound, act), checksum(&rewound)), expected);
            }
        }
    }
}

#[test]
fn a_seeded_tick_fight_gives_the_same_events_in_every_build() {
    let stories = [1, 2].map(|seed| {
        let mut world = brawl(seed);
        fixed_script(5000).for_each(|act| _ = act.on(&mut world));
        (crc32fast::hash(&postcard::to_stdvec(world.events()).unwrap()), checksum(&world))
    });
    assert_ne!(stories[0], stories[1]);
    assert_eq!(stories[0], (967_552_192, 50_459_972));
}

#[test]
fn a_state_goes_on_the_same_under_data_that_has_grown_and_is_in_another_order() {
    let mut first = with_projectiles_in_flight();
    let newcomers = r#"(npcs: [(id: "mage", stats: (health: 9, attack: 20, strength: 20, ranged: 20, magic: 20),
        combat: (aggressive: true, aggro_range: 3, leash_range: 4, respawn_ticks: 8), movement: (wander_radius: 2)), (id: "newt")])"#;
    let mut second = world_with(&[newcomers, NPCS]);
    second.load_state(&first.save_state()).unwrap();
    assert_ne!(first.save_state(), second.save_state());
    for act in fixed_script(500) {
        assert_eq!(play(&mut first, act), play(&mut second, act));
    }
}

#[test]
fn a_state_that_needs_what_the_data_lacks_is_refused_by_name_and_changes_nothing() {
    let mut world = world_with(&[]);
    world.add_player("ann", tandem_core::Vec3::ZERO).unwrap();
    let before = world.clone();
    let refusal = world.load_state(&brawl(1).save_state()).unwrap_err();
    assert_eq!(refusal.to_string(), "needs the NPC \"archer\", which the world's data lacks");
    assert_eq!(world, before);
    assert_eq!(world.load_state(&empty(1).save_state()), Ok(()));
}

/// A number of any size can come of one byte, since postcard's integers vary in length.
#[test]
fn damage_at_any_place_under_a_true_checksum_is_refused_or_harmless() {
    let good = with_projectiles_in_flight().save_state();
    let damages: [&[u8]; 8] = [
        &[0],
        &[1],
        &[5],
        &[0x7f],
        &[0xff],
        &[0xff, 0xff, 1],
        &[0xfe, 0xff, 0xff, 0xff, 0x0f],
        &[0xff, 0xff, 0xff, 0xff, 0x0f],
    ];
    let (mut refused, mut played) = (0, 0);
    for (place, damage) in (16..good.len()).flat_map(|place| damages.map(|damage| (place, damage)))
    {
        let mut bytes = [&good[..place], damage, &good[place + 1..]].concat();
        let length = bytes.len() as u32 - 16;
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        let mut world = empty(1);
        if world.load_state(&resealed(bytes)).is_err() {
            assert_eq!(world, empty(1));
            refused += 1;
            continue;
        }
        (0..12).for_each(|_| world.step());
        fixed_script(60).for_each(|act| _ = act.on(&mut world));
        for fighter in world.fighters() {
            assert!(
                fighter.position_at(0.5).is_finite()
                    && fighter.health() <= fighter.level(Skill::Constitution)
            );
            _ = (
                fighter.yaw(),
                fighter.emote().word(),
                fighter.ammunition(ITEMS[0]),
                world.combat_data(fighter.id()),
            );
        }
        assert_eq!(empty(1).load_state(&world.save_state()), Ok(()), "{damage:?} at {place}");
        played += 1;
    }
    assert!(refused > 1000 && played > 1000, "{refused}, {played}");
}
