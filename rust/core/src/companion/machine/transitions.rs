//! When one state gives way to the next.

use glam::Vec3;

use super::{Companion, Frame, Mode};
use crate::companion::route::Route;
use crate::companion::{CompanionEvent, Order};
use crate::geometry::at_most;
use crate::melee::{Swing, SwingEvent};
use crate::time::reached;
use crate::{TargetId, planar_distance};

impl Companion {
    pub(super) fn decide(&mut self, frame: &mut Frame) {
        let rules = &frame.tuning.companion.combat;
        let is_holding = self.is_holding(frame);
        self.progress.pass_time(frame.delta);
        if let Some(target) = frame.target {
            self.measure_way(frame, self.target, target);
        }
        match &mut self.mode {
            Mode::Follow | Mode::CatchUp | Mode::Halt if frame.target.is_some() => {
                self.progress.reset();
                self.enter(Mode::Engage, frame.events);
            }
            Mode::Follow | Mode::CatchUp | Mode::Halt if is_holding || frame.senses.dismissed => {
                self.enter(Mode::Halt, frame.events);
            }
            Mode::Follow => {}
            Mode::Halt => self.regroup(frame),
            Mode::CatchUp => self.catch_up(frame),
            Mode::Engage => self.pursue(frame),
            Mode::Swing(swing) => {
                frame.aiming = !swing.is_past_damaging_frame();
                swing.advance(frame.delta, frame.senses.clip, &frame.tuning.melee);
                let mut event = swing.next_event();
                if let Some(SwingEvent::Strike(strike)) = event {
                    frame.events.push(CompanionEvent::Strike(strike));
                    event = swing.next_event();
                }
                if event == Some(SwingEvent::End) {
                    let cooldown = rules.attack_cooldown / swing.weapon().speed_mult();
                    self.enter(Mode::Cooldown(cooldown), frame.events);
                }
            }
            Mode::Cooldown(left) if reached(frame.delta, *left) => self.pursue(frame),
            Mode::Cooldown(left) => *left -= frame.delta,
            Mode::Regroup if is_holding => self.enter(Mode::Halt, frame.events),
            Mode::Regroup => {
                let leader = frame.leader.position;
                self.renew_route(frame, leader, |_| Vec::new());
                let arrival = rules.regroup_distance + self.follower.setback();
                if at_most(self.measure_way(frame, None, leader), arrival) {
                    self.resume_following(frame);
                }
            }
        }
    }

    /// Ends a fight: back to the leader or, on hold, nowhere.
    pub(super) fn regroup(&mut self, frame: &mut Frame) {
        (frame.target, self.ordered) = (None, None);
        self.set_out();
        self.hold(None, frame.events);
        self.enter(if self.is_holding(frame) { Mode::Halt } else { Mode::Regroup }, frame.events);
    }

    pub(super) fn resume_following(&mut self, frame: &mut Frame) {
        if self.mode == Mode::Regroup {
            // An order given on the way back is not kept waiting.
            self.since_scan = self.ordered.map_or(0.0, |_| self.since_scan);
            self.follower.restart_file();
        }
        self.follower.leave_trail();
        self.enter(Mode::Follow, frame.events);
    }

    /// Forgets the way that it was going.
    pub(super) fn set_out(&mut self) {
        self.progress.reset();
        (self.route, self.route_age, self.spread_for) = (Route::default(), None, 0.0);
    }

    pub(super) fn is_holding(&self, frame: &Frame) -> bool {
        self.order(frame.senses) == Order::Hold
    }

    /// The choice made in every frame of ENGAGE, and when a cooldown runs out.
    fn pursue(&mut self, frame: &mut Frame) {
        let (Some(id), Some(target)) = (self.target, frame.target) else {
            return self.regroup(frame);
        };
        let way = self.route.length(frame.senses.own.position, target);
        let can_strike = at_most(way, self.reach(frame.tuning)) && !frame.senses.target_hidden;
        if self.progress.has_stalled(frame.tuning.companion.combat.no_progress_time) {
            frame.events.push(CompanionEvent::GaveUp(id));
            self.passed_over.add_unreachable(id, self.pass_over_time);
            self.regroup(frame);
        } else if can_strike && self.wanted_spread(frame).is_none() {
            self.spread_for = 0.0;
            self.enter(Mode::Swing(Swing::new(self.weapon.clone(), 1, false)), frame.events);
            frame.aiming = true;
            frame.events.push(CompanionEvent::SwingStarted);
        } else {
            self.enter(Mode::Engage, frame.events);
        }
    }

    fn catch_up(&mut self, frame: &mut Frame) {
        let (own, rules) = (frame.senses.own.position, &frame.tuning.companion);
        let place = self.follower.place(rules);
        let goal = place.unwrap_or(frame.leader.position);
        self.renew_route(frame, goal, |this| this.follower.path_to_place(own, rules));
        // A mate may be standing on its place.
        let arrival = place.map_or(rules.follow.personal_space, |_| rules.party.elbow_room + 0.1);
        if self.measure_way(frame, None, goal) <= arrival {
            self.resume_following(frame);
        }
    }

    /// Takes the path that [`needs_path`](Self::needs_path) asked for, or without one `otherwise`.
    fn renew_route(
        &mut self,
        frame: &Frame,
        goal: Vec3,
        otherwise: impl FnOnce(&Self) -> Vec<Vec3>,
    ) {
        if self.is_route_stale(frame.tuning) {
            let path = frame.senses.path.map_or_else(|| otherwise(self), <[Vec3]>::to_vec);
            (self.route, self.route_age) = (Route::along(&path, goal), Some(0.0));
        }
        self.route_age = self.route_age.map(|age| age + frame.delta);
    }

    /// How far it still has to walk, which is also its measure of progress.
    fn measure_way(&mut self, frame: &Frame, id: Option<TargetId>, goal: Vec3) -> f64 {
        let own = frame.senses.own.position;
        self.route.pass_corners(own, goal, planar_distance(self.last_start, own));
        let way = self.route.length(own, goal);
        self.progress.observe(id, way, &frame.tuning.companion.combat);
        way
    }
}
