//! A companion's part in the phases of one step: it reads, chooses, and then plans and walks.

use glam::Vec3;

use super::Brain;
use super::choose::{Choice, Findings};
use super::paths::{PathFinder, Way};
use super::pursuit::way_out;
use crate::action::agent::{Intent, Purpose, Shared, Traveller};
use crate::action::job::{Context, Question, Resumed};
use crate::action::pace::Activity;
use crate::action::playback::Due;
use crate::action::{Event, Fighter, Handle, Movement, Presence, Request, World};
use crate::companion::{CompanionEvent, Motion, Plan, Scan, Senses, State, WorldSenses};
use crate::geometry::{at_most, yaw_towards};
use crate::time::reached;
use crate::{Pose, Target, planar_distance};

#[derive(Debug)]
pub(in crate::action) struct CompanionStep {
    handle: Handle,
    target_read: Question,
    /// `None` for one that takes no part: it is nowhere, or it is no companion.
    reading: Option<Reading>,
    choice: Option<Box<Choice>>,
    findings: Findings,
    has_walked: bool,
}

/// What a companion knows at the end of the first phase.
#[derive(Clone, Copy, Debug)]
struct Reading {
    own_delta: f64,
    delta: f64,
    /// Where the body is.
    before: Pose,
    /// Where its floor has taken it since.
    own: Pose,
    /// The stand-in of its target, unless that is lost.
    target: Option<Target>,
}

impl CompanionStep {
    pub(in crate::action) fn new(handle: Handle) -> Self {
        let (target_read, reading, choice, findings) = Default::default();
        Self { handle, target_read, reading, choice, findings, has_walked: false }
    }

    pub(in crate::action) fn read(
        &mut self,
        deltas: (f64, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        if let Some(fighter) = world.fighter(self.handle)
            && let Some(id) = fighter.brain().and_then(|brain| brain.machine.target())
        {
            self.target_read.ask(Request::ReadTarget(fighter.settings.target_side, id), context)?;
        }
        self.reading = self.take_in(deltas, world, context);
        Ok(())
    }

    pub(in crate::action) fn choose(
        &mut self,
        shares_budget: bool,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        if let Some(choice) = &mut self.choice {
            self.findings = choice.resume(world, context)?;
            self.choice = None;
        } else if let Some(choice) = self.prepare_choice(shares_budget, world, context) {
            self.choice = Some(Box::new(choice));
            return self.choose(shares_budget, world, context);
        }
        if self.findings.chosen.is_none() && !self.findings.awaits_path {
            self.find_way_back(shares_budget, world, context);
        }
        Ok(())
    }

    pub(in crate::action) fn walk(
        &mut self,
        is_frame: bool,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed {
        if std::mem::replace(&mut self.has_walked, true) {
            return Ok(());
        }
        let outcome =
            self.reading.and_then(|it| self.plan_and_move((it, is_frame), world, context));
        let (movement, activity) = outcome.unzip();
        if is_frame {
            world.set_pace(self.handle, activity.unwrap_or(Activity::Lively), context.tuning);
        }
        movement.map_or(Ok(()), |movement| Err(Request::Move(self.handle, movement)))
    }

    fn take_in(
        &self,
        (own_delta, delta): (f64, f64),
        world: &mut World,
        context: &mut Context,
    ) -> Option<Reading> {
        let (fighter, tuning) = (world.fighter(self.handle)?, context.tuning);
        let chosen = fighter.brain()?.machine.target();
        let state = chosen.and_then(|id| world.target(fighter.settings.target_side, id));
        let state = state.filter(|state| !fighter.attacker(self.handle).spares(state));
        let sighting = state.map(|state| (state.shape, world.presence_of(state)));

        let fitness = world.fitness_of(fighter.health);
        let fighter = world.fighters.get_mut(&self.handle)?;
        fighter.update_style(fitness.share, tuning);
        let (body, clip, before) = (fighter.body, fighter.clip, fighter.valid_pose()?);
        let (brain, mut own) = (fighter.brain_mut()?, before);
        world.parties.show(self.handle, brain, own.position);
        let inputs = brain.walk_inputs(self.handle, body, own.position, delta);
        let leaders_motion =
            brain.leaders_floor.watch(inputs, brain.machine.leader_last_seen(), context);
        if let Some(motion) = leaders_motion {
            brain.machine.carry_trail(motion);
        }
        if brain.links.crossing.is_none()
            && let Some(motion) = brain.walker.ride(&mut own, leaders_motion, context.level)
        {
            brain.machine.carry(motion);
            brain.pursuit.carry(motion);
            world.parties.show(self.handle, brain, own.position);
        }

        let pursuit = &mut brain.pursuit;
        let is_disabled = sighting.is_some_and(|(_, presence)| presence == Presence::Disabled);
        let has_waited = reached(pursuit.disabled_for, tuning.companion.combat.scan_interval);
        pursuit.disabled_for = if is_disabled { pursuit.disabled_for + own_delta } else { 0.0 };
        let is_lost = |presence| presence == Presence::Gone || (is_disabled && has_waited);
        let target = sighting.filter(|&(_, presence)| !is_lost(presence)).map(|(shape, _)| shape);
        pursuit.observe(target.as_ref(), own_delta, tuning);
        let swing_time = clip.map(|clip| clip.seconds).filter(|it| it.is_finite() && *it > 0.0);
        pursuit.swing_time = swing_time.or(pursuit.swing_time);
        let target = target.map(|target| tuning.melee.stand_in(&target, own.position));
        Some(Reading { own_delta, delta, before, own, target })
    }

    /// The fighter, its brain and its senses, unless its own time stands still, it is on a link, or it has no say.
    fn senses<'a>(&self, world: &'a World) -> Option<(&'a Fighter, &'a Brain, Senses<'static>)> {
        let reading = self.reading.filter(|reading| reading.own_delta > 0.0)?;
        let has_say =
            |it: &&Fighter| !it.agent.is_down() && !it.agent.is_driven && it.combo.step() == 0;
        let fighter = world.fighter(self.handle).filter(has_say)?;
        let brain = fighter.brain().filter(|brain| brain.links.crossing.is_none())?;
        let target = reading.target.map(|target| target.position);
        Some((fighter, brain, Senses { target, ..brain.senses(reading.own) }))
    }

    fn prepare_choice(
        &self,
        shares_budget: bool,
        world: &World,
        context: &Context,
    ) -> Option<Choice> {
        let (fighter, brain, senses) = self.senses(world)?;
        let is_due = brain.machine.needs_scan(self.reading?.own_delta, &senses, context.tuning);
        is_due
            .then(|| Choice::new(self.handle, fighter.settings.target_side, senses, shares_budget))
    }

    fn find_way_back(&mut self, shares_budget: bool, world: &mut World, context: &mut Context) {
        let Some(trip) = self.senses(world).and_then(|(fighter, brain, senses)| {
            let goal = brain.machine.needs_path(&senses, context.tuning)?;
            Some((brain.walk_inputs(self.handle, fighter.body, senses.own.position, 0.0), goal))
        }) else {
            return;
        };
        let budget = shares_budget.then_some(&mut world.path_budget);
        let Some(brain) = world.fighters.get_mut(&self.handle).and_then(|it| it.brain_mut()) else {
            return;
        };
        match PathFinder::default().find(brain.path_options(context.tuning), trip, budget, context)
        {
            Way::Unmapped => brain.links.ahead = None,
            Way::Postponed => self.findings.awaits_path = true,
            Way::Found(walk) => self.findings.walk = Some(walk),
        }
    }

    fn plan_and_move(
        &self,
        (reading, is_frame): (Reading, bool),
        world: &mut World,
        context: &mut Context,
    ) -> Option<(Movement, Activity)> {
        let Reading { before, own, .. } = reading;
        let decided =
            (reading.own_delta > 0.0).then(|| self.decide((reading, is_frame), world, context));
        let (plan, taken_over) = decided.flatten().unzip();
        let speed_mult = world.effects_on(self.handle).speed_mult;
        let (fighter, taken_over) = (world.fighters.get_mut(&self.handle)?, taken_over.flatten());
        let (mut pose, mut velocity) = (own, Vec3::ZERO);
        if let Some(plan) = plan {
            pose = self.carry_out(plan, reading, fighter, context)?;
            if !matches!(plan.motion, Motion::Stay | Motion::Teleport(_)) {
                velocity = (pose.position - own.position) / reading.delta as f32;
            }
        }
        if let Some((intent, plan)) = taken_over.zip(plan) {
            let (made, is_walking) =
                (planar_distance(own.position, pose.position), intent.goal.is_some());
            if let (Motion::Slide(asked), true) = (plan.motion, is_walking) {
                fighter.agent.state.note_stride(asked.length().into(), made, reading.own_delta);
            }
            fighter.brain_mut()?.machine.stand_by(own.position, reading.own_delta, is_walking);
        }
        fighter.pose = Some(pose);
        let brain = fighter.brain_mut()?;
        if plan.is_some() {
            brain.machine.settle(pose.position, context.tuning);
        } else {
            // A trail with a gap in time would be replayed as a jump.
            brain.machine.forget_trail();
        }
        world.parties.show(self.handle, brain, pose.position);
        let had_velocity = std::mem::replace(&mut brain.has_velocity, velocity != Vec3::ZERO);
        let movement = Movement {
            turn: pose.yaw - before.yaw,
            position: (pose.position != before.position).then_some(pose.position),
            is_teleport: plan.is_some_and(|plan| matches!(plan.motion, Motion::Teleport(_))),
            velocity: (had_velocity || brain.has_velocity).then_some(velocity),
            gait: brain.machine.gait().filter(|_| plan.is_some()),
        };
        let is_routine =
            taken_over.is_none() && !movement.is_teleport && !self.findings.awaits_path;
        let is_steady = brain.is_steady();
        let activity = plan.filter(|_| is_routine && is_steady).map_or(Activity::Lively, |plan| {
            let (speed, gap) =
                (velocity.length().into(), planar_distance(pose.position, plan.goal));
            let clock = (world.audience.frame, speed_mult);
            let left = fighter.time_until_attack_needs_step(gap, clock, context.tuning);
            left.map_or(Activity::Moving { speed }, |seconds| Activity::Fighting { speed, seconds })
        });
        world.note_position(self.handle, pose.position);
        Some((movement, activity))
    }

    /// Gives the plan and, if that is not its state machine's, the intent behind it.
    fn decide(
        &self,
        (reading, is_frame): (Reading, bool),
        world: &mut World,
        context: &mut Context,
    ) -> Option<(Plan, Option<Intent>)> {
        let (Reading { own, own_delta, delta, target, .. }, tuning) = (reading, context.tuning);
        let fitness = world.fitness_of(world.fighter(self.handle)?.health);
        let (patient, fighter) =
            (world.patient_of(self.handle), world.fighters.get_mut(&self.handle)?);
        let brain = fighter.brain()?;
        let walk = brain.walk_inputs(self.handle, fighter.body, own.position, delta);
        let (navigation_layers, is_on_link) =
            (brain.settings.navigation_layers, brain.links.crossing.is_some());
        let shared =
            is_frame.then_some(Shared { budget: &mut world.path_budget, navigation: None });
        let mut traveller = Traveller { own, own_delta, fitness, walk, navigation_layers, shared };
        let taken_over = (!is_on_link)
            .then(|| traveller.take_over(fighter, (target, patient), context))
            .flatten();
        let traveller =
            Traveller { own, own_delta, fitness, walk, navigation_layers, shared: None };
        let is_down = fighter.agent.is_down();

        let mut plan = match taken_over {
            Some(intent) => traveller.plan_for(intent, is_down, tuning),
            None => self.plan(reading, world, context)?,
        };
        let fighter = world.fighters.get_mut(&self.handle)?;
        let state = fighter.brain()?.machine.state();
        if taken_over.is_some() && matches!(plan.motion, Motion::Teleport(_)) {
            fighter.due.push_back(Due::Event(Event::Teleported));
        } else if taken_over.is_none() && plan.motion == Motion::Stay {
            let is_free =
                state == State::Attack && !matches!(fighter.due.back(), Some(Due::Pick(_)));
            let retreat = target
                .filter(|_| is_free)
                .and_then(|it| traveller.keep_distance(fighter, it.position, tuning));
            plan.motion = Motion::sliding(
                retreat.map_or(fighter.lunge.velocity * delta as f32, |it| it.offset),
            );
            if let Some(retreat) = retreat {
                (plan.yaw, plan.goal) = (retreat.yaw, own.position);
                fighter.brain_mut()?.machine.note_walking();
            }
        }
        let is_fighting = taken_over.is_some() || matches!(state, State::Engage | State::Attack);
        if is_fighting && fighter.keeps_apart() && !is_down && !is_on_link {
            let offset = if let Motion::Slide(offset) = plan.motion { offset } else { Vec3::ZERO };
            let goal = taken_over.map_or(Some(plan.goal), |intent| intent.goal);
            let (intent, leader) = (
                Intent { offset, goal, ..Intent::stand(plan.yaw) },
                walk.leader.map(|it| it.pose.position),
            );
            plan.motion = Motion::sliding(world.keep_apart(
                (self.handle, own.position),
                intent,
                (None, leader),
                (own_delta, tuning),
            ));
        }
        Some((plan, taken_over))
    }

    fn plan(&self, reading: Reading, world: &mut World, context: &mut Context) -> Option<Plan> {
        let (findings, tuning, own) = (&self.findings, context.tuning, reading.own);
        let fighter = world.fighter(self.handle)?;
        // The target that it is about to have, as a whole and as its stand-in.
        let quarry = findings.chosen.or(reading.target.map(|target| target.id));
        let quarry = quarry.and_then(|id| world.target(fighter.settings.target_side, id)).copied();
        let stand_in = quarry.map(|state| tuning.melee.stand_in(&state.shape, own.position));
        let (fitness, style) = (world.fitness_of(fighter.health), fighter.brain()?.machine.style);
        let gap = stand_in.map(|it| planar_distance(own.position, it.position));
        let is_hidden = quarry.is_some_and(|state| {
            let action = fighter.weapon().move_at(1);
            let extent = action.arc().bounds(own.position).1.max(action.reach());
            let extent = style.and_then(|style| style.reach).unwrap_or(extent);
            let attacker = fighter.attacker(self.handle);
            let attacker = if style.is_some() { attacker.stopped_by_walls() } else { attacker };
            !world.can_be_hit(&state)
                || (gap.is_some_and(|gap| at_most(gap, extent))
                    && !attacker.can_see(own, &state.shape, context))
        });
        let has_move = gap.is_some_and(|gap| {
            fighter.options(Purpose::Attack(gap), fitness, tuning).next().is_some()
        });
        let coming = style.and(gap).and_then(|gap| fighter.step_to_close_in_for(gap, fitness));

        let speed_mult = world.effects_on(self.handle).speed_mult;
        let fighter = world.fighters.get_mut(&self.handle)?;
        let (clip, clip_hit_time) = (fighter.clip, fighter.clip_hit_time);
        let brain = fighter.brain_mut()?;
        if findings.chosen.is_some() || findings.walk.is_some() {
            brain.links.ahead = findings.walk.as_ref().and_then(|walk| walk.link);
        }
        let is_on_link = brain.links.crossing.is_some();
        let must_cross = is_on_link || brain.links.ahead.is_some();
        let senses = Senses {
            target: reading.target.map(|target| target.position),
            target_hidden: is_hidden || must_cross,
            clip,
            party: world.parties.party_of(self.handle, brain),
            path: findings.walk.as_ref().map(|walk| &walk.points[..]),
            ..brain.senses(own)
        };
        let (weapon, share) = (&*brain.machine.weapon, tuning.companion.combat.reach_frac);
        let action = (weapon, coming.unwrap_or(1));
        let reach = stand_in.and_then(|it| brain.pursuit.reach(own.position, &it, action, tuning));
        // Else it would wait for ever where it is too near for one move, and too far for the next.
        let in_range = coming.map(|step| weapon.move_at(step).striking_distance(share));
        let reach = reach.into_iter().chain(in_range).reduce(f64::min);
        let world_senses = WorldSenses {
            reach: match style {
                _ if must_cross => Some(0.0),
                Some(_) if is_hidden => Some(tuning.world.closest_approach),
                _ => reach,
            },
            has_move,
            way_out: quarry.and_then(|state| way_out(own, &state.shape, tuning)),
            awaits_path: findings.awaits_path || is_on_link,
            must_cross,
            leader_is_grounded: brain.leaders_floor.is_grounded,
            leader_wobble: brain.leaders_floor.wobble,
            clip_hit_time,
            lost_time: (reading.own_delta * (1.0 / speed_mult - 1.0)).max(0.0),
            ring: Some(brain.settings.ring).filter(|ring| ring.radius > 0.0),
            collides_on_trail: brain.settings.collides_on_trail,
        };
        let scan = Scan { candidates: &findings.candidates, assist: findings.assist };
        let mut events = Vec::new();
        // No snapshot can hold NaN, and `max` turns it into 0.
        brain.machine.pass_over_time = brain.settings.pass_over_time.max(0.0);
        let senses = (&senses, world_senses);
        let mut plan =
            brain.machine.plan_in_world(reading.own_delta, senses, scan, tuning, &mut events);
        if speed_mult < 1.0 {
            brain.limit_pace(&mut plan, own.position, reading.own_delta, tuning);
        }
        let starts_move =
            style.is_some() && events.pop_if(|it| *it == CompanionEvent::SwingStarted).is_some();
        fighter.due.extend(events.into_iter().map(Due::from));
        let step = gap
            .filter(|_| starts_move)
            .and_then(|gap| fighter.pick_move(Purpose::Attack(gap), fitness, tuning));
        fighter.due.extend(step.map(Due::Pick));
        Some(plan)
    }

    /// Takes the body across its link, or else where the plan says.
    fn carry_out(
        &self,
        plan: Plan,
        reading: Reading,
        fighter: &mut Fighter,
        context: &mut Context,
    ) -> Option<Pose> {
        let (body, from, tuning) = (fighter.body, reading.own.position, context.tuning);
        let brain = fighter.brain_mut()?;
        let is_teleport = matches!(plan.motion, Motion::Teleport(_));
        let crossed =
            (!is_teleport).then(|| brain.links.cross(reading.own_delta, tuning)).flatten();
        let (pose, event) = if let Some(position) = crossed {
            brain.machine.cross_link(tuning.companion.combat.scan_interval);
            brain.walker.forget_floor();
            let yaw = yaw_towards(from, position).unwrap_or(reading.own.yaw);
            (Pose { position, yaw }, brain.links.is_across().then(|| brain.links.stop()).flatten())
        } else {
            let inputs = brain.walk_inputs(self.handle, body, from, reading.delta);
            let position = brain.walker.carry_out(plan, inputs, context);
            if matches!(plan.motion, Motion::Place(mark) if planar_distance(mark, position) > 0.0) {
                brain.machine.leave_trail();
            }
            let is_on_route = !is_teleport && brain.machine.is_on_route();
            let is_on_last_leg = brain.machine.route().nth(1).is_none();
            let event = match is_on_route {
                true if is_on_last_leg => brain.links.enter(from, position, tuning),
                true => None,
                false => brain.links.stop(),
            };
            (Pose { position, yaw: plan.yaw }, event)
        };
        fighter.due.extend(event.map(Due::Event));
        Some(pose)
    }
}
