//! Format 2. A node's state is that of format 1, followed by the additions here.

use serde::{Deserialize, Serialize};

use super::frozen::{Frozen, frozen};
use super::v1::{self, Id, Point, Reference};
use crate::Random;
use crate::action::brain::{links, pursuit};
use crate::action::vitals::{self, statuses};
use crate::action::walk::{self, platform};
use crate::action::{agent, enemy, lunge, pace, projectile};
use crate::melee::Status;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Additions {
    pub(super) open_hit: Option<HitAdditions>,
    pub(super) brain: Option<Brain>,
    pub(super) cooldowns: Vec<(String, f64)>,
    pub(super) lunge: Option<Lunge>,
    pub(super) lock_on: Option<Id>,
    pub(super) projectiles: Vec<Projectile>,
    /// For a companion or an enemy.
    pub(super) agent: Option<Agent>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Agent {
    pub(super) state: AgentState,
    pub(super) random: Option<Random>,
    /// Its move in flight. The weapon of its next one is a setting.
    pub(super) attack: Option<v1::Attack>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct EnemyNode {
    pub(super) mind: Mind,
    pub(super) tempo: v1::Tempo,
    pub(super) open_hit: Option<v1::Hit>,
    pub(super) stance: Option<v1::Stance>,
    pub(super) references: Vec<Reference>,
}

/// A whole fight.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Fight {
    /// The path, the class and the state of each node.
    pub(super) nodes: Vec<(String, String, Vec<u8>)>,
    /// The projectiles whose shooters have gone, each with its side's name and its walls' layers.
    pub(super) strays: Vec<(String, u32, Projectile)>,
    pub(super) references: Vec<Reference>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct HitAdditions {
    /// The way that the attacker faced at the damaging frame.
    pub(super) forward: Point,
    pub(super) healing: Option<i64>,
    pub(super) move_id: String,
    pub(super) poise_damage_mult: f64,
    pub(super) status: Option<Status>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Projectile {
    pub(super) heals: bool,
    pub(super) hit: (v1::Hit, HitAdditions),
    pub(super) shot: Shot,
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) range_left: f64,
    pub(super) target: Option<Id>,
    pub(super) stops_left: u32,
    pub(super) struck: Vec<Id>,
}

/// What follows the state of a `TandemHealth`.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct HealthAdditions {
    pub(super) condition: Condition,
    pub(super) references: Vec<Reference>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Brain {
    pub(super) pursuit: Pursuit,
    pub(super) links: Links,
    pub(super) walker: Walker,
    pub(super) leaders_floor: LeadersFloor,
    pub(super) pace: Pace,
}

frozen! {
    enum Guard = vitals::Guard { Parrying(age: f64), Blocking }
    enum EnemyState = enemy::EnemyState { Idle, Chase, Attack, Return, Dead }
}

frozen! {
    struct Pose = crate::Pose { position: Point, yaw: f64 }
    struct AgentState = agent::AgentState {
        down_for: Option<f64>,
        knockback: Point,
        destination: Option<Point>,
        route: v1::Route,
        route_age: Option<f64>,
        stalled_for: f64,
        detour: f64,
        string_length: u32,
        rest_left: f64,
        patient: Option<Id>,
        until_patient_search: f64,
        tending_for: f64,
        passed_over: Vec<(Id, f64)>,
        aimed_at: Option<Point>,
    }
    struct Mind = enemy::Mind {
        state: EnemyState,
        post: Option<Pose>,
        left_at: Option<Point>,
        target: Option<Id>,
        is_hidden: Option<bool>,
        threats: Threats,
        until_look: Option<f64>,
        turn_left: Option<f64>,
        waited: f64,
        stroll: Option<Point>,
        walked_for: f64,
        walker: Walker,
        locomotion: v1::Locomotion,
        pace: Pace,
        posts_floor: Option<Id>,
        awaited_for: Option<f64>,
        way_left: Option<f32>,
    }
    struct Pace = pace::Pace { interval: f64, skipped: f64 }
    struct Threats = enemy::threat::Threats {
        amounts: Vec<(Id, f64)>,
        taunt: Option<(Id, f64)>,
        is_second_hand: bool,
    }
    struct Lunge = lunge::LungeState { done: f64, velocity: Point }
    struct Shot = projectile::Shot { scene: String, radius: f64, homing: f64, burst: f64, hits: u32 }
    struct Condition = vitals::Condition {
        is_invulnerable: bool,
        guard: Option<Guard>,
        poise_drained: f64,
        since_hit: f64,
        statuses: Statuses,
    }
    struct Statuses = statuses::Statuses { active: Vec<ActiveStatus> }
    struct ActiveStatus = statuses::ActiveStatus {
        status: Status,
        source: Option<Id>,
        left: f64,
        owed: (f64, f64),
    }
    struct Pursuit = pursuit::Pursuit {
        last_seen: Option<(Id, Point)>,
        velocity: Option<Point>,
        disabled_for: f64,
        swing_time: Option<f64>,
    }
    struct Links = links::Links { ahead: Option<Link>, crossing: Option<Crossing> }
    struct Link = crate::action::Link { id: Id, from: Point, to: Point }
    struct Crossing = links::Crossing { link: Link, start: Point, progress: f64 }
    struct Walker = walk::Walker {
        rider: Rider,
        resting_at: Option<Point>,
        next_check: f64,
        has_floor: bool,
        is_falling: bool,
    }
    struct Rider = platform::Rider {
        platform: Option<Platform>,
        spot: Point,
        left_at: Point,
        is_moving: bool,
    }
    struct Platform = platform::Platform { id: Id, transform: [f32; 12] }
    struct LeadersFloor = platform::LeadersFloor {
        platform: Option<Platform>,
        is_grounded: bool,
        next_check: f64,
        wobble: f64,
    }
}
