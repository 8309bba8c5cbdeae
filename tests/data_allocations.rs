//! Work is counted in allocated bytes. A binary of its own, since it replaces the allocator.
#![allow(clippy::unwrap_used)]

use allocation_counter::measure;
use tandem_core::Random;
use tandem_core::tick::{Mods, TickData, World};

/// The bytes that it takes to load `count` files, and then each of them again.
fn cost(count: u32, file: fn(u32) -> (String, String)) -> u64 {
    let data = TickData::built_in().unwrap();
    let (mut world, mut mods) = (World::new(data.clone(), Random::new(1)), Mods::new(data));
    let files = (0..count).chain(0..count).map(file);
    measure(|| files.for_each(|(name, text)| mods.load(&mut world, &name, &text).unwrap()))
        .bytes_total
}

#[test]
fn ten_times_the_files_cost_about_ten_times_as_much() {
    let kinds: [fn(u32) -> (String, String); 3] = [
        |n| (format!("{n}.ron"), format!(r#"(npcs: [(id: "npc_{n}")])"#)),
        |n| {
            (
                format!("{n}.json"),
                format!(
                    r#"{{"spells": [{{"id": "s{n}", "element": "air", "baseMaxHit": 1, "runes": [{{"runeId": "r", "quantity": 1}}]}}]}}"#
                ),
            )
        },
        |n| ("same.ron".into(), format!(r#"(npcs: [(id: "npc_{n}")])"#)),
    ];
    for file in kinds {
        let (few, many) = (cost(100, file), cost(1000, file));
        assert!(many < few * 12, "{}: {few} bytes, then {many}", file(0).1);
    }
}
