//! Finding whom a swing hits. A strike, the reticle and a companion's assist all ask this.

use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{Context, Question, Resumed};
use super::{Fighter, Handle, Ray, Reply, Request, Side, TargetState, World};
use crate::melee::{Blow, Strike};
use crate::{Pose, Target, TargetId};

#[derive(Debug)]
pub(super) struct Aim {
    fighter: Handle,
    /// The swing and where it is made from. A reticle has yet to find them out.
    swing: Option<(Strike, Pose)>,
    set_up: [Question; 2],
    /// The targets still to look at, last first: all who are near, and then those in the cone.
    waiting: Vec<Target>,
    stage: Stage,
    /// About the last of `waiting`.
    questions: [Question; 2],
    measured: Vec<Target>,
    /// The parts that targets named when they tested the cone.
    parts: FxHashMap<TargetId, TargetId>,
    chosen_bodies: FxHashSet<TargetId>,
    pub(super) blows: Vec<Blow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Gathering,
    Measuring(Side),
    Choosing(Side),
}

impl Aim {
    pub(super) fn reticle(player: Handle) -> Self {
        Self {
            fighter: player,
            swing: None,
            set_up: Default::default(),
            waiting: Vec::new(),
            stage: Stage::Gathering,
            questions: Default::default(),
            measured: Vec::new(),
            parts: FxHashMap::default(),
            chosen_bodies: FxHashSet::default(),
            blows: Vec::new(),
        }
    }

    pub(super) fn strike(fighter: Handle, strike: Strike, pose: Pose) -> Self {
        Self { swing: Some((strike, pose)), ..Self::reticle(fighter) }
    }

    pub(super) fn part_of(&self, target: TargetId) -> Option<TargetId> {
        self.parts.get(&target).copied()
    }

    /// The bodies that would be hit, nearest first.
    pub(super) fn bodies(
        &mut self,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<Vec<TargetId>> {
        self.resume(world, context)?;
        Ok(self.blows.iter().map(|blow| blow.target.body).collect())
    }

    /// Fills `blows`.
    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        if self.swing.is_none() {
            self.set_up[0].ask(Request::ReadWeapon(self.fighter), context)?;
            self.set_up[1].ask(Request::ReadPose(self.fighter), context)?;
            self.swing =
                world.fighter(self.fighter).and_then(|it| it.next_strike().zip(it.valid_pose()));
        }
        // It is taken out, so that the stages can borrow it beside the rest.
        let Some((strike, pose)) = self.swing.take() else {
            return Ok(());
        };
        let outcome = self.run_stages(&strike, pose, world, context);
        self.swing = Some((strike, pose));
        outcome
    }

    fn run_stages(
        &mut self,
        strike: &Strike,
        pose: Pose,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        while let Some(fighter) = world.fighter(self.fighter) {
            match (self.stage, self.waiting.last().map(|target| target.id)) {
                (Stage::Gathering, _) => {
                    let side = fighter.settings.target_side;
                    self.questions[0].read_side(side, world)?;
                    let area = (pose.position, strike.weapon.cone().extent());
                    self.waiting =
                        world.targets_near(side, area, true).map(|it| it.shape).collect();
                    self.waiting.reverse();
                    self.stage = Stage::Measuring(side);
                }
                (Stage::Measuring(side), Some(id)) => {
                    self.measure(side, id, pose, world, context)?;
                    self.waiting.pop();
                }
                (Stage::Measuring(side), None) => {
                    let measured = std::mem::take(&mut self.measured);
                    self.waiting = strike.in_cone(pose, measured, &context.tuning.melee);
                    self.waiting.reverse();
                    self.stage = Stage::Choosing(side);
                }
                (Stage::Choosing(side), Some(id)) if self.blows.len() < strike.room() => {
                    if let Some(target) = self.check(side, id, pose, world, context)? {
                        self.chosen_bodies.insert(target.body);
                        self.blows.push(strike.blow(pose, target));
                    }
                    self.waiting.pop();
                }
                (Stage::Choosing(_), _) => break,
            }
            self.questions = Default::default();
        }
        Ok(())
    }

    /// Reads a target's size, or has it test the cone itself.
    fn measure(
        &mut self,
        side: Side,
        id: TargetId,
        pose: Pose,
        world: &mut World,
        context: &Context,
    ) -> Resumed {
        self.questions[0].read_once_a_round(side, id, world)?;
        let Some(&state) = world.target(side, id) else {
            return Ok(());
        };
        if !state.tests_cones {
            self.measured.push(state.shape);
        } else if world.can_be_hit(&state) {
            let origin = context.tuning.melee.cone_origin(pose);
            let test = Request::TestCone { fighter: self.fighter, body: state.shape.body, origin };
            if let Reply::Inside { distance, part } = self.questions[1].ask(test, context)? {
                self.measured.push(Target { own_distance: Some(distance), ..state.shape });
                self.parts.extend(part.map(|part| (id, part)));
            }
        }
        Ok(())
    }

    /// The target, if it can be hit at this very moment. Someone else may have just killed it.
    fn check(
        &mut self,
        side: Side,
        id: TargetId,
        pose: Pose,
        world: &World,
        context: &mut Context,
    ) -> Resumed<Option<Target>> {
        self.questions[0].ask(Request::ReadTarget(side, id), context)?;
        let Some((fighter, state)) = world.opponent(self.fighter, side, id) else {
            return Ok(None);
        };
        let body = state.shape.body;
        if self.chosen_bodies.contains(&body) || !fighter.can_see(pose, &state.shape, context) {
            return Ok(None);
        }
        let veto = Request::Veto { fighter: self.fighter, body };
        let is_vetoed =
            fighter.needs_veto(body) && self.questions[1].ask(veto, context)? == Reply::Refused;
        Ok((!is_vetoed).then_some(state.shape))
    }
}

impl World {
    /// A fighter and one of its targets, if the one can hit the other.
    pub(super) fn opponent(
        &self,
        handle: Handle,
        side: Side,
        id: TargetId,
    ) -> Option<(&Fighter, &TargetState)> {
        let (fighter, state) = (self.fighter(handle)?, self.target(side, id)?);
        (self.can_be_hit(state) && !fighter.spares(state)).then_some((fighter, state))
    }
}

impl Fighter {
    /// Whether no wall stands between the start of its cone and the target's stand-in.
    pub(super) fn can_see(&self, pose: Pose, target: &Target, context: &mut Context) -> bool {
        let (layers, rules) = (self.settings.sight_layers, &context.tuning.melee);
        if layers == 0 {
            return true;
        }
        let from = rules.cone_origin(pose).position;
        let to = rules.stand_in(target, pose.position).centre();
        let ray = Ray { from, to, layers, ignored: [self.body, target.body] };
        context.level.is_ready() && context.level.ray(ray).is_none()
    }
}
