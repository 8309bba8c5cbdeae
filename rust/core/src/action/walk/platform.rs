//! Floors that move: lifts, rafts and ships.

use glam::{Affine3, Affine3A, Vec3};

use super::footing::Footing;
use super::{WalkInputs, Walker};
use crate::action::Level;
use crate::action::job::Context;
use crate::geometry::{is_somewhere, yaw_towards};
use crate::time::reached;
use crate::{Pose, TargetId};

/// A leader can lag behind a moving floor by a frame, and so wobble by twice that frame's move
/// when the floor turns back.
const WOBBLE_PER_MOVE: f64 = 2.5;
const LEAST_WOBBLE: f64 = 1e-3;
const MOST_WOBBLE: f64 = 0.5;
/// Seconds for which a wobble is allowed for. It has to outlast the trail.
const WOBBLE_MEMORY: f64 = 2.0;
/// The floor under a leader who stands still is checked so many times less often.
const STILL_LEADER_INTERVALS: f64 = 10.0;

/// A floor that someone stands on, and where it was in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Platform {
    pub(crate) id: TargetId,
    /// Unaligned, since every enemy holds one.
    pub(crate) transform: Affine3,
}

/// Keeps one body at its spot on a floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rider {
    pub(crate) platform: Option<Platform>,
    /// In the floor's own space, where rounding does not add up over a long voyage.
    pub(crate) spot: Vec3,
    /// Where the body was left.
    pub(crate) left_at: Vec3,
    pub(crate) is_moving: bool,
}

/// What a companion knows about the floor under its leader.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LeadersFloor {
    pub(crate) platform: Option<Platform>,
    pub(crate) is_grounded: bool,
    pub(crate) next_check: f64,
    pub(crate) wobble: f64,
}

impl Platform {
    fn transform(&self) -> Affine3A {
        self.transform.into()
    }

    fn find(id: TargetId, level: &mut dyn Level) -> Option<Self> {
        let transform = level.transform_of(id)?;
        let is_usable = transform.is_finite() && transform.inverse().is_finite();
        is_usable.then_some(Self { id, transform: transform.into() })
    }

    /// Looks where the floor is now, and gives its move if it has made one. Forgets one that is gone.
    fn update(slot: &mut Option<Self>, level: &mut dyn Level) -> Option<Affine3A> {
        let before = (*slot)?;
        if level.transform_of(before.id) == Some(before.transform()) {
            return None;
        }
        *slot = Self::find(before.id, level);
        let motion = slot.as_ref()?.transform() * before.transform().inverse();
        is_somewhere(motion.translation.into()).then_some(motion)
    }

    /// Keeps the floor that it has, if that is the one.
    fn change(slot: &mut Option<Self>, owner: Option<TargetId>, level: &mut dyn Level) {
        if slot.map(|platform| platform.id) != owner {
            *slot = owner.and_then(|id| Self::find(id, level));
        }
    }
}

impl Rider {
    pub(super) fn is_carried_by(&self, owner: Option<TargetId>) -> bool {
        self.is_moving && self.platform.map(|platform| platform.id) == owner
    }

    pub(super) fn stand_on(&mut self, owner: Option<TargetId>, at: Vec3, level: &mut dyn Level) {
        let before = self.platform.map(|platform| platform.id);
        Platform::change(&mut self.platform, owner, level);
        if let Some(platform) = self.platform.filter(|_| at != self.left_at || before != owner) {
            self.spot = platform.transform().inverse().transform_point3(at);
        }
        self.left_at = at;
    }
}

impl Walker {
    /// Carries a body with its floor or, where it has none, with `leaders_motion`. Gives that move.
    pub(in crate::action) fn ride(
        &mut self,
        pose: &mut Pose,
        leaders_motion: Option<Affine3A>,
        level: &mut dyn Level,
    ) -> Option<Affine3A> {
        let rider = &mut self.rider;
        let had_platform = rider.platform.is_some();
        let own_motion = Platform::update(&mut rider.platform, level);
        if had_platform && rider.platform.is_none() {
            self.next_check = 0.0;
        }
        rider.is_moving = own_motion.is_some();
        let motion =
            own_motion.or(leaders_motion.filter(|_| !self.has_floor && !self.is_falling))?;
        let carried_to = match rider.platform {
            Some(platform) => platform.transform().transform_point3(rider.spot),
            None => motion.transform_point3(rider.left_at),
        };
        let (at, left_at) = (pose.position, std::mem::replace(&mut rider.left_at, carried_to));
        // A body that is a child of its floor has been carried already.
        let is_carried = at != left_at && at.distance(carried_to) < at.distance(left_at);
        if !is_carried {
            pose.position = carried_to + (at - left_at);
            pose.yaw += yaw_towards(Vec3::ZERO, motion.transform_vector3(Vec3::Z)).unwrap_or(0.0);
        }
        if self.resting_at.is_some() && pose.position.abs_diff_eq(carried_to, 1e-3) {
            self.resting_at = Some(pose.position);
        }
        Some(motion)
    }
}

impl LeadersFloor {
    pub(in crate::action) fn has_lately_moved(&self) -> bool {
        self.wobble > LEAST_WOBBLE
    }

    /// Gives the move that the leader's floor has made, and now and then looks which floor that is.
    pub(in crate::action) fn watch(
        &mut self,
        inputs: WalkInputs,
        last_seen: Option<Vec3>,
        context: &mut Context,
    ) -> Option<Affine3A> {
        let leader = inputs.leader?.pose.position;
        let motion = Platform::update(&mut self.platform, context.level);
        let moved_by = motion.map_or(0.0, |it| it.transform_point3(leader).distance(leader));
        let wobble = (WOBBLE_PER_MOVE * f64::from(moved_by)).min(MOST_WOBBLE);
        self.wobble = wobble.max(self.wobble * (1.0 - inputs.delta / WOBBLE_MEMORY));
        self.next_check -= inputs.delta;
        let (tuning, interval) = (context.tuning, context.tuning.world.floor_check_interval);
        let is_still = last_seen == Some(leader) && motion.is_none() && self.platform.is_some();
        let has_set_out = !is_still && self.next_check > interval;
        if (has_set_out || reached(0.0, self.next_check)) && context.level.is_ready() {
            self.next_check = interval * if is_still { STILL_LEADER_INTERVALS } else { 1.0 };
            // It looks well down, so that a leader who jumps on a deck is still aboard.
            let floor = Footing::new(inputs, context).and_then(|mut footing| {
                let at = footing.standing_on(leader);
                footing.floor(at, at.y - tuning.world.rejoin_height as f32)
            });
            let reach = tuning.companion.body.floor_reach as f32;
            self.is_grounded = floor.is_some_and(|floor| leader.y - floor.point.y <= reach);
            Platform::change(
                &mut self.platform,
                floor.and_then(|floor| floor.owner),
                context.level,
            );
        }
        motion
    }
}
