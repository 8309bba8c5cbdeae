use std::ops::{Deref, DerefMut};

use tandem_core::tick::{
    Attack, AttackChoice, Change, FighterView, Happening, Refusal, Roll, Skill, Tick, TickData,
    Tile, World,
};
use tandem_core::{Random, Vec3};

pub fn at(x: i32, z: i32) -> Vec3 {
    Tile { x, z }.centre(0.0)
}

/// The player `p` at (0, 0) and the mob `m`, both too healthy to die by chance. The events stay.
pub struct Fight(pub World);

impl Deref for Fight {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for Fight {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}

impl Fight {
    /// `npc` is the RON of the mob's fields, but for its id. It has no AI.
    pub fn new(npc: &str, x: i32, z: i32) -> Self {
        Self::with_rules("", npc, x, z)
    }

    pub fn with_rules(rules: &str, npc: &str, x: i32, z: i32) -> Self {
        let file = format!(
            "(rules: ({rules}), defaults: (npc: (stats: (health: 1000000))), npcs: [(id: \"npc\", {npc})])"
        );
        let data = TickData::built_in().unwrap().with_files(&[("test.ron", &file)]).unwrap();
        let mut fight = Self(World::new(data, Random::new(1)));
        fight.mob_ai = false;
        fight.add_player("p", at(0, 0)).unwrap();
        fight.add_mob("m", "npc", at(x, z)).unwrap();
        fight.give(&[Change::Level(Skill::Constitution, 1_000_000)]);
        fight
    }

    /// With AI, and a player that does not strike back.
    pub fn wild(npc: &str, x: i32, z: i32) -> Self {
        let mut fight = Self::new(npc, x, z);
        fight.mob_ai = true;
        fight.give(&[Change::AutoRetaliate(false)]);
        fight
    }

    pub fn give(&mut self, changes: &[Change]) {
        changes.iter().for_each(|&change| self.set("p", change).unwrap());
    }

    pub fn give_bow(&mut self, bow: &str, arrow: &str, count: i64) {
        self.give(&[
            Change::Weapon(Some(bow)),
            Change::Arrow(Some(arrow)),
            Change::Ammunition(arrow, count),
        ]);
    }

    pub fn give_wind_strike(&mut self, casts: i64) {
        self.give(&[
            Change::Spell(Some("wind_strike")),
            Change::Ammunition("air_rune", casts),
            Change::Ammunition("mind_rune", casts),
        ]);
    }

    pub fn put(&mut self, id: &str, x: i32, z: i32) {
        self.set(id, Change::Position(at(x, z))).unwrap();
    }

    pub fn attack(&mut self, attacker: &str, target: &str) -> Result<(), Refusal> {
        self.request_attack(attacker, target, AttackChoice::OWN)
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Where the fighter stands after each tick.
    pub fn trail(&mut self, id: &str, ticks: u32) -> Vec<(i32, i32)> {
        let step = |_| {
            self.step();
            self.tile(id)
        };
        (0..ticks).map(step).collect()
    }

    pub fn of(&self, id: &str) -> FighterView<'_> {
        self.fighter(id).unwrap()
    }

    pub fn tile(&self, id: &str) -> (i32, i32) {
        (self.of(id).tile().x, self.of(id).tile().z)
    }

    /// What `pick` makes of the events about `id`, with their ticks.
    pub fn seen<T>(&self, id: &str, pick: impl Fn(Happening) -> Option<T>) -> Vec<(Tick, T)> {
        let about = self.events().iter().filter(|event| self.id_of(event.subject) == id);
        about.filter_map(|event| Some((event.tick, pick(event.what)?))).collect()
    }

    pub fn attacks(&self, id: &str) -> Vec<(Tick, Attack)> {
        self.seen(id, pick!(Happening::Attacked(attack) => attack))
    }

    pub fn swings(&self, id: &str) -> Vec<Tick> {
        ticks(self.attacks(id))
    }

    pub fn wounds(&self, id: &str) -> Vec<(Tick, u32)> {
        self.seen(id, pick!(Happening::Damaged { amount, .. } => amount))
    }

    pub fn roll(&mut self, attacker: &str, target: &str) -> Roll {
        self.attack(attacker, target).unwrap();
        self.attacks(attacker).last().unwrap().1.roll
    }
}

pub fn ticks<T>(seen: Vec<(Tick, T)>) -> Vec<Tick> {
    seen.into_iter().map(|(tick, _)| tick).collect()
}

macro_rules! pick {
    ($pattern:pat => $value:expr) => {
        |what| if let $pattern = what { Some($value) } else { None }
    };
}
pub(crate) use pick;

pub const ARCHER: &str = r#"attack_type: ranged, arrow_id: "bronze_arrow""#;
pub const MAGE: &str = r#"attack_type: magic, spell_id: "wind_strike""#;
pub const DUMMY: &str = "combat: (retaliates: false)";

/// Each call gives a number from 0 to its argument, the same in every build.
pub fn numbers(seed: u64) -> impl FnMut(u32) -> i32 {
    let mut state = seed;
    move |most| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((state >> 33) as u32 % (most + 1)) as i32
    }
}
