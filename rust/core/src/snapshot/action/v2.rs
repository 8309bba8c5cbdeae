//! Format 2. A node's state is that of format 1, followed by the additions here.

use serde::{Deserialize, Serialize};

use super::frozen::{Frozen, frozen};
use super::v1::{Id, Point};
use crate::action::brain::{links, pursuit};
use crate::action::walk::{self, platform};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Additions {
    /// The way that the attacker faced at the damaging frame of its open hit.
    pub(super) open_hit_forward: Option<Point>,
    pub(super) brain: Option<Brain>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Brain {
    pub(super) pursuit: Pursuit,
    pub(super) links: Links,
    pub(super) walker: Walker,
    pub(super) leaders_floor: LeadersFloor,
}

frozen! {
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
