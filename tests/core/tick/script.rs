//! A brawl among a few fighters, and seeded lists of what a game might do to it.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use tandem_core::Random;
use tandem_core::tick::{AttackChoice, Change, Refusal, Skill, TickData, Tile, World};

use super::support::at;

pub const IDS: [&str; 8] = ["p0", "p1", "p2", "p3", "m0", "m1", "m2", "m3"];
pub const ITEMS: [&str; 4] = ["iron_arrow", "air_rune", "mind_rune", "water_rune"];
pub const STOCK: u32 = 12;
pub const NPCS: &str = r#"(
    defaults: (npc: (
        stats: (health: 9, attack: 20, strength: 20, ranged: 20, magic: 20),
        combat: (aggressive: true, aggro_range: 3, leash_range: 4, respawn_ticks: 8),
        movement: (wander_radius: 2),
    )),
    npcs: [
        (id: "adder", combat: (poisonous: true)),
        (id: "archer", combat: (attack_type: ranged, arrow_id: "steel_arrow")),
        (id: "mage", combat: (attack_type: magic, spell_id: "earth_strike")),
    ],
    rules: (poison: (interval: 5)),
)"#;

/// Each has a fighter's index, and a number that gives the rest.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Step,
    Attack(usize, usize),
    Engage(usize, usize),
    Walk(usize, usize),
    Equip(usize, usize),
    Block(usize, usize),
    Remove(usize),
    /// Brings back one who was removed, or a player who is dead.
    Return(usize),
}

impl Act {
    pub fn numbered(kind: usize, who: usize, number: usize) -> Self {
        match kind {
            0..5 => Self::Attack(who, number),
            5..8 => Self::Engage(who, number),
            8 => Self::Walk(who, number),
            9 | 10 => Self::Equip(who, number),
            11 => Self::Block(who, number),
            12 => Self::Remove(who),
            13..17 => Self::Return(who),
            _ => Self::Step,
        }
    }

    pub fn on(self, world: &mut World) -> Result<(), Refusal> {
        let spot = |number: usize| Tile { x: number as i32 % 8, z: number as i32 / 8 % 8 };
        match self {
            Self::Step => world.step(),
            Self::Attack(who, number) => {
                let attack_type = [None, None, None, Some("melee"), Some("ranged"), Some("magic")]
                    [number / 8 % 6];
                let spell_id = (number % 7 == 0).then_some("water_strike");
                world.request_attack(
                    IDS[who],
                    IDS[number % 8],
                    AttackChoice { attack_type, spell_id, arrow_id: None },
                )?;
            }
            Self::Engage(who, number) => world.engage(IDS[who], IDS[number % 8])?,
            Self::Walk(who, number) => world.walk_to(IDS[who], spot(number).centre(0.0))?,
            Self::Equip(who, number) => {
                world.set(
                    IDS[who],
                    Change::Weapon(Some(["sword", "shortbow", "air_staff"][number % 3])),
                )?;
                world.set(IDS[who], Change::Spell((number % 4 == 2).then_some("wind_strike")))?;
            }
            Self::Block(parity, number) => world.grid.set_blocked(spot(number), parity % 2 == 0),
            Self::Remove(who) => world.remove(IDS[who])?,
            Self::Return(who) => match world.fighter(IDS[who]) {
                None => arrive(world, who),
                Some(fighter) if fighter.is_alive() || who >= 4 => {}
                Some(_) => world.set(IDS[who], Change::Health(10))?,
            },
        }
        Ok(())
    }
}

pub fn script() -> impl Strategy<Value = Vec<Act>> {
    let act = (0..30_usize, 0..8_usize, 0..336_usize)
        .prop_map(|(kind, who, number)| Act::numbered(kind, who, number));
    prop::collection::vec(act, 1..400)
}

/// The same in every build, and with every version of proptest.
pub fn fixed_script(length: usize) -> impl Iterator<Item = Act> {
    (0..length as u32).map(|index| {
        let dice = crc32fast::hash(&index.to_le_bytes()) as usize;
        Act::numbered(dice % 30, dice / 30 % 8, dice / 240 % 336)
    })
}

fn arrive(world: &mut World, who: usize) {
    let (id, position) = (IDS[who], at(who as i32 % 4 * 2, who as i32 / 4 * 3));
    if who >= 4 {
        world.add_mob(id, ["adder", "archer", "mage"][who % 3], position).unwrap();
        return;
    }
    world.add_player(id, position).unwrap();
    let levels = [Skill::Attack, Skill::Strength, Skill::Ranged, Skill::Magic]
        .map(|skill| Change::Level(skill, 20));
    let stock = ITEMS.map(|item| Change::Ammunition(item, STOCK.into()));
    for change in levels.into_iter().chain(stock).chain([Change::Arrow(Some("iron_arrow"))]) {
        world.set(id, change).unwrap();
    }
    Act::Equip(who, who).on(world).unwrap();
}

pub fn empty(seed: u64) -> World {
    static DATA: LazyLock<Arc<TickData>> =
        LazyLock::new(|| TickData::built_in().unwrap().with_files(&[("npcs.ron", NPCS)]).unwrap());
    World::new(DATA.clone(), Random::new(seed))
}

pub fn brawl(seed: u64) -> World {
    let mut world = empty(seed);
    (0..IDS.len()).for_each(|who| arrive(&mut world, who));
    world
}
