//! Version 0.1.0 wrote both files in `snapshots/`: the bytes, and what `describe` said of that world.
//! They never change.

use std::fmt::Write;

use tandem_core::tick::{AttackType, Bonus, Cause, Happening, Skill, Tile, Word, World};

use super::script::{ITEMS, empty};

const BYTES: &[u8] = include_bytes!("snapshots/battle.1.bin");

fn describe(world: &World) -> String {
    let random = postcard::to_stdvec(&world.random).unwrap();
    let mut text =
        format!("tick {} + {:.2}, random {random:?}\n", world.tick(), world.clock.fraction());
    for z in -2..4 {
        text.extend(
            (-10..22).map(|x| if world.grid.is_walkable(Tile { x, z }) { '.' } else { '#' }),
        );
        text.push('\n');
    }
    for it in world.fighters() {
        let (npc, weapon) = (it.npc().map(|it| &it.id), it.weapon().map(|it| &it.id));
        let (arrow, spell) = (it.arrow().map(|it| &it.id), it.spell().map(|it| &it.id));
        let skills: Vec<_> = Skill::ALL
            .iter()
            .map(|&skill| (it.level(skill), it.prayer(skill), it.xp(skill)))
            .collect();
        let bonuses: Vec<_> = Bonus::ALL.iter().map(|&bonus| it.bonus(bonus)).collect();
        let styles: Vec<_> = AttackType::ALL.iter().map(|&kind| it.style(kind)).collect();
        let lines = [
            format!(
                "{:?}",
                (i64::from(it.handle()), npc, it.mob_state(), it.health(), it.is_poisoned())
            ),
            format!(
                "{:?}",
                (it.position_at(0.0).to_array(), it.position().to_array(), it.yaw(), it.emoting())
            ),
            format!("{:?}", (weapon, arrow, spell, ITEMS.map(|item| it.ammunition(item)))),
            format!("{:?}", (skills, bonuses)),
            format!("{:?}", (styles, it.retaliates(), it.refusals())),
            format!("{:?}", world.combat_data(it.id())),
        ];
        writeln!(text, "{}\n  {}", it.id(), lines.join("\n  ")).unwrap();
    }
    for event in world.projectiles() {
        let Happening::ProjectileLaunched(it) = event.what else { panic!("{event:?}") };
        let who = (
            world.id_of(event.subject),
            world.id_of(event.other),
            world.data().missile_id(it.missile),
        );
        let ends = [it.source_position.to_array(), it.target_position.to_array()];
        let times = (event.tick, it.delay_ms, it.travel_duration_ms, it.hit_tick);
        writeln!(text, "{who:?} {ends:?} {times:?}").unwrap();
    }
    text
}

fn loaded() -> World {
    let mut world = empty(0);
    world.load_state(BYTES).unwrap();
    world
}

#[test]
fn released_bytes_decode_to_the_state_that_was_saved() {
    assert_eq!(BYTES[4..8], [1, 0, 0, 0]);
    assert_eq!(describe(&loaded()), include_str!("snapshots/battle.1.txt"));
}

#[test]
fn a_released_save_is_saved_again_in_format_2_with_nothing_lost() {
    let (bytes, mut world) = (loaded().save_state(), empty(0));
    assert_eq!(bytes[4..8], [2, 0, 0, 0]);
    world.load_state(&bytes).unwrap();
    assert_eq!(world, loaded());
}

#[test]
fn the_walks_projectiles_poison_and_respawns_of_a_released_save_go_on() {
    let mut world = loaded();
    (0..8).for_each(|_| world.step());
    let has = |id, wanted: &dyn Fn(Happening) -> bool| {
        world.events().iter().any(|event| world.id_of(event.subject) == id && wanted(event.what))
    };
    let hit_by =
        |wanted| move |what| matches!(what, Happening::Damaged { cause, .. } if cause == wanted);
    assert_eq!(world.fighter("walker").unwrap().tile(), Tile { x: 9, z: -20 });
    assert!(has("target", &hit_by(Cause::Ranged)) && has("target", &hit_by(Cause::Magic)));
    assert!(has("bitten", &hit_by(Cause::Poison)));
    assert!(has("corpse", &|what| what == Happening::Respawned));
}
