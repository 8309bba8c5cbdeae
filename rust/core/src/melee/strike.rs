//! The attacker's side of a hit: how hard, and on whom.

use std::sync::Arc;

use glam::Vec3;

use super::cone::one_for_each_body;
use super::{Element, MeleeRules, Move, Stats, Weapon};
use crate::geometry::{lift, planar_offset};
use crate::{Pose, Random, Target, TargetId};

/// `attack × damage_mult × scale`, truncated, and at least 1. The order of the product matters.
pub fn scaled_damage(attack: i64, damage_mult: f64, scale: f64) -> i64 {
    ((attack as f64 * damage_mult * scale) as i64).max(1)
}

/// The damaging frame of a swing, or a later frame of its hit window.
#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    /// The weapon that the swing began with.
    pub weapon: Arc<Weapon>,
    /// Counted from 1.
    pub step: u32,
    /// Whether it was wound up.
    pub strong: bool,
    /// Whether this is the damaging frame, at which the swing's damage is rolled.
    pub is_first: bool,
    /// Whether the hit window closes here.
    pub is_last: bool,
    /// The bodies that earlier frames of this swing hit. They count towards `max_targets`.
    pub already_struck: Vec<TargetId>,
}

/// What a strike does to one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// Who takes it.
    pub target: Target,
    /// The flat unit vector from the attacker, along which it is knocked back.
    pub away: Vec3,
    /// How many times it is delivered.
    pub hits: u32,
}

impl Strike {
    /// The only strike of a swing that has no hit window.
    pub fn new(weapon: Arc<Weapon>, step: u32, strong: bool) -> Self {
        Self { weapon, step, strong, is_first: true, is_last: true, already_struck: Vec::new() }
    }

    /// Raw damage at a fixed `scale`, as a companion deals it.
    pub fn damage(&self, stats: Stats, scale: f64) -> i64 {
        scaled_damage(stats.attack, self.weapon.step(self.step).damage_mult, scale)
    }

    /// Raw damage that varies by up to `variance` either way, as a combo deals it.
    pub fn roll_damage(&self, stats: Stats, variance: f64, random: &mut Random) -> i64 {
        self.damage(stats, 1.0 + variance * (2.0 * random.unit() - 1.0))
    }

    /// The element of its move or, for a strong attack whose move has none, that of its weapon.
    pub fn element(&self) -> Option<&Element> {
        self.weapon.element_of(self.step, self.strong)
    }

    /// The knockback on something straight ahead.
    pub fn forward_knockback(&self, attacker: Pose) -> Vec3 {
        attacker.forward() * self.weapon.step(self.step).knockback as f32
    }

    /// The nearest targets in its move's shape, as many as the step allows.
    pub fn blows(
        &self,
        attacker: Pose,
        targets: impl IntoIterator<Item = Target>,
        rules: &MeleeRules,
    ) -> Vec<Blow> {
        let given = Vec::from_iter(targets);
        let fresh = given.iter().copied().filter(|it| !self.already_struck.contains(&it.body));
        let (area, origin) = (self.action().area(attacker), self.action().origin(attacker, None));
        let inside = one_for_each_body(area.find(origin, fresh, rules));
        let hits = self.weapon.step(self.step).hits;
        let as_given = |found: Target| given.iter().find(|it| it.id == found.id).copied();
        inside
            .take(self.room())
            .filter_map(as_given)
            .map(|it| Blow::new(origin, it, hits))
            .collect()
    }

    /// The move that it is part of.
    pub(crate) fn action(&self) -> &Move {
        self.weapon.move_at(self.step)
    }

    /// How many more bodies its swing may hit.
    pub(crate) fn room(&self) -> usize {
        let (action, values) = (self.action(), &self.action().values);
        let most =
            if action.is_shot() { values.projectile_pierces + 1 } else { values.max_targets };
        (if values.hits { most as usize } else { 0 }).saturating_sub(self.already_struck.len())
    }
}

impl Blow {
    pub(crate) fn new(attacker: Pose, target: Target, hits: u32) -> Self {
        let away = planar_offset(attacker.position, target.position).try_normalize();
        Self { target, away: away.map_or(attacker.forward(), lift), hits }
    }
}
