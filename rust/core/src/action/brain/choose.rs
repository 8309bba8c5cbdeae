//! Choosing a target. Reads, vetoes and paths are costly, so candidates are tried one at a time,
//! best first, until one will do.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::paths::{PathFinder, Walk, Way};
use crate::action::aim::Aim;
use crate::action::job::{Context, Question, Resumed};
use crate::action::tactics::Preference;
use crate::action::{Handle, Presence, Reply, Request, Side, TargetState, World};
use crate::companion::{Order, Reason, Scan, Senses};
use crate::{Target, TargetId};

#[derive(Debug)]
pub(super) struct Choice {
    handle: Handle,
    side: Side,
    senses: Senses<'static>,
    shares_budget: bool,
    /// The weapon, the side, the leader's target and the game's choice.
    set_up: [Question; 4],
    /// The stand-ins of all who are near, and of the strays.
    near: Option<Vec<Target>>,
    /// How many of those have been read, where the choice depends on their health.
    read_count: usize,
    reticle: Option<Aim>,
    assist: Option<TargetId>,
    /// Those still to try, last first.
    waiting: Option<Vec<(Target, Reason)>>,
    /// About the last of `waiting`.
    questions: [Question; 2],
    rejected: FxHashSet<TargetId>,
    games_choice: Option<TargetId>,
    finder: PathFinder,
}

/// What a companion found out before it plans. Empty in a step with no scan and no path.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// Its choice first, if it has one, and then the strays that it keeps an eye on.
    pub(super) candidates: Vec<Target>,
    pub(super) chosen: Option<TargetId>,
    pub(super) assist: Option<TargetId>,
    pub(super) walk: Option<Walk>,
    pub(super) awaits_path: bool,
}

enum Verdict {
    Chosen(Target, Option<Walk>),
    Rejected,
    Postponed,
}

impl Choice {
    pub(super) fn new(
        handle: Handle,
        side: Side,
        senses: Senses<'static>,
        shares_budget: bool,
    ) -> Self {
        let (set_up, near, reticle, assist, waiting, questions, rejected, finder) =
            Default::default();
        Self {
            handle,
            side,
            senses,
            shares_budget,
            set_up,
            near,
            read_count: 0,
            reticle,
            assist,
            waiting,
            questions,
            rejected,
            games_choice: None,
            finder,
        }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed<Findings> {
        if self.waiting.is_none() {
            self.rank(world, context)?;
        }
        while let Some(&(target, reason)) = self.waiting.as_ref().and_then(|list| list.last()) {
            match self.vet(target.id, reason, world, context)? {
                Verdict::Chosen(target, walk) => {
                    world.note_choice(self.handle, &target, self.games_choice == Some(target.body));
                    return Ok(self.findings(Some(target), walk, world));
                }
                Verdict::Postponed => {
                    return Ok(Findings { awaits_path: true, ..Findings::default() });
                }
                Verdict::Rejected => {
                    self.rejected.insert(target.id);
                    self.waiting.as_mut().and_then(Vec::pop);
                    self.questions = Default::default();
                }
            }
        }
        Ok(self.findings(None, None, world))
    }

    fn rank(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        self.set_up[0].ask(Request::ReadWeapon(self.handle), context)?;
        let brain = world.fighter(self.handle).and_then(|fighter| fighter.brain());
        let area = brain.and_then(|it| it.machine.scan_area(&self.senses, context.tuning));
        if let Some(area) = area.filter(|_| self.near.is_none()) {
            // Places that are a moment old will do for ranking, since its choice is read anew.
            if !world.share_reading((self.handle, self.side), context.tuning)? {
                self.set_up[1].read_side(self.side, world)?;
            }
            self.near = self.gather(area, world, context);
        }
        let tactics = world.fighter(self.handle).and_then(|it| it.agent.tactics.as_ref());
        if tactics.is_some_and(|it| it.values.prefers == Preference::Weakest) {
            let near = self.near.as_deref().unwrap_or_default();
            world.read_each(self.side, (near, &mut self.read_count), |target| target.id)?;
        }
        if self.near.as_ref().is_some_and(|near| !near.is_empty()) {
            let body = self.leaders_target(world, context)?;
            let near = self.near.iter().flatten();
            let can_be_hit =
                |id| world.target(self.side, id).is_some_and(|it| world.can_be_hit(it));
            // Of a body's hurtboxes, one that is switched off will not do.
            let parts: Vec<_> = near.filter(|it| Some(it.body) == body).collect();
            self.assist =
                parts.iter().find(|it| can_be_hit(it.id)).or(parts.first()).map(|it| it.id);
        }
        let scan =
            Scan { candidates: self.near.as_deref().unwrap_or_default(), assist: self.assist };
        let brain = world.fighter(self.handle).and_then(|fighter| fighter.brain());
        let ranked = brain.map(|brain| brain.machine.choices(&self.senses, scan, context.tuning));
        let mut ranked = ranked.unwrap_or_default();
        world.sort_by_preference(self.handle, &mut ranked);
        let has_chooser = world.fighter(self.handle).is_some_and(|it| it.agent.has_target_chooser);
        let is_there = |id| world.target(self.side, id).is_some_and(|it| world.can_be_hit(it));
        if let Some(&(usual, reason)) =
            has_chooser.then(|| ranked.iter().find(|it| is_there(it.0.id))).flatten()
            && reason != Reason::Ordered
        {
            let question = Request::ChooseTarget { fighter: self.handle, body: usual.body };
            let reply = self.set_up[3].ask(question, context)?;
            ranked.sort_by_key(|(target, _)| reply != Reply::Body(target.body));
            self.games_choice = ranked
                .first()
                .map(|it| it.0.body)
                .filter(|&it| reply == Reply::Body(it) && it != usual.body);
        }
        ranked.reverse();
        self.waiting = Some(ranked);
        Ok(())
    }

    fn gather(
        &self,
        area: (Vec3, f64),
        world: &mut World,
        context: &Context,
    ) -> Option<Vec<Target>> {
        let (own, rules) = (self.senses.own.position, &context.tuning.melee);
        let mut near: Vec<TargetState> =
            world.targets_near(self.side, area, false).copied().collect();
        let fighter = world.fighter(self.handle)?;
        for id in fighter.brain()?.machine.strays() {
            if near.iter().all(|state| state.shape.id != id) {
                near.extend(world.target(self.side, id));
            }
        }
        let attacker = fighter.attacker(self.handle);
        let others = near.iter().filter(|state| !attacker.spares(state));
        Some(others.map(|state| rules.stand_in(&state.shape, own)).collect())
    }

    fn leaders_target(
        &mut self,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<Option<TargetId>> {
        Ok(match self.set_up[2].ask(Request::LeadersTarget(self.handle), context)? {
            Reply::Body(body) => Some(body),
            Reply::ReticleOf(player) if world.locked_body(player).is_some() => {
                world.locked_body(player)
            }
            Reply::ReticleOf(player) => {
                let aim = self.reticle.get_or_insert_with(|| Aim::reticle(player));
                aim.bodies(world, context)?.first().copied()
            }
            _ => None,
        })
    }

    fn vet(
        &mut self,
        id: TargetId,
        reason: Reason,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<Verdict> {
        if self.rejected.contains(&id) {
            return Ok(Verdict::Rejected);
        }
        self.questions[0].read_once_a_round(self.side, id, world)?;
        let Some((fighter, state)) = world.fighter(self.handle).zip(world.target(self.side, id))
        else {
            return Ok(Verdict::Rejected);
        };
        let is_awaited = self.senses.target.is_some()
            && fighter.brain().is_some_and(|brain| brain.machine.target() == Some(id));
        let is_there = match world.presence_of(state) {
            Presence::Present => true,
            Presence::Disabled => is_awaited,
            Presence::Gone => false,
        };
        let body = state.shape.body;
        let veto = Request::Veto { fighter: self.handle, body };
        if !is_there
            || (fighter.needs_veto(body) && self.questions[1].ask(veto, context)? == Reply::Refused)
        {
            return Ok(Verdict::Rejected);
        }
        let target = context.tuning.melee.stand_in(&state.shape, self.senses.own.position);
        // It may have left the leash since it was ranked.
        let scan = Scan { candidates: &[target], assist: self.assist };
        let choice =
            fighter.brain().and_then(|it| it.machine.choice(&self.senses, scan, context.tuning));
        if choice.is_none() {
            return Ok(Verdict::Rejected);
        }
        let stands_its_ground = reason != Reason::Ordered && self.senses.order == Order::Hold;
        Ok(if stands_its_ground {
            Verdict::Chosen(target, None)
        } else {
            self.find_way(target, world, context).unwrap_or(Verdict::Rejected)
        })
    }

    fn find_way(
        &mut self,
        target: Target,
        world: &mut World,
        context: &mut Context,
    ) -> Option<Verdict> {
        let (fighter, tuning) = (world.fighters.get_mut(&self.handle)?, context.tuning);
        let (body, brain) = (fighter.body, fighter.brain_mut()?);
        let walk = brain.walk_inputs(self.handle, body, self.senses.own.position, 0.0);
        let budget = self.shares_budget.then_some(&mut world.path_budget);
        let shortfall = match self.finder.find(
            brain.path_options(tuning),
            (walk, target.position),
            budget,
            context,
        ) {
            Way::Postponed => return Some(Verdict::Postponed),
            Way::Unmapped => return Some(Verdict::Chosen(target, None)),
            Way::Found(Walk { shortfall: Some(shortfall), .. }) => shortfall,
            Way::Found(walk) => return Some(Verdict::Chosen(target, Some(walk))),
        };
        // The path ended as near to this target as any can, which rules out its neighbours too.
        let reach = libm::hypot(brain.machine.reach(tuning), tuning.companion.paths.height_slack);
        let is_ruled_out = |other: &&Target| {
            other.id == target.id
                || f64::from(other.position.distance(target.position)) < shortfall - reach
        };
        for other in self.waiting.iter().flatten().map(|(other, _)| other).filter(is_ruled_out) {
            if self.rejected.insert(other.id) {
                brain.machine.note_no_path(other.id, tuning);
            }
            if brain.machine.ordered() == Some(other.id) {
                brain.machine.cancel_attack_order();
            }
        }
        None
    }

    fn findings(&self, chosen: Option<Target>, walk: Option<Walk>, world: &World) -> Findings {
        let brain = world.fighter(self.handle).and_then(|fighter| fighter.brain());
        let strays = brain.into_iter().flat_map(|brain| brain.machine.strays());
        let strays = strays.filter(|id| !self.rejected.contains(id));
        let strays = strays.filter_map(|id| self.near.iter().flatten().find(|it| it.id == id));
        Findings {
            candidates: chosen.into_iter().chain(strays.copied()).collect(),
            chosen: chosen.map(|target| target.id),
            assist: self.assist,
            walk,
            awaits_path: false,
        }
    }
}
