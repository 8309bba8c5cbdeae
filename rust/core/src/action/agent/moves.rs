//! Choosing a move by its range, its cooldown, its weight and the fighter's health.

use super::Fitness;
use crate::Tuning;
use crate::action::Fighter;
use crate::geometry::at_most;
use crate::melee::Move;

/// The distances from its target at which a fighter wants to be.
#[derive(Clone, Copy, Debug)]
pub(in crate::action) struct Band {
    pub(in crate::action) near: f64,
    pub(in crate::action) far: f64,
}

/// What a move is wanted for. Each number is the distance to its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::action) enum Purpose {
    Attack(f64),
    Heal(f64),
    HealItself,
}

impl Purpose {
    fn heals(self) -> bool {
        !matches!(self, Self::Attack(_))
    }
}

impl Fighter {
    /// `None` if it has no attack. While all are cooling down, it goes by all of them.
    pub(in crate::action) fn band(&self, fitness: Fitness, tuning: &Tuning) -> Option<Band> {
        let (share, values) =
            (tuning.companion.combat.reach_frac, &self.agent.tactics.as_ref()?.values);
        let has_ready = self.openers(false, fitness).any(|(_, action)| self.is_ready(action));
        let moves = self.openers(false, fitness).filter(|(_, it)| !has_ready || self.is_ready(it));
        let ranges = moves.map(|(_, it)| (it.values.min_range, it.striking_distance(share)));
        let (near, far) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let far = if values.max_distance > near { far.min(values.max_distance) } else { far };
        // An archer with a sword has to close in like anyone else.
        let kept = if values.min_distance < far { values.min_distance } else { 0.0 };
        Some(Band { near: near.max(kept), far })
    }

    /// Its band from `gap` away. A long move that it is too near for does not count.
    pub(in crate::action) fn band_from(
        &self,
        gap: f64,
        fitness: Fitness,
        tuning: &Tuning,
    ) -> Option<Band> {
        let Band { near, far } = self.band(fitness, tuning)?;
        let coming =
            self.step_to_close_in_for(gap, fitness).map(|it| self.combo.weapon.move_at(it));
        let far = coming
            .map_or(far, |it| far.min(it.striking_distance(tuning.companion.combat.reach_frac)));
        Some(Band { near: if near > far && coming.is_some() { 0.0 } else { near }, far })
    }

    /// The steps that it could start for a purpose, each with its weight.
    pub(in crate::action) fn options(
        &self,
        purpose: Purpose,
        fitness: Fitness,
        tuning: &Tuning,
    ) -> impl Iterator<Item = (u32, f64)> {
        let share = tuning.companion.combat.reach_frac;
        let fits = move |action: &Move| {
            let reaches = |gap| at_most(gap, action.striking_distance(share));
            let is_in_range = match purpose {
                Purpose::Attack(gap) => at_most(action.values.min_range, gap) && reaches(gap),
                Purpose::Heal(gap) => reaches(gap),
                Purpose::HealItself => reaches_its_maker(action),
            };
            is_in_range && self.is_ready(action)
        };
        let fitting =
            self.openers(purpose.heals(), fitness).filter(move |(_, action)| fits(action));
        fitting.map(|(step, action)| (step, action.values.weight))
    }

    /// The step that it can start soonest, as it closes in on a target `gap` away.
    pub(in crate::action) fn step_to_close_in_for(
        &self,
        gap: f64,
        fitness: Fitness,
    ) -> Option<u32> {
        let usable = (self.openers(false, fitness))
            .filter(|(_, action)| self.is_ready(action) && at_most(action.values.min_range, gap));
        let further = |action: &Move| -action.striking_distance(1.0);
        usable.min_by(|a, b| further(a.1).total_cmp(&further(b.1))).map(|(step, _)| step)
    }

    /// Draws one of its [`options`](Self::options) by weight.
    pub(in crate::action) fn pick_move(
        &mut self,
        purpose: Purpose,
        fitness: Fitness,
        tuning: &Tuning,
    ) -> Option<u32> {
        let weights = self.options(purpose, fitness, tuning).map(|(_, weight)| (1, weight));
        let (count, total) = weights.reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
        self.agent.move_reason = Some(match (count, purpose.heals()) {
            (_, true) => "An ally needed it",
            (1, _) => "No other move was ready and in range",
            _ => "It was drawn by weight from the moves that were ready and in range",
        });
        let mut left = self.agent.roll() * total;
        let mut last = None;
        for (step, weight) in self.options(purpose, fitness, tuning) {
            (last, left) = (Some(step), left - weight);
            if left < 0.0 {
                break;
            }
        }
        last
    }

    /// At the cancel point, queues the next move of its string if that would reach a target `gap` away.
    pub(in crate::action) fn chain(&mut self, gap: f64, fitness: Fitness) -> Option<()> {
        let (combo, tactics) = (&self.combo, self.agent.tactics.as_ref()?);
        // Moves may loop, so a string is at most as long as the weapon's list.
        let has_room = self.agent.state.string_length < combo.weapon.step_count();
        let is_due = combo.is_past_cancel_point() && !combo.is_queued();
        (is_due && has_room && !self.agent.is_driven).then_some(())?;
        let [light, strong] = [false, true].map(|strong| {
            combo.move_after(strong).is_some_and(|next| {
                let is_in_reach = !next.hits() || at_most(gap, next.striking_distance(1.0));
                let is_wanted = next.values.weight > 0.0 && !(strong && next.is_listed());
                is_in_reach && is_wanted && self.is_ready(next) && suits(next, fitness)
            })
        });
        let chance = tactics.values.strong_chance;
        (light || strong).then_some(())?;
        let is_strong = strong && (!light || self.agent.roll() < chance);
        self.combo.queue(is_strong);
        self.agent.move_reason = Some("It came next in the string");
        Some(())
    }

    pub(super) fn can_heal_itself(&self) -> bool {
        self.combo.weapon.moves().iter().any(|it| it.is_opener_for(true) && reaches_its_maker(it))
    }

    fn openers(&self, heals: bool, fitness: Fitness) -> impl Iterator<Item = (u32, &Move)> {
        let moves = (1..).zip(self.combo.weapon.moves());
        moves.filter(move |(_, action)| action.is_opener_for(heals) && suits(action, fitness))
    }

    fn is_ready(&self, action: &Move) -> bool {
        self.cooldown(action.id()) == 0.0
    }
}

/// A healing shot passes its own shooter by.
fn reaches_its_maker(heal: &Move) -> bool {
    !heal.is_shot()
}

fn suits(action: &Move, fitness: Fitness) -> bool {
    (action.values.min_health_ratio..=action.values.max_health_ratio).contains(&fitness.share)
}
