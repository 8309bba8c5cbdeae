//! The state of one player or mob.

use std::hint::black_box;
use std::sync::Arc;

use glam::Vec3;

use super::data::{Ammunition, NpcStats, StyleRules};
use super::path::Route;
use super::poison::Poison;
use super::rate_limit::Limiter;
use super::roster::Record;
use super::{
    Arrow, AttackType, Bonus, Emoting, Handle, Id, Kind, MobState, Npc, Refusal, Skill, Spell,
    Style, Tick, TickData, Tile, Weapon, Word,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fighter {
    pub id: Arc<str>,
    pub role: Role,
    pub position: Vec3,
    pub tile: Tile,
    pub last_step: Option<Step>,
    /// Along the ground, of any length.
    pub facing: (f32, f32),
    /// By skill.
    pub levels: [u32; Skill::ALL.len()],
    pub health: u32,
    /// Tells one life from the next.
    pub deaths: u32,
    /// By attack type.
    pub protections: [bool; AttackType::ALL.len()],
    pub last_attack: Option<Tick>,
    pub next_attack: Tick,
    pub in_flight: u32,
    /// Opened and closed by the roster alone.
    pub record: Option<Record>,
    pub poison: Option<Poison>,
    pub emoting: Option<Emoting>,
}

/// A fighter's move in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub tick: Tick,
    pub from: Vec3,
    /// The tile that a runner passed through, relative to where it ended.
    pub via: Option<(i8, i8)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Player(Box<Player>),
    Mob(Mob),
}

/// It is laid out in this order, so that what an attack reads lies together.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Player {
    pub stock: Counts<Ammunition>,
    pub weapon: Option<Id<Weapon>>,
    pub arrow: Option<Id<Arrow>>,
    pub spell: Option<Id<Spell>>,
    /// By attack type.
    pub styles: [Style; AttackType::ALL.len()],
    /// By skill, in percent.
    pub prayers: [u16; Skill::ALL.len()],
    /// By bonus, from everything but the weapon and the arrow.
    pub bonuses: [i16; Bonus::ALL.len()],
    pub auto_retaliate: bool,
    pub immune_to_poison: bool,
    pub is_running: bool,
    /// By skill.
    pub xp: [f64; Skill::ALL.len()],
    pub destination: Option<Tile>,
    pub route: Route,
    pub limiter: Limiter,
    pub refusals: Counts<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mob {
    pub npc: Id<Npc>,
    pub spawn: Vec3,
    pub home: Tile,
    pub behavior: Behavior,
    /// These three take the place of its kind's.
    pub attack_type: Option<AttackType>,
    pub spell: Option<Id<Spell>>,
    pub arrow: Option<Id<Arrow>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Behavior {
    Idle { stroll: Option<Tile> },
    Hunt { prey: Life, in_range: bool },
    Retreat { threat: Life, range: u32, until: Tick },
    Return { stuck: u32, heals: bool },
    Dead { respawn: Tick },
}

impl Behavior {
    pub const IDLE: Self = Self::Idle { stroll: None };
    pub const RETURN: Self = Self::Return { stuck: 0, heals: false };

    pub fn state(self) -> MobState {
        match self {
            Self::Idle { .. } => MobState::Idle,
            Self::Hunt { in_range: false, .. } => MobState::Chase,
            Self::Hunt { in_range: true, .. } => MobState::Attack,
            Self::Retreat { .. } | Self::Return { .. } => MobState::Return,
            Self::Dead { .. } => MobState::Dead,
        }
    }
}

impl Mob {
    pub fn new(npc: Id<Npc>, home: Tile, spawn: Vec3) -> Self {
        Self {
            npc,
            spawn,
            home,
            behavior: Behavior::IDLE,
            attack_type: None,
            spell: None,
            arrow: None,
        }
    }

    /// Its attack type, spell and arrow: its own, or else its kind's.
    pub fn attack(&self, data: &TickData) -> (AttackType, Option<Id<Spell>>, Option<Id<Arrow>>) {
        let (spell, arrow) = data.missiles_of(self.npc);
        let attack_type = self.attack_type.unwrap_or(data.npcs()[self.npc].combat.attack_type);
        (attack_type, self.spell.or(spell), self.arrow.or(arrow))
    }
}

/// A fighter until it next dies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Life {
    pub fighter: Handle,
    pub deaths: u32,
}

/// A few counts, with no room to spare. Whatever is not listed has 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counts<T>(pub Box<[(T, u32)]>);

impl<T: Copy + PartialEq> Counts<T> {
    pub fn of(&self, thing: T) -> u32 {
        self.0.iter().find(|(listed, _)| *listed == thing).map_or(0, |&(_, count)| count)
    }

    pub fn set(&mut self, thing: T, count: u32) {
        match self.0.iter_mut().find(|(listed, _)| *listed == thing) {
            Some(entry) => entry.1 = count,
            None => self.0 = [&self.0[..], &[(thing, count)]].concat().into(),
        }
    }
}

impl Fighter {
    pub fn new(id: &str, role: Role, tile: Tile, position: Vec3, levels: [u32; 6]) -> Self {
        Self {
            id: id.into(),
            role,
            position,
            tile,
            last_step: None,
            facing: (0.0, 0.0),
            levels,
            health: levels[Skill::Constitution as usize],
            deaths: 0,
            protections: [false; _],
            last_attack: None,
            next_attack: 0,
            in_flight: 0,
            record: None,
            poison: None,
            emoting: None,
        }
    }

    /// Reads what an attack will, only so that it is in the processor's cache.
    pub fn cache(&self) {
        let has = (self.player().is_some(), self.record.is_some());
        black_box((has, self.tile, self.levels[0], self.health, self.next_attack));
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
    pub fn set_behavior(&mut self, behavior: Behavior) {
        if let Role::Mob(mob) = &mut self.role {
            mob.behavior = behavior;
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

    pub fn step_in(&self, tick: Tick) -> Option<Step> {
        self.last_step.filter(|step| step.tick == tick)
    }

    /// A second step in the same tick is a runner's.
    pub fn step_to(&mut self, tile: Tile, tick: Tick) {
        let (x, z) = tile.direction_to(self.tile);
        let first = Step { tick, from: self.position, via: None };
        let second = self.step_in(tick).map(|step| Step { via: Some((x as i8, z as i8)), ..step });
        let to = tile.centre(self.position.y);
        self.face(to);
        (self.tile, self.position, self.last_step) = (tile, to, second.or(Some(first)));
    }

    pub fn put_at(&mut self, tile: Tile, position: Vec3) {
        let has_left = self.tile != tile;
        if let Some(player) = self.player_mut().filter(|_| has_left) {
            player.route.clear();
        }
        (self.tile, self.position, self.last_step) = (tile, position, None);
    }
}

impl NpcStats {
    pub(super) fn levels(&self) -> [u32; 6] {
        [self.attack, self.strength, self.defense, self.ranged, self.magic, self.health]
    }
}

impl Player {
    /// As [`Fighter::cache`].
    pub fn cache(&self) {
        black_box((self.weapon, self.stock.0.len(), self.prayers[0], self.bonuses[0], self.xp[0]));
    }

    pub fn new() -> Self {
        Self {
            weapon: None,
            arrow: None,
            spell: None,
            stock: Counts(Box::default()),
            styles: [Style::Accurate; _],
            prayers: [100; _],
            bonuses: [0; _],
            xp: [0.0; _],
            auto_retaliate: true,
            immune_to_poison: false,
            destination: None,
            route: Route::new(),
            is_running: false,
            limiter: Limiter::default(),
            refusals: Counts(Box::default()),
        }
    }

    pub fn stop_walking(&mut self) {
        self.destination = None;
        self.route.clear();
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
