//! A healer's work: finding the ally who needs it most, going there, and healing or raising them.

use super::{Intent, Purpose, Traveller};
use crate::action::job::{Context, Question, Resumed};
use crate::action::playback::Due;
use crate::action::tactics::or_usual;
use crate::action::{Fighter, Handle, Presence, Request, TargetState, World};
use crate::geometry::at_most;
use crate::melee::Move;
use crate::time::{count_down, reached};
use crate::{Target, TargetId, Tuning, planar_distance};

/// An ally whom it could not get to is passed over for this many times as long as it tried.
const PASSED_OVER_FOR: f64 = 3.0;

/// Keeps a healer's patient up to date.
#[derive(Debug, Default)]
pub(in crate::action) struct PatientSearch {
    /// The side, and the present patient.
    reads: [Question; 2],
    /// The allies who are near, and how many of them have been read.
    near: Option<(Vec<TargetId>, usize)>,
    has_time_passed: bool,
    is_done: bool,
}

impl PatientSearch {
    pub(in crate::action) fn resume(
        &mut self,
        (handle, delta): (Handle, f64),
        world: &mut World,
        context: &Context,
    ) -> Resumed {
        let Some(fighter) = world.fighters.get_mut(&handle).filter(|_| !self.is_done) else {
            return Ok(());
        };
        let tactics = fighter.agent.tactics.as_ref().map(|tactics| &tactics.values);
        let tactics = tactics.filter(|it| it.heal_below > 0.0 || it.revive_health > 0.0);
        let (Some(tactics), Some(side), Some(own)) =
            (tactics, fighter.own_side, fighter.valid_pose())
        else {
            fighter.agent.state.patient = None;
            return Ok(());
        };
        let (rules, state) = (&context.tuning.companion.combat, &mut fighter.agent.state);
        if !std::mem::replace(&mut self.has_time_passed, true) {
            count_down(&mut state.passed_over, delta);
        }
        // It keeps its patient through a move.
        if fighter.combo.step() > 0 || !reached(delta, state.until_patient_search) {
            if let Some(patient) = state.patient {
                self.reads[1].ask(Request::ReadTarget(side, patient), context)?;
            }
            (state.until_patient_search, self.is_done) =
                ((state.until_patient_search - delta).max(0.0), true);
            return Ok(());
        }
        let area = (own.position, or_usual(tactics.leash, rules.leash_radius));
        self.reads[0].read_area((handle, side), area, world, context.tuning)?;
        let (near, read) = self.near.get_or_insert_with(|| {
            (world.targets_near(side, area, false).map(|state| state.shape.id).collect(), 0)
        });
        world.read_each(side, (near, read), |&id| id)?;
        let allies = near.iter().filter_map(|&id| world.target(side, id));
        let needs = allies
            .filter_map(|ally| Some((world.need_of(ally, world.fighter(handle)?)?, ally.shape.id)));
        let patient = needs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        let state = &mut world.fighters[&handle].agent.state;
        if patient != state.patient {
            state.tending_for = 0.0;
        }
        (state.patient, state.until_patient_search, self.is_done) =
            (patient, rules.scan_interval, true);
        Ok(())
    }
}

impl World {
    /// An ally's share of health, if that calls for this healer.
    fn need_of(&self, ally: &TargetState, healer: &Fighter) -> Option<f64> {
        let (tactics, share) =
            (&healer.agent.tactics.as_ref()?.values, self.fitness_of(ally.health).share);
        let is_needed = match self.downed_companion(ally) {
            Some(_) => tactics.revive_health > 0.0,
            None => self.presence_of(ally) == Presence::Present && share < tactics.heal_below,
        };
        let is_passed_over = healer.agent.state.passed_over.iter().any(|it| it.0 == ally.shape.id);
        let is_in_reach = ally.character != healer.character || healer.can_heal_itself();
        (is_needed && is_in_reach && !is_passed_over).then_some(share)
    }

    fn downed_companion(&self, ally: &TargetState) -> Option<Handle> {
        let (handle, fighter) = self.agent_with(ally.character)?;
        (fighter.brain().is_some() && fighter.agent.is_down()).then_some(handle)
    }

    /// A healer's patient, while that needs it or a move is on its way there.
    pub(in crate::action) fn patient_of(&self, healer: Handle) -> Option<Target> {
        let fighter = self.fighter(healer)?;
        let ally = self.target(fighter.own_side?, fighter.agent.state.patient?)?;
        let is_casting = fighter.combo.current_move().map(|action| action.values.heals);
        is_casting.unwrap_or_else(|| self.need_of(ally, fighter).is_some()).then_some(ally.shape)
    }

    /// A heal does not raise the dead, but a healer's does if it is made for a companion who is down.
    pub(in crate::action) fn raise_patient(
        &mut self,
        healer: Handle,
        action: &Move,
        tuning: &Tuning,
    ) -> Option<Handle> {
        let fighter = self.fighter(healer).filter(|_| action.values.heals)?;
        let ally = self.target(fighter.own_side?, fighter.agent.state.patient?)?;
        let gap = planar_distance(fighter.valid_pose()?.position, ally.shape.position);
        let share = fighter.agent.tactics.as_ref()?.values.revive_health;
        let downed =
            self.downed_companion(ally).filter(|_| at_most(gap, action.reach()) && share > 0.0)?;
        self.revive(downed, share, tuning).then_some(downed)
    }
}

impl Traveller<'_> {
    /// Heals its patient or goes there at `speed`. `None` if it has no move ready, or may not go.
    pub(in crate::action) fn tend(
        &mut self,
        fighter: &mut Fighter,
        patient: Target,
        speed: Option<f64>,
        context: &mut Context,
    ) -> Option<Intent> {
        let (own, tuning) = (self.own, context.tuning);
        let is_itself = patient.body == fighter.character;
        let from = |gap| if is_itself { Purpose::HealItself } else { Purpose::Heal(gap) };
        fighter.options(from(0.0), self.fitness, tuning).next()?;
        let is_seen = is_itself
            || fighter.healer(self.walk.handle)?.stopped_by_walls().can_see(own, &patient, context);
        let purpose = from(planar_distance(own.position, patient.position));
        if is_seen && let Some(step) = fighter.pick_move(purpose, self.fitness, tuning) {
            fighter.agent.state.forget_route();
            fighter.agent.state.tending_for = 0.0;
            fighter.due.push_back(Due::Pick(step));
            return Some(Intent::stand(self.facing(patient.position, tuning)));
        }
        let state = &mut fighter.agent.state;
        state.tending_for += self.own_delta;
        let patience = tuning.enemy.patience;
        if let Some(speed) = speed.filter(|_| !reached(state.tending_for, patience)) {
            return Some(self.go_to(state, patient.position, speed, context));
        }
        let wait =
            (PASSED_OVER_FOR * state.tending_for).max(tuning.companion.combat.scan_interval * 2.0);
        state.passed_over.push((patient.id, wait));
        state.forget_route();
        (state.patient, state.until_patient_search, state.tending_for) = (None, 0.0, 0.0);
        None
    }
}
