//! Whom to fight.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::CombatRules;
use crate::geometry::at_most;
use crate::time::reached;
use crate::{Target, TargetId, planar_distance};

/// Whether a target is near enough to the leader to be fought.
pub fn within_leash(position: Vec3, leader: Vec3, rules: &CombatRules) -> bool {
    at_most(planar_distance(position, leader), rules.leash_radius)
}

/// The `preferred` candidate if it is within the leash, else the one nearest to the companion.
///
/// `candidates` are the living ones, each with a key. Ties go to the first.
pub fn select_target<K: Copy + PartialEq>(
    candidates: impl IntoIterator<Item = (K, Vec3)>,
    leader: Vec3,
    companion: Vec3,
    preferred: Option<K>,
    rules: &CombatRules,
) -> Option<K> {
    let mut nearest: Option<(K, f64)> = None;
    for (key, position) in candidates {
        if !within_leash(position, leader, rules) {
            continue;
        }
        if Some(key) == preferred {
            return preferred;
        }
        let distance = planar_distance(position, companion);
        if nearest.is_none_or(|(_, least)| distance < least) {
            nearest = Some((key, distance));
        }
    }
    nearest.map(|(key, _)| key)
}

/// A target that broke the leash, and how long it has since been seen inside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stray {
    id: TargetId,
    inside_for: f64,
}

/// The targets that it leaves alone for now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PassedOver {
    /// Else one on the edge of the leash would pull the companion to and fro.
    strays: Vec<Stray>,
    /// Each with its seconds left.
    unreachable: Vec<(TargetId, f64)>,
}

impl PassedOver {
    pub(super) fn add_stray(&mut self, id: TargetId) {
        self.strays.push(Stray { id, inside_for: 0.0 });
    }

    pub(super) fn strays(&self) -> impl Iterator<Item = TargetId> {
        self.strays.iter().map(|stray| stray.id)
    }

    pub(super) fn add_unreachable(&mut self, id: TargetId, seconds: f64) {
        if seconds > 0.0 {
            self.unreachable.retain(|&(listed, _)| listed != id);
            self.unreachable.push((id, seconds));
        }
    }

    pub(super) fn pass_time(&mut self, delta: f64) {
        self.strays.iter_mut().for_each(|stray| stray.inside_for += delta);
        self.unreachable.retain_mut(|(_, left)| {
            *left -= delta;
            !reached(0.0, *left)
        });
    }

    pub(super) fn holds(&self, target: &Target, leader: Vec3, rules: &CombatRules) -> bool {
        self.unreachable.iter().any(|&(id, _)| id == target.id)
            || self
                .strays
                .iter()
                .any(|stray| stray.id == target.id && stray.lingers(target, leader, rules))
    }

    pub(super) fn handles_mut(&mut self) -> impl Iterator<Item = &mut TargetId> {
        let strays = self.strays.iter_mut().map(|stray| &mut stray.id);
        strays.chain(self.unreachable.iter_mut().map(|(id, _)| id))
    }

    /// Forgets the strays that are gone or have come back.
    pub(super) fn review(&mut self, candidates: &[Target], leader: Vec3, rules: &CombatRules) {
        self.strays.retain_mut(|stray| {
            let Some(target) = candidates.iter().find(|candidate| candidate.id == stray.id) else {
                return false;
            };
            if !within_leash(target.position, leader, rules) {
                stray.inside_for = 0.0;
                return true;
            }
            stray.lingers(target, leader, rules)
        });
    }
}

impl Stray {
    fn lingers(self, target: &Target, leader: Vec3, rules: &CombatRules) -> bool {
        planar_distance(target.position, leader) > rules.leash_radius - rules.leash_margin
            && !reached(self.inside_for, rules.leash_rest)
    }
}
