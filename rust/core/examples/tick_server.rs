//! A tick fight with no engine: `cargo run --example tick_server`.

use tandem_core::tick::{Change, Happening, Skill, TickData, World};
use tandem_core::{Random, Vec3};

const NPCS: &str = r#"(npcs: [
    (id: "imp", stats: (health: 8), combat: (attack_type: magic, spell_id: "fire_strike", xp_reward: 20)),
])"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let data = TickData::built_in()?.with_files(&[("npcs.ron", NPCS)])?;
    let mut world = World::new(data, Random::new(7));
    world.add_mob("imp-1", "imp", Vec3::new(9.5, 0.0, 0.5))?;
    world.add_player("ann", Vec3::new(0.5, 0.0, 0.5))?;
    world.set("ann", Change::Level(Skill::Constitution, 50))?;
    world.set("ann", Change::Level(Skill::Ranged, 40))?;
    world.set("ann", Change::Weapon(Some("shortbow")))?;
    world.set("ann", Change::Arrow(Some("iron_arrow")))?;
    world.set("ann", Change::Ammunition("iron_arrow", 30))?;

    // What a client would ask for. A server then steps once every 600 ms.
    world.engage("ann", "imp-1")?;
    while world.is_in_combat("ann") {
        world.step();
        for event in world.events() {
            let (tick, subject, other) =
                (event.tick, world.id_of(event.subject), world.id_of(event.other));
            match event.what {
                Happening::Damaged { amount, .. } => {
                    println!("{tick:3}: {other} hits {subject} for {amount}")
                }
                Happening::Died { xp_reward } => {
                    println!("{tick:3}: {subject} dies, for {xp_reward} XP")
                }
                _ => {}
            }
        }
        world.clear_events();
    }
    Ok(())
}
