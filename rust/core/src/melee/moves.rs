//! One thing that a fighter does: a swing, a shot, a heal or a dodge.

use glam::Vec3;

use super::move_values::{HitShape, MoveValues};
use super::weapon_values::{WeaponValues, nth_or_last};
use super::{Area, Cone, Element, MeleeRules, Step};
use crate::data::Node;
use crate::data::record::Record;
use crate::time::reached;
use crate::{Pose, attack_clip, attack_role};

/// Where a move hits if neither it nor its clip says.
const DEFAULT_HIT_TIME: f64 = 0.4;
/// How far a shot flies if its move has no reach.
const DEFAULT_RANGE: f64 = 30.0;
const MOST_TARGETS: u32 = 10_000;
/// A shorter id, such as `a`, would match the last word of a clip like `Death_A`.
const SHORTEST_TELLING_ID: usize = 3;
#[doc(hidden)]
pub const DODGE_ROLE: &str = "dodge";

/// A move of a [`Weapon`](super::Weapon). Its place among the weapon's moves, from 1, is its step.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// Its `reach` is never 0, and its `max_targets` neither.
    pub(crate) values: MoveValues,
    /// The steps that follow a light and a strong press.
    next: [Option<u32>; 2],
    /// Whether a string may begin with it: it is a first move, or no other leads to it.
    is_opener: bool,
    element: Element,
    /// Set for a step of a weapon's lists. It hits in this cone, and the tuning times it.
    listed_cone: Option<Cone>,
}

impl Move {
    /// A weapon's own moves or, if it has none, its lists as moves. There is always one.
    pub(super) fn all_of(weapon: &WeaponValues) -> Vec<Self> {
        let listed = weapon.moves.is_empty().then(|| listed_moves(weapon));
        let all = listed.as_ref().unwrap_or(&weapon.moves);
        let step_of = |id: &String| all.iter().position(|it| it.id == *id).map(|at| at as u32 + 1);
        let compile = |values: &MoveValues| {
            let is_shot = values.projectile_speed > 0.0;
            let usual_reach = if is_shot { DEFAULT_RANGE } else { weapon.hit_h_dist };
            Self {
                values: MoveValues {
                    reach: if values.reach > 0.0 { values.reach } else { usual_reach },
                    max_targets: if values.max_targets > 0 {
                        values.max_targets
                    } else {
                        MOST_TARGETS
                    },
                    ..values.clone()
                },
                is_opener: [&all[0].id, &weapon.first_strong].contains(&&values.id)
                    || !all.iter().any(|it| {
                        it.id != values.id
                            && [&it.next_light, &it.next_strong].contains(&&values.id)
                    }),
                next: [&values.next_light, &values.next_strong].map(step_of),
                element: Element { name: values.element.clone(), level: values.element_level },
                listed_cone: listed.is_some().then(|| weapon.cone()),
            }
        };
        all.iter().map(compile).collect()
    }

    /// Its name. The steps of a weapon's lists are `atk1`, `atk2` and so on.
    pub fn id(&self) -> &str {
        &self.values.id
    }

    /// The clip that it names, or empty.
    pub fn clip(&self) -> &str {
        &self.values.clip
    }

    /// Finds the clip that it plays as `step`, with the role that gave it: the clip that it names,
    /// else one that its id suggests, else a dodge's or that step's attack.
    #[doc(hidden)]
    pub fn find_clip<T>(
        &self,
        step: u32,
        mut clip_for: impl FnMut(&str) -> Option<T>,
    ) -> Option<(String, T)> {
        let is_telling = !self.is_listed() && self.id().len() >= SHORTEST_TELLING_ID;
        let named = Some(self.clip()).filter(|clip| !clip.is_empty());
        let dodge = (!self.values.hits && self.has_invulnerable_frames()).then_some(DODGE_ROLE);
        let mut roles = named.or(is_telling.then(|| self.id())).into_iter().chain(dodge);
        roles.find_map(|role| Some((role.to_owned(), clip_for(role)?))).or_else(|| {
            self.values.hits.then(|| Some((attack_role(step), attack_clip(step, clip_for)?)))?
        })
    }

    /// Whether it hits anyone.
    pub fn hits(&self) -> bool {
        self.values.hits
    }

    /// Whether it heals its fighter's own side.
    pub fn heals(&self) -> bool {
        self.values.heals
    }

    /// How fast its clip plays.
    pub fn speed(&self) -> f64 {
        self.values.speed
    }

    /// Whether it hits at a moment that its clip is to tell.
    pub fn needs_hit_time(&self) -> bool {
        self.values.hits && self.values.hit_times.is_empty()
    }

    /// Whether it is a step of its weapon's lists.
    #[doc(hidden)]
    pub fn is_listed(&self) -> bool {
        self.listed_cone.is_some()
    }

    /// The value that a field has when data leaves it out.
    #[doc(hidden)]
    pub fn default_of(field: &str) -> Option<Node> {
        MoveValues::named("move").to_node().field(field).cloned().filter(|_| field != "id")
    }

    /// The step that a press leads on to.
    #[doc(hidden)]
    pub fn next(&self, strong: bool) -> Option<u32> {
        self.next[usize::from(strong)]
    }

    pub(super) fn chain_window(&self) -> Option<(f64, f64)> {
        let leads_on = self.next.iter().any(Option::is_some);
        leads_on.then_some((self.values.chain_start, self.values.chain_end))
    }

    pub(super) fn has_wind_up(&self, strong: bool) -> bool {
        if self.is_listed() { strong } else { self.values.wind_up > 0.0 }
    }

    /// The seconds that its wind-up takes.
    pub(super) fn wind_up(&self, strong: bool, rules: &MeleeRules) -> f64 {
        if self.is_listed() && strong { rules.strong_wind_up } else { self.values.wind_up }
    }

    /// The seconds that it takes with no clip.
    pub fn duration(&self, rules: &MeleeRules) -> f64 {
        if self.is_listed() {
            rules.fallback_swing_time
        } else {
            self.values.duration / self.speed()
        }
    }

    /// Where each of its hits begins and ends. `clip_hit_time` is when its clip's blade lands.
    pub(super) fn hit_windows(
        &self,
        clip_hit_time: Option<f64>,
    ) -> impl Iterator<Item = (f64, f64)> {
        let found = clip_hit_time.filter(|time| (0.0..=1.0).contains(time));
        let unstated = self.needs_hit_time().then(|| found.unwrap_or(DEFAULT_HIT_TIME));
        let stated = self.values.hit_times.iter().copied().filter(|_| self.values.hits);
        stated.chain(unstated).enumerate().map(|(index, at)| (at, self.values.hit_end(index, at)))
    }

    pub(super) fn own_element(&self) -> Option<&Element> {
        (!self.element.name.is_empty()).then_some(&self.element)
    }

    pub(crate) fn is_shot(&self) -> bool {
        self.values.projectile_speed > 0.0
    }

    /// Whether its circle lies on its target, and not on its attacker.
    pub(crate) fn falls_on_target(&self) -> bool {
        self.values.shape == HitShape::CircleAtTarget && !self.is_shot()
    }

    /// Whether its circle lies round its attacker.
    pub(super) fn is_round(&self) -> bool {
        self.values.shape == HitShape::Circle && !self.is_shot()
    }

    /// How far ahead of its attacker it can hit.
    pub fn reach(&self) -> f64 {
        if self.is_round() { self.values.radius } else { self.values.reach }
    }

    /// Whether a companion or an enemy may choose it, to heal or else to attack.
    pub(crate) fn is_opener_for(&self, heals: bool) -> bool {
        self.is_opener && self.values.hits && self.values.heals == heals && self.values.weight > 0.0
    }

    /// From how far away it is started, by one who counts on that share of its reach.
    pub(crate) fn striking_distance(&self, share: f64) -> f64 {
        share * (self.reach() + self.values.lunge.max(0.0))
    }

    /// Where it can be aimed. A shot can be aimed up and down too.
    pub(crate) fn arc(&self) -> Area {
        let MoveValues { reach, arc_degrees, height, .. } = self.values;
        let height = if self.is_shot() { height.max(2.0 * reach) } else { height };
        let sector = Area::Sector { reach, half_angle_deg: arc_degrees / 2.0, height };
        self.listed_cone.map_or(sector, Area::Cone)
    }

    /// What it covers. For a shot, that is its line of flight when it is aimed at nobody.
    pub(crate) fn area(&self, attacker: Pose) -> Area {
        let MoveValues { reach, radius, height, shape, projectile_radius, .. } = self.values;
        match shape {
            _ if self.is_shot() => {
                Area::Path { by: attacker.forward() * reach as f32, radius: projectile_radius }
            }
            HitShape::Arc => self.arc(),
            HitShape::Circle | HitShape::CircleAtTarget => Area::circle(radius, height),
        }
    }

    /// Where its area is measured from, when it is made from `attacker` against a `target` there.
    pub(crate) fn origin(&self, attacker: Pose, target: Option<Vec3>) -> Pose {
        if !self.falls_on_target() {
            return attacker;
        }
        let (feet, reach) = (attacker.position, self.values.reach as f32);
        let unaimed = if self.values.heals { Vec3::ZERO } else { attacker.forward() * reach };
        let offset = target.map_or(unaimed, |target| (target - feet).clamp_length_max(reach));
        Pose { position: feet + offset, ..attacker }
    }

    pub(crate) fn has_invulnerable_frames(&self) -> bool {
        self.values.invulnerable_to > self.values.invulnerable_from
    }

    pub(crate) fn is_invulnerable_at(&self, fraction: f64) -> bool {
        self.has_invulnerable_frames()
            && reached(fraction, self.values.invulnerable_from)
            && reached(self.values.invulnerable_to, fraction)
    }

    /// Where its lunge and its invulnerable frames begin and end, if it has them.
    pub(super) fn other_windows(&self) -> impl Iterator<Item = (f64, f64)> {
        let values = &self.values;
        let lunge = (values.lunge != 0.0).then_some((values.lunge_from, values.lunge_to));
        let dodge = (values.invulnerable_from, values.invulnerable_to);
        lunge.into_iter().chain(self.has_invulnerable_frames().then_some(dodge))
    }

    /// How many metres of its lunge are behind it at `fraction`.
    pub(crate) fn lunged_by(&self, fraction: f64) -> f64 {
        let MoveValues { lunge, lunge_from: from, lunge_to: to, .. } = self.values;
        lunge * ((fraction - from) / (to - from).max(f64::EPSILON)).clamp(0.0, 1.0)
    }

    pub(super) fn as_step(&self) -> Step {
        let values = &self.values;
        Step {
            hits: values.hits_per_target,
            damage_mult: values.damage_mult,
            knockback: values.knockback,
            damaging_frac: values.hit_times.first().copied().unwrap_or(DEFAULT_HIT_TIME),
            damaging_end: values.hit_ends.first().copied().unwrap_or_default(),
            max_targets: values.max_targets,
        }
    }
}

/// Each step leads on to the next, whichever the press.
fn listed_moves(weapon: &WeaponValues) -> Vec<MoveValues> {
    let (count, blank) = (weapon.hits_per_step.len() as u32, MoveValues::named("move"));
    let id = |step: u32| if step <= count { format!("atk{step}") } else { String::new() };
    let step = |step: u32| {
        let of_step = |list| nth_or_last(list, step).unwrap_or_default();
        let chained = (step > 1).then(|| nth_or_last(&weapon.chain_turn_limit_deg, step - 1));
        let (chain_start, chain_end) = weapon.listed_window(step);
        let (hit_times, hit_ends, hits_per_target) = match weapon.listed_hit_times(step) {
            Some(times) => (times.clone(), Vec::new(), 1),
            None => (
                vec![of_step(&weapon.damaging_frac)],
                vec![of_step(&weapon.damaging_end)],
                nth_or_last(&weapon.hits_per_step, step).unwrap_or_default(),
            ),
        };
        MoveValues {
            id: id(step),
            turn_degrees: chained.flatten().unwrap_or(weapon.turn_limit_deg),
            hit_times,
            hit_ends,
            max_targets: nth_or_last(&weapon.max_targets_per_step, step)
                .unwrap_or(weapon.max_targets),
            hits_per_target,
            damage_mult: of_step(&weapon.damage_mult),
            knockback: of_step(&weapon.knockback),
            next_light: id(step + 1),
            next_strong: id(step + 1),
            chain_start,
            chain_end,
            ..blank.clone()
        }
    };
    (1..=count).map(step).collect()
}
