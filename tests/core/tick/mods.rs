use proptest::prelude::*;
use tandem_core::tick::{Mods, Skill, TickData, World};
use tandem_core::{Random, Vec3};

use crate::support::seeded;

const FILES: [&str; 12] = [
    "()",
    r#"(npcs: [(id: "a", stats: (attack: 2))])"#,
    r#"(npcs: [(id: "a", stats: (strength: 3))])"#,
    r#"(npcs: [(id: "a"), (id: "b", combat: (respawn_ms: 900))])"#,
    r#"(npcs: [(id: "b", combat: (respawn_ticks: 4, spell_id: "zap"))])"#,
    r#"(npcs: [(id: "b"), (id: "a", stats: (health: 0))])"#,
    r#"(defaults: (npc: (stats: (magic: 7))), rules: (speed: 9))"#,
    r#"(defaults: (npc: (stats: (magic: 8))), npcs: [(id: "a")])"#,
    r#"(runes: ["x"], spells: [(id: "zap", element: "air", max_hit: 1, runes: {"x": 2})])"#,
    r#"(spells: [(id: "zap", max_hit: 5)])"#,
    r#"(weapons: [(id: "sword", supplies: "x")])"#,
    r#"(arrows: [(id: "x", strength: 1)])"#,
];

fn fresh() -> (World, Mods) {
    let data = TickData::built_in().unwrap();
    (World::new(data.clone(), Random::new(1)), Mods::new(data))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn loading_one_by_one_gives_what_loading_the_files_together_does(
        loads in prop::collection::vec((0..4_usize, 0..FILES.len()), 1..14),
    ) {
        let ((mut world, mut mods), mut loaded) = (fresh(), Vec::<(&str, &str)>::new());
        for (name, text) in loads {
            let (file, mut tried) = ((["a.ron", "b.ron", "c.ron", "d.ron"][name], FILES[text]), loaded.clone());
            match tried.iter_mut().find(|(name, _)| *name == file.0) {
                Some(earlier) => *earlier = file,
                None => tried.push(file),
            }
            let mut expected = world.clone();
            let together = TickData::built_in().unwrap().with_files(&tried);
            prop_assert_eq!(mods.load(&mut world, file.0, file.1).is_ok(), together.is_ok());
            if let Ok(together) = together {
                expected.set_data(&together).unwrap();
                loaded = tried;
            }
            prop_assert!(world == expected, "{loaded:?}");
        }
    }
}

#[test]
fn a_file_reaches_living_mobs_and_outlasts_a_change_of_the_projects_data() {
    let (mut world, mut mods) = fresh();
    world.add_mob("m", "training_brawler", Vec3::ZERO).unwrap();
    let stats = |stats| format!(r#"(npcs: [(id: "training_brawler", stats: ({stats}))])"#);
    mods.load(&mut world, "mod.ron", &stats("attack: 30")).unwrap();
    let project = TickData::built_in().unwrap().with_files(&[("own.ron", &stats("defense: 20"))]);
    mods.set_project(&mut world, project.unwrap()).unwrap();
    let levels = |world: &World| {
        [Skill::Attack, Skill::Defense].map(|it| world.fighter("m").unwrap().level(it))
    };
    assert_eq!(levels(&world), [30, 20]);
    mods.load(&mut world, "mod.ron", &stats("")).unwrap();
    assert_eq!(levels(&world), [5, 20]);
}
