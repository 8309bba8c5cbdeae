//! When one state gives way to the next.

use super::{Companion, Frame, Mode};
use crate::companion::CompanionEvent;
use crate::geometry::at_most;
use crate::melee::{Swing, SwingEvent};
use crate::planar_distance;
use crate::time::reached;

impl Companion {
    pub(super) fn decide(&mut self, frame: &mut Frame) {
        let rules = &frame.tuning.companion.combat;
        let own = frame.senses.own.position;
        self.progress.pass_time(frame.delta);
        if let Some(target) = frame.target {
            self.progress.observe(self.target, planar_distance(own, target), rules);
        }
        match &mut self.mode {
            Mode::Follow => {
                if frame.target.is_some() {
                    self.progress.reset();
                    self.enter(Mode::Engage, frame.events);
                }
            }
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
            Mode::Regroup => {
                let distance = planar_distance(own, frame.leader.position);
                self.progress.observe(None, distance, rules);
                if at_most(distance, rules.regroup_distance) {
                    self.resume_following(frame);
                }
            }
        }
    }

    pub(super) fn regroup(&mut self, frame: &mut Frame) {
        frame.target = None;
        self.progress.reset();
        self.hold(None, frame.events);
        self.enter(Mode::Regroup, frame.events);
    }

    pub(super) fn resume_following(&mut self, frame: &mut Frame) {
        self.since_scan = 0.0;
        self.enter(Mode::Follow, frame.events);
    }

    pub(super) fn reach(&self, frame: &Frame) -> f64 {
        frame.tuning.companion.combat.reach_frac * self.weapon.cone().h_dist
    }

    /// The choice made in every frame of ENGAGE, and when a cooldown runs out.
    fn pursue(&mut self, frame: &mut Frame) {
        let (Some(id), Some(target)) = (self.target, frame.target) else {
            return self.regroup(frame);
        };
        if self.progress.has_stalled(&frame.tuning.companion.combat) {
            frame.events.push(CompanionEvent::GaveUp(id));
            self.regroup(frame);
        } else if at_most(planar_distance(frame.senses.own.position, target), self.reach(frame)) {
            self.enter(Mode::Swing(Swing::new(self.weapon.clone(), 1, false)), frame.events);
            frame.aiming = true;
            frame.events.push(CompanionEvent::SwingStarted);
        } else {
            self.enter(Mode::Engage, frame.events);
        }
    }
}
