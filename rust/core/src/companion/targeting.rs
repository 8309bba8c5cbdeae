//! Whom to fight.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{CombatRules, Scan};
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

/// Keeps a target on the edge of the leash from pulling the companion to and fro.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Strays(Vec<Stray>);

impl Strays {
    pub(super) fn add(&mut self, id: TargetId) {
        self.0.push(Stray { id, inside_for: 0.0 });
    }

    pub(super) fn pass_time(&mut self, delta: f64) {
        self.0.iter_mut().for_each(|stray| stray.inside_for += delta);
    }

    /// [`select_target`] among the candidates that are not strays.
    pub(super) fn select(
        &mut self,
        scan: Scan,
        leader: Vec3,
        own: Vec3,
        rules: &CombatRules,
    ) -> Option<Target> {
        let find = |id| scan.candidates.iter().find(|candidate| candidate.id == id);
        self.0.retain_mut(|stray| {
            let Some(target) = find(stray.id) else {
                return false;
            };
            if !within_leash(target.position, leader, rules) {
                stray.inside_for = 0.0;
                return true;
            }
            let near_edge =
                planar_distance(target.position, leader) > rules.leash_radius - rules.leash_margin;
            near_edge && !reached(stray.inside_for, rules.leash_rest)
        });
        let candidates = scan
            .candidates
            .iter()
            .filter(|candidate| self.0.iter().all(|stray| stray.id != candidate.id))
            .map(|candidate| (candidate.id, candidate.position));
        select_target(candidates, leader, own, scan.assist, rules).and_then(find).copied()
    }
}
