//! Sharing a leader: keeping out of one another's way, and spreading round a target.

use std::f64::consts::{PI, TAU};

use glam::Vec3;

use super::PartyRules;
use crate::geometry::{heading, is_somewhere, lift, skirt, turn_between, yaw_towards};
use crate::{TargetId, planar_distance};

/// Further above or below than this, a mate is on another floor.
pub(crate) const SAME_FLOOR: f32 = 1.2;
/// Of the elbow room, how much can be lost before a standing companion makes way.
const TOLERATED: f64 = 0.9;
/// Of the elbow room, how much is left when it squeezes past a mate at a wall.
const SQUEEZED: f64 = 0.75;
/// The turns, in degrees, that it tries in order to get out from between two mates.
const SIDESTEPS: [f64; 8] = [30.0, -30.0, 55.0, -55.0, 75.0, -75.0, 88.0, -88.0];
/// Sends each of several on one spot a different way.
pub(crate) const GOLDEN_ANGLE: f64 = 2.399_963;

/// What the others see of one companion: [`Companion::as_mate`](super::Companion::as_mate).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mate {
    pub(super) position: Vec3,
    pub(super) target: Option<TargetId>,
    pub(super) is_attacking: bool,
    pub(super) is_in_file: bool,
}

/// All who share a leader, in the order of their file. The default is a companion alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Party<'a> {
    /// This companion included.
    pub members: &'a [Mate],
    /// Its index among them.
    pub own: usize,
}

impl Party<'_> {
    pub(super) fn is_alone(self) -> bool {
        self.members.len() < 2
    }

    /// How far behind the head of the file its place is.
    pub(super) fn setback(self, rules: &PartyRules) -> f64 {
        let ahead = self.members.iter().take(self.own).filter(|mate| mate.is_in_file);
        ahead.count() as f64 * rules.file_spacing
    }

    /// The move from `own` to `to`, bent round whoever is in the way of `goal`.
    pub(super) fn keep_clear(self, own: Vec3, to: Vec3, goal: Vec3, rules: &PartyRules) -> Vec3 {
        let bumped = |to: Vec3| {
            self.neighbours(own).find(|&mate| {
                let distance = planar_distance(to, mate);
                distance < rules.elbow_room.min(planar_distance(own, mate)) - 1e-4
            })
        };
        let Some(mate) = bumped(to) else {
            return to;
        };
        let stride = planar_distance(own, to);
        let (round, _) = skirt(own, goal, mate, rules.elbow_room, stride);
        let sidesteps = yaw_towards(own, goal).into_iter().flat_map(|yaw| {
            SIDESTEPS.map(|turn| own + lift(heading(yaw + turn.to_radians()) * stride))
        });
        let mut ways = std::iter::once(round).chain(sidesteps);
        ways.find(|&way| bumped(way).is_none()).unwrap_or(own).with_y(to.y)
    }

    /// The nearest mate, and how near to them a slide along a wall may take it.
    pub(super) fn elbow(self, own: Vec3, rules: &PartyRules) -> Option<(Vec3, f64)> {
        let distance = |mate: &Vec3| planar_distance(own, *mate);
        let nearest = self.neighbours(own).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|mate| (mate, rules.elbow_room * SQUEEZED))
    }

    /// Where to step to, if it stands too close to a mate.
    pub(super) fn room_from(self, own: Vec3, rules: &PartyRules) -> Option<Vec3> {
        let is_close = |&mate: &Vec3| planar_distance(own, mate) < rules.elbow_room * TOLERATED;
        let mate = self.neighbours(own).find(is_close)?;
        let away = yaw_towards(mate, own).unwrap_or(self.own as f64 * GOLDEN_ANGLE);
        Some((mate + lift(heading(away) * rules.elbow_room)).with_y(own.y))
    }

    /// The least turn round the target that takes it clear of those who were there first.
    pub(super) fn spread(
        self,
        own: Vec3,
        target: (TargetId, Vec3),
        leader: Vec3,
        rules: &PartyRules,
    ) -> f64 {
        let (id, centre) = target;
        let came_first = |(index, mate): &(usize, &Mate)| {
            *index != self.own
                && mate.target == Some(id)
                && (mate.is_attacking || *index < self.own)
        };
        let mates =
            self.members.iter().enumerate().filter(came_first).map(|(_, mate)| mate.position);
        let leader = Some(leader)
            .filter(|&leader| planar_distance(leader, centre) < rules.leader_counts_within);
        let bearing = yaw_towards(centre, own).unwrap_or(PI);
        let taken: Vec<f64> = (mates.chain(leader))
            .filter_map(|other| Some(turn_between(bearing, yaw_towards(centre, other)?)))
            .collect();
        let gap = rules.spread_angle_deg.to_radians().min(TAU / (taken.len() + 1) as f64);
        let is_free =
            |turn: &f64| taken.iter().all(|&other| turn_between(*turn, other).abs() > gap - 1e-3);
        let beside = taken.iter().flat_map(|other| [other + gap, other - gap]);
        let turns = std::iter::once(0.0).chain(beside.map(|turn| turn_between(0.0, turn)));
        turns.filter(is_free).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    }

    fn neighbours(self, own: Vec3) -> impl Iterator<Item = Vec3> {
        let others = self.members.iter().enumerate().filter(move |&(index, _)| index != self.own);
        others
            .map(|(_, mate)| mate.position)
            .filter(move |&mate| (mate.y - own.y).abs() < SAME_FLOOR && is_somewhere(mate))
    }
}
