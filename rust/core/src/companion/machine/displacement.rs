//! Moves that nobody walked: doors, teleports and moving floors.

use glam::{Affine3A, Vec3};

use super::{Companion, Frame, Mode, Pending};
use crate::companion::{CompanionEvent, Motion, Plan};
use crate::planar_distance;

/// Further than this from where it was left, the companion has been moved by the game.
const DISPLACED: f32 = 1e-3;
/// In seconds. Without it, an interrupt would start the next swing at once.
const REST_AFTER_INTERRUPT: f64 = 0.3;

impl Companion {
    /// Moves what it remembers of its own way along with the floor that it stands on.
    pub(crate) fn carry(&mut self, motion: Affine3A) {
        let own = [&mut self.last_start, &mut self.settled_at].into_iter();
        for point in own.chain(&mut self.route.corners).chain(self.follower.course_mut()) {
            *point = motion.transform_point3(*point);
        }
    }

    /// Moves the trail along with the floor that the leader stands on.
    pub(crate) fn carry_trail(&mut self, motion: Affine3A) {
        self.follower.trail_mut().for_each(|point| *point = motion.transform_point3(*point));
    }

    /// The game has put it at `position`. It drops its fight, and follows from there.
    pub(crate) fn warp(&mut self, position: Vec3, events: &mut Vec<CompanionEvent>) {
        (self.last_start, self.settled_at) = (position, position);
        self.drop_fight(events);
    }

    /// Ends a swing in flight.
    pub(crate) fn interrupt(&mut self, events: &mut Vec<CompanionEvent>) {
        if self.swing().is_some() {
            self.enter(Mode::Cooldown(REST_AFTER_INTERRUPT), events);
        }
    }

    /// Takes the place of [`plan`](Self::plan) in a step in which something else moves it.
    pub(crate) fn stand_by(&mut self, from: Vec3, delta: f64, is_walking: bool) {
        self.follower.forget_trail();
        (self.pending, self.last_start) =
            (Some(Pending { delta, intent_moving: is_walking }), from);
    }

    /// It walks in this step, although its plan was to stand.
    pub(crate) fn note_walking(&mut self) {
        self.pending.iter_mut().for_each(|pending| pending.intent_moving = true);
    }

    pub(crate) fn drop_fight(&mut self, events: &mut Vec<CompanionEvent>) {
        self.ordered = None;
        self.follower.forget_trail();
        self.restart_route();
        self.set_target(None, events);
        self.enter(Mode::Follow, events);
    }

    /// Something has stopped it on the trail, so its next move looks where it goes.
    pub(crate) fn leave_trail(&mut self) {
        self.follower.leave_trail();
    }

    /// It is on a navigation link. That counts as progress, and its route ends there.
    pub(crate) fn cross_link(&mut self, scan_interval: f64) {
        self.restart_route();
        self.since_scan = scan_interval;
    }

    /// Forgets the trail if it or its leader has jumped. True if the leader has.
    pub(super) fn notice_jumps(&mut self, frame: &Frame) -> bool {
        let rules = &frame.tuning.world;
        let displaced_by = frame.senses.own.position.distance(self.settled_at);
        let leaders_stride = self.follower.last_seen().map(|at| at.distance(frame.leader.position));
        let has_leader_jumped =
            leaders_stride.is_some_and(|it| rules.is_jump(it, frame.trail_delta()));
        if has_leader_jumped || rules.is_jump(displaced_by, frame.delta) {
            self.follower.forget_trail();
        } else if displaced_by > DISPLACED {
            self.follower.leave_trail();
        }
        if rules.is_jump(displaced_by, frame.delta) {
            self.restart_route();
        }
        has_leader_jumped
    }

    /// Starts to find a way to a leader whom the trail does not lead to.
    pub(super) fn notice_separation(&mut self, frame: &Frame, plan: Plan, has_leader_jumped: bool) {
        if self.mode != Mode::Follow || matches!(plan.motion, Motion::Teleport(_)) {
            return;
        }
        let (own, leader) = (frame.senses.own.position, frame.leader.position);
        let near = frame.tuning.companion.combat.regroup_distance + self.follower.setback();
        let is_far_above_or_below = frame.world.leader_is_grounded
            && f64::from((leader.y - own.y).abs()) > frame.tuning.world.rejoin_height;
        match plan.motion {
            Motion::Blend(mark) if frame.is_on_another_floor(mark) => self.start_catching_up(),
            Motion::Stay | Motion::Slide(_) if is_far_above_or_below => {
                self.follower.restart_file();
                self.start_catching_up();
            }
            _ if has_leader_jumped && planar_distance(own, leader) > near => {
                self.start_catching_up()
            }
            _ => {}
        }
    }
}

impl Frame<'_> {
    /// The seconds that pass for the leader's trail, which no status of the companion's slows.
    pub(super) fn trail_delta(&self) -> f64 {
        self.delta + self.world.lost_time
    }

    /// Whether a point on the leader's way is too far up or down to be on the companion's floor.
    pub(super) fn is_on_another_floor(&self, point: Vec3) -> bool {
        let gap = f64::from((point.y - self.senses.own.position.y).abs());
        self.world.leader_is_grounded && gap > self.tuning.companion.body.floor_reach
    }
}
