//! The way to a goal that cannot be walked to in a straight line.

use std::collections::VecDeque;

use glam::Vec3;

use super::PathRules;
use crate::geometry::{at_most, lift, planar_offset};
use crate::planar_distance;

/// Nearer than this, a corner has been turned.
const AT_CORNER: f64 = 0.15;
/// Within this, a corner can have been passed to one side, as when stepping round a friend.
const NEAR_CORNER: f64 = 1.0;
/// A path that ends this near its goal ends at it, so the last leg can follow a goal that moves.
const AT_GOAL: f64 = 0.5;

/// What a navigation map's answer is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathVerdict {
    /// It leads to within reach of the goal.
    Arrives,
    /// It is the best that the map can do, and stops short.
    FallsShort,
    /// The map does not cover the place where the companion stands, and so says nothing.
    OffTheMap,
}

/// Judges a path from `own` to `goal`, both ends included.
pub fn judge_path(
    path: &[Vec3],
    own: Vec3,
    goal: Vec3,
    reach: f64,
    rules: &PathRules,
) -> PathVerdict {
    let is_near = |point: &Vec3, other: Vec3, planar| {
        at_most(planar_distance(*point, other), planar)
            && at_most((point.y - other.y).abs().into(), rules.height_slack)
    };
    if !path.first().is_some_and(|start| is_near(start, own, rules.start_slack)) {
        PathVerdict::OffTheMap
    } else if path.last().is_some_and(|end| is_near(end, goal, reach)) {
        PathVerdict::Arrives
    } else {
        PathVerdict::FallsShort
    }
}

/// The corners still ahead. With none, the way is straight.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Route {
    pub(crate) corners: VecDeque<Vec3>,
}

impl Route {
    /// From a path that includes both its ends.
    pub(crate) fn along(path: &[Vec3], goal: Vec3) -> Self {
        let mut corners: VecDeque<Vec3> = path.iter().skip(1).copied().collect();
        if corners.back().is_some_and(|&end| planar_distance(end, goal) <= AT_GOAL) {
            corners.pop_back();
        }
        Self { corners }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().copied()
    }

    pub(crate) fn length(&self, own: Vec3, goal: Vec3) -> f64 {
        self.legs(own, goal).map(|(from, to)| planar_distance(from, to)).sum()
    }

    /// The point `distance` further on, or the goal.
    pub(crate) fn ahead(&self, own: Vec3, goal: Vec3, mut distance: f64) -> Vec3 {
        for (from, to) in self.legs(own, goal) {
            let leg = planar_offset(from, to);
            if distance < leg.length() {
                return (from + lift(leg.normalize() * distance)).with_y(to.y);
            }
            distance -= leg.length();
        }
        goal
    }

    /// Forgets the corners that a stride of that length took it round.
    pub(crate) fn pass_corners(&mut self, own: Vec3, goal: Vec3, stride: f64) {
        while let Some(&corner) = self.corners.front() {
            let past = planar_offset(corner, own);
            let onwards = planar_offset(corner, self.corners.get(1).copied().unwrap_or(goal));
            let is_beyond = past.length() < NEAR_CORNER.max(stride)
                && past.normalize_or_zero().dot(onwards.normalize_or_zero()) > 0.5;
            if !is_beyond && past.length() > AT_CORNER {
                break;
            }
            self.corners.pop_front();
        }
    }

    fn legs(&self, own: Vec3, goal: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
        std::iter::once(own).chain(self.corners()).zip(self.corners().chain([goal]))
    }
}
