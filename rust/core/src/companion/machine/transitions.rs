//! When one state gives way to the next.

use glam::Vec3;

use super::{Companion, Frame, Mode};
use crate::companion::route::Route;
use crate::companion::{CompanionEvent, Order};
use crate::geometry::at_most;
use crate::melee::{Swing, SwingEvent};
use crate::time::reached;
use crate::{TargetId, planar_distance};

/// Of the time after which it teleports, how long it waits for its mates to make room.
const WAITS_FOR_MATES: f64 = 0.3;
/// Of its full speed, how much shows that nothing is in its way.
const RUNNING_FREELY: f64 = 0.9;

impl Companion {
    pub(super) fn decide(&mut self, frame: &mut Frame) {
        let rules = &frame.tuning.companion.combat;
        let has_hold_order = self.has_hold_order(frame);
        self.progress.pass_time(frame.delta);
        if let Some(target) = frame.target {
            self.measure_progress(frame, self.target, target);
        }
        match &mut self.mode {
            Mode::Follow | Mode::CatchUp | Mode::Halt if frame.target.is_some() => {
                self.progress.reset();
                self.enter(Mode::Engage, frame.events);
            }
            Mode::Follow | Mode::CatchUp | Mode::Halt
                if has_hold_order || frame.senses.dismissed =>
            {
                self.enter(Mode::Halt, frame.events);
            }
            Mode::Follow => {}
            // It may not leave FOLLOW while it speaks.
            Mode::Halt if frame.senses.speaking => self.start_catching_up(),
            Mode::Halt => self.regroup(frame),
            Mode::CatchUp => self.catch_up(frame),
            Mode::Engage => self.pursue(frame),
            Mode::Swing(swing) => {
                frame.aiming = !swing.is_past_damaging_frame();
                swing.advance(frame.delta, frame.senses.clip, &frame.tuning.melee);
                let mut event = swing.next_event(frame.world.clip_hit_time);
                while let Some(SwingEvent::Strike(strike)) = event {
                    frame.events.push(CompanionEvent::Strike(strike));
                    event = swing.next_event(frame.world.clip_hit_time);
                }
                if event == Some(SwingEvent::End) {
                    let cooldown = rules.attack_cooldown / swing.weapon().speed_mult();
                    self.enter(Mode::Cooldown(cooldown), frame.events);
                }
            }
            Mode::Cooldown(left) if reached(frame.delta, *left) => self.pursue(frame),
            Mode::Cooldown(left) => *left -= frame.delta,
            Mode::Regroup if has_hold_order => self.enter(Mode::Halt, frame.events),
            Mode::Regroup => {
                let leader = frame.leader.position;
                self.renew_route(frame, leader, |_| Vec::new());
                let arrival = rules.regroup_distance + self.follower.setback();
                let is_near = at_most(self.measure_progress(frame, None, leader), arrival);
                if is_near && !frame.world.must_cross {
                    self.resume_following(frame);
                }
            }
        }
    }

    /// Ends a fight: back to the leader or, on hold, nowhere.
    pub(super) fn regroup(&mut self, frame: &mut Frame) {
        (frame.target, self.ordered) = (None, None);
        self.restart_route();
        self.set_target(None, frame.events);
        self.enter(
            if self.has_hold_order(frame) { Mode::Halt } else { Mode::Regroup },
            frame.events,
        );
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

    pub(super) fn start_catching_up(&mut self) {
        self.mode = Mode::CatchUp;
        self.restart_route();
    }

    /// Forgets the way that it was going, and how far it had got.
    pub(super) fn restart_route(&mut self) {
        self.progress.reset();
        (self.route, self.route_age, self.spread_for) = (Route::default(), None, 0.0);
    }

    pub(super) fn has_hold_order(&self, frame: &Frame) -> bool {
        self.order(frame.senses) == Order::Hold
    }

    /// The choice made in every frame of ENGAGE, and when a cooldown runs out.
    fn pursue(&mut self, frame: &mut Frame) {
        let (Some(id), Some(target)) = (self.target, frame.target) else {
            let patience = frame.tuning.companion.combat.no_progress_time;
            let is_still_choosing = frame.world.awaits_path && !self.progress.has_stalled(patience);
            return if is_still_choosing {
                self.enter(Mode::Engage, frame.events)
            } else {
                self.regroup(frame)
            };
        };
        let way = self.route.length(frame.senses.own.position, target);
        let can_strike = at_most(way, self.striking_distance(frame)) && !frame.senses.target_hidden;
        if self.progress.has_stalled(frame.tuning.companion.combat.no_progress_time) {
            frame.events.push(CompanionEvent::GaveUp(id));
            self.passed_over.add_unreachable(id, self.pass_over_time);
            self.regroup(frame);
        } else if can_strike && self.better_spot(frame).is_none() {
            self.spread_for = 0.0;
            frame.aiming = self.style.is_none() || frame.world.has_move;
            let mode = match self.style {
                None => Mode::Swing(Swing::new(self.weapon.clone(), 1, false)),
                Some(style) if frame.aiming => Mode::Cooldown(style.rest_time),
                // Waiting for a move to cool down is no want of progress.
                Some(_) => {
                    self.progress.reset();
                    Mode::Cooldown(0.0)
                }
            };
            self.enter(mode, frame.events);
            frame.events.extend(frame.aiming.then_some(CompanionEvent::SwingStarted));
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
        let behind_leader = rules.follow.personal_space + self.follower.setback();
        let arrival = place.map_or(behind_leader, |_| rules.party.elbow_room + 0.1);
        let is_near = self.measure_progress(frame, None, goal) <= arrival;
        if frame.is_on_another_floor(goal) || frame.world.must_cross {
            return;
        }
        let speed = planar_distance(self.last_start, own) / frame.delta;
        if is_near || self.follower.awaits_place(own, rules) {
            self.resume_following(frame);
        } else if frame.world.lost_time > 0.0 && speed > RUNNING_FREELY * rules.combat.engage_speed
        {
            // A status slows it, and nothing is in its way.
            self.progress.reset();
        } else if !frame.senses.party.is_alone()
            && speed > RUNNING_FREELY * self.combat_rules(frame.tuning).regroup_speed
            && !self.progress.is_regroup_hopeless(&rules.combat)
        {
            // Its place moved on while mates held it up, which is no reason to teleport.
            self.progress.stalled_for = (self.progress.stalled_for - frame.delta).max(0.0);
        }
    }

    /// Where there is no room to go round its mates, going through them beats a teleport.
    pub(super) fn pushes_past_mates(&self, frame: &Frame) -> bool {
        let patience = WAITS_FOR_MATES * frame.tuning.companion.follow.cut_off_time;
        self.mode == Mode::CatchUp
            && !frame.senses.party.is_alone()
            && self.progress.has_stalled(patience)
    }

    /// Takes the path that [`needs_path`](Self::needs_path) asked for, or without one `otherwise`.
    fn renew_route(
        &mut self,
        frame: &Frame,
        goal: Vec3,
        otherwise: impl FnOnce(&Self) -> Vec<Vec3>,
    ) {
        if self.is_route_stale(frame.tuning) && !frame.world.awaits_path {
            let path = frame.senses.path.map_or_else(|| otherwise(self), <[Vec3]>::to_vec);
            (self.route, self.route_age) = (Route::along(&path, goal), Some(0.0));
        }
        self.route_age = self.route_age.map(|age| age + frame.delta);
    }

    /// How far it still has to walk, which is also its measure of progress.
    fn measure_progress(&mut self, frame: &Frame, id: Option<TargetId>, goal: Vec3) -> f64 {
        let own = frame.senses.own.position;
        self.route.pass_corners(own, goal, planar_distance(self.last_start, own));
        let way = self.route.length(own, goal);
        self.progress.observe(id, way, &frame.tuning.companion.combat);
        way
    }
}
