//! Whom to fight.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::CombatRules;
use crate::geometry::at_most;
use crate::time::{count_down, reached};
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
    let eligible = candidates.into_iter().filter(|&(_, at)| within_leash(at, leader, rules));
    let ranked = eligible.map(|(key, at)| (rank(Some(key) == preferred, at, companion), key));
    ranked.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, key)| key)
}

/// The lower, the sooner a target is chosen: the preferred one, then the others by distance.
pub(super) fn rank(is_preferred: bool, position: Vec3, companion: Vec3) -> f64 {
    if is_preferred { -1.0 } else { planar_distance(position, companion) }
}

/// A target that broke the leash, and how long it has since been seen inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stray {
    pub(crate) id: TargetId,
    pub(crate) inside_for: f64,
}

/// The targets that it leaves alone for now.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PassedOver {
    /// Else one on the edge of the leash would pull the companion to and fro.
    pub(crate) strays: Vec<Stray>,
    /// Each with its seconds left.
    pub(crate) unreachable: Vec<(TargetId, f64)>,
}

impl PassedOver {
    pub(super) fn add_stray(&mut self, id: TargetId) {
        self.strays.retain(|stray| stray.id != id);
        self.strays.push(Stray { id, inside_for: 0.0 });
    }

    pub(super) fn strays(&self) -> impl Iterator<Item = TargetId> {
        self.strays.iter().map(|stray| stray.id)
    }

    pub(super) fn add_unreachable(&mut self, id: TargetId, seconds: f64) {
        if seconds > 0.0 {
            self.unreachable.push((id, seconds));
        }
    }

    /// In the middle of a search nobody is forgiven, or a long search would never end.
    pub(super) fn pass_time(&mut self, delta: f64, is_searching: bool) {
        self.strays.iter_mut().for_each(|stray| stray.inside_for += delta);
        if !is_searching {
            count_down(&mut self.unreachable, delta);
        }
    }

    pub(super) fn unreachable(&self) -> FxHashSet<TargetId> {
        self.unreachable.iter().map(|&(id, _)| id).collect()
    }

    /// Whether the target broke the leash, and has yet to come back for good.
    pub(super) fn is_astray(&self, target: &Target, leader: Vec3, rules: &CombatRules) -> bool {
        let lingers = |stray: &Stray| stray.id == target.id && stray.lingers(target, leader, rules);
        self.strays.iter().any(lingers)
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
