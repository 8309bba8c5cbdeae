//! The state of one player or mob.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::data::{Ammunition, NpcStats, StyleRules};
use super::poison::Poison;
use super::rate_limit::Limiter;
use super::roster::Record;
use super::{
    Arrow, AttackType, Bonus, Emoting, Handle, Id, Kind, Npc, Refusal, Skill, Spell, Style, Tick,
    TickData, Tile, Weapon, Word,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fighter {
    pub id: Arc<str>,
    pub role: Role,
    pub position: Vec3,
    pub tile: Tile,
    /// The tick of the last step, and where it began.
    pub last_step: Option<(Tick, Vec3)>,
    /// Along the ground, of any length.
    pub facing: (f32, f32),
    /// By skill.
    pub levels: [u32; Skill::ALL.len()],
    pub health: u32,
    /// Tells one life from the next.
    pub deaths: u32,
    pub last_attack: Option<Tick>,
    pub next_attack: Tick,
    pub in_flight: u32,
    /// Opened and closed by the roster alone.
    pub record: Option<Record>,
    pub poison: Option<Poison>,
    pub emoting: Option<Emoting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Role {
    Player(Box<Player>),
    Mob(Mob),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
    pub weapon: Option<Id<Weapon>>,
    pub arrow: Option<Id<Arrow>>,
    pub spell: Option<Id<Spell>>,
    pub stock: Counts<Ammunition>,
    /// By attack type.
    pub styles: [Style; AttackType::ALL.len()],
    /// By skill, in percent.
    pub prayers: [u16; Skill::ALL.len()],
    /// By bonus, from everything but the weapon and the arrow.
    pub bonuses: [i16; Bonus::ALL.len()],
    /// By skill.
    pub xp: [f64; Skill::ALL.len()],
    pub auto_retaliate: bool,
    pub immune_to_poison: bool,
    pub destination: Option<Tile>,
    pub limiter: Limiter,
    pub refusals: Counts<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mob {
    pub npc: Id<Npc>,
    pub spawn: Vec3,
    pub home: Tile,
    pub mind: Mind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mind {
    Idle { stroll: Option<Tile> },
    Hunt { prey: Life, in_range: bool },
    Return { stuck: u32 },
    Dead { respawn: Tick },
}

/// A fighter until it next dies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Life {
    pub fighter: Handle,
    pub deaths: u32,
}

/// A few counts; whatever is not listed has 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts<T>(pub Vec<(T, u32)>);

impl<T: Copy + PartialEq> Counts<T> {
    pub fn of(&self, thing: T) -> u32 {
        self.0.iter().find(|(listed, _)| *listed == thing).map_or(0, |&(_, count)| count)
    }

    pub fn set(&mut self, thing: T, count: u32) {
        match self.0.iter_mut().find(|(listed, _)| *listed == thing) {
            Some(entry) => entry.1 = count,
            None => self.0.push((thing, count)),
        }
    }
}

impl Fighter {
    pub fn new(id: &str, role: Role, position: Vec3, levels: [u32; 6]) -> Result<Self, Refusal> {
        Ok(Self {
            id: id.into(),
            role,
            position,
            tile: Tile::at(position)?,
            last_step: None,
            facing: (0.0, 0.0),
            levels,
            health: levels[Skill::Constitution as usize],
            deaths: 0,
            last_attack: None,
            next_attack: 0,
            in_flight: 0,
            record: None,
            poison: None,
            emoting: None,
        })
    }

    pub fn kind(&self) -> Kind {
        if self.player().is_some() { Kind::Player } else { Kind::Mob }
    }

    pub fn player(&self) -> Option<&Player> {
        if let Role::Player(player) = &self.role { Some(player) } else { None }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        if let Role::Player(player) = &mut self.role { Some(player) } else { None }
    }

    pub fn mob(&self) -> Option<&Mob> {
        if let Role::Mob(mob) = &self.role { Some(mob) } else { None }
    }

    pub fn npc<'a>(&self, data: &'a TickData) -> Option<&'a Npc> {
        Some(&data.npcs()[self.mob()?.npc])
    }

    /// A player has none.
    pub fn set_mind(&mut self, mind: Mind) {
        if let Role::Mob(mob) = &mut self.role {
            mob.mind = mind;
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn level(&self, skill: Skill) -> u32 {
        self.levels[skill as usize]
    }

    /// One that is whole stays whole.
    pub fn set_levels(&mut self, levels: [u32; 6]) {
        let was_whole = self.health == self.level(Skill::Constitution);
        self.levels = levels;
        let most = self.level(Skill::Constitution);
        self.health = if was_whole { most } else { self.health.min(most) };
    }

    pub fn face(&mut self, point: Vec3) {
        self.facing = (point.x - self.position.x, point.z - self.position.z);
    }

    pub fn step_to(&mut self, tile: Tile, tick: Tick) {
        let (from, to) = (self.position, tile.centre(self.position.y));
        self.face(to);
        (self.tile, self.position, self.last_step) = (tile, to, Some((tick, from)));
    }

    pub fn put_at(&mut self, tile: Tile, position: Vec3) {
        (self.tile, self.position, self.last_step) = (tile, position, None);
    }
}

impl NpcStats {
    pub(super) fn levels(&self) -> [u32; 6] {
        [self.attack, self.strength, self.defense, self.ranged, self.magic, self.health]
    }
}

impl Player {
    pub fn new() -> Self {
        Self {
            weapon: None,
            arrow: None,
            spell: None,
            stock: Counts(Vec::new()),
            styles: [Style::Accurate; _],
            prayers: [100; _],
            bonuses: [0; _],
            xp: [0.0; _],
            auto_retaliate: true,
            immune_to_poison: false,
            destination: None,
            limiter: Limiter::default(),
            refusals: Counts(Vec::new()),
        }
    }

    pub fn weapon<'a>(&self, data: &'a TickData) -> Option<&'a Weapon> {
        Some(&data.weapons()[self.weapon?])
    }

    pub fn attack_type(&self, data: &TickData) -> AttackType {
        match (self.spell, self.weapon(data)) {
            (Some(_), _) => AttackType::Magic,
            (None, Some(weapon)) if weapon.bow => AttackType::Ranged,
            _ => AttackType::Melee,
        }
    }

    pub fn style_rules<'a>(&self, attack_type: AttackType, data: &'a TickData) -> &'a StyleRules {
        let rules = data.rules();
        rules
            .style(attack_type, self.styles[attack_type as usize])
            .unwrap_or(&rules.melee_styles.accurate)
    }

    pub fn total_bonus(&self, bonus: Bonus, data: &TickData) -> i32 {
        let of_weapon = self.weapon(data).map_or(0, |weapon| weapon.bonuses.get(bonus));
        i32::from(self.bonuses[bonus as usize]) + of_weapon
    }
}
