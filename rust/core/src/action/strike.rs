//! A damaging frame: the hit is made, offered to the game, and landed on everyone in the cone.

use super::aim::Aim;
use super::fighter::Role;
use super::hit::{Delivery, OpenHit};
use super::job::{Context, Question, Resumed};
use super::{Event, Fighter, Handle, Hit, Request, World};
use crate::Pose;
use crate::melee::{Blow, Strike};

#[derive(Debug)]
pub(super) struct Striking {
    fighter: Handle,
    strike: Strike,
    pose_read: Question,
    seed: Question,
    stage: Stage,
    whiff: Question,
}

#[derive(Debug)]
enum Stage {
    Starting,
    /// The game is looking at the hit of a swing that is made from this pose.
    Offered(Pose),
    Landing(Box<Landing>),
}

/// Delivers each blow as many times as its step says.
#[derive(Debug)]
struct Landing {
    hit: OpenHit,
    aim: Aim,
    blow: usize,
    /// How many times the present blow has landed.
    count: u32,
    has_hit_anyone: bool,
    read: Question,
    delivery: Option<Delivery>,
}

impl Striking {
    pub(super) fn new(fighter: Handle, strike: Strike) -> Self {
        let (pose_read, seed, whiff) = Default::default();
        Self { fighter, strike, pose_read, seed, stage: Stage::Starting, whiff }
    }

    pub(super) fn resume(&mut self, world: &mut World, context: &mut Context) -> Resumed {
        self.pose_read.ask(Request::ReadPose(self.fighter), context)?;
        if let Some(fighter) = world.fighters.get_mut(&self.fighter) {
            self.prepare(fighter, context)?;
        }
        let Stage::Landing(landing) = &mut self.stage else {
            return Ok(());
        };
        landing.resume(self.fighter, world, context)?;
        if self.strike.is_last && self.strike.already_struck.is_empty() && !landing.has_hit_anyone {
            self.whiff.report(self.fighter, Event::Whiffed, context)?;
        }
        Ok(())
    }

    /// Gets as far as landing, unless the swing is called off.
    fn prepare(&mut self, fighter: &mut Fighter, context: &mut Context) -> Resumed {
        let (hit, pose) = match (&self.stage, fighter.valid_pose()) {
            (Stage::Starting, Some(pose)) if self.strike.is_first => {
                context.exchange.hit = self.make_hit(fighter, pose, context)?;
                self.stage = Stage::Offered(pose);
                return Err(Request::Striking(self.fighter));
            }
            (Stage::Starting, Some(pose)) => (fighter.open_hit.take(), pose),
            (&Stage::Offered(pose), _) => {
                let hit = std::mem::take(&mut context.exchange.hit);
                (Some(OpenHit { hit, forward: pose.forward() }), pose)
            }
            (Stage::Starting | Stage::Landing(_), _) => return Ok(()),
        };
        let hit = hit.filter(|_| fighter.lands_hits());
        fighter.open_hit = hit.clone().filter(|_| !self.strike.is_last);
        if let Some(hit) = hit {
            let aim = Aim::strike(self.fighter, self.strike.clone(), pose);
            let (blow, count, has_hit_anyone, read, delivery) = Default::default();
            let landing = Landing { hit, aim, blow, count, has_hit_anyone, read, delivery };
            self.stage = Stage::Landing(Box::new(landing));
        }
        Ok(())
    }

    fn make_hit(&mut self, fighter: &mut Fighter, pose: Pose, context: &Context) -> Resumed<Hit> {
        let (strike, tuning) = (&self.strike, context.tuning);
        let stats = fighter.stats(tuning);
        let damage = match &mut fighter.role {
            Role::Player(player) => {
                let variance =
                    if player.damage_varies { tuning.melee.damage_variance } else { 0.0 };
                let random = self.seed.seeded(&mut player.random, self.fighter, context)?;
                strike.roll_damage(stats, variance, random)
            }
            Role::Companion(_) => strike.damage(stats, tuning.companion.combat.damage_scale),
        };
        Ok(Hit {
            attacker: Some(fighter.body),
            damage,
            knockback: strike.forward_knockback(pose),
            accuracy: stats.accuracy,
            position: tuning.melee.cone_origin(pose).position,
            step: strike.step.into(),
            strong: strike.strong,
            element: strike.element().cloned().unwrap_or_default(),
        })
    }
}

impl Landing {
    fn resume(&mut self, handle: Handle, world: &mut World, context: &mut Context) -> Resumed {
        self.aim.resume(world, context)?;
        while let Some(&blow) = self.aim.blows.get(self.blow) {
            let has_landed = self.count < blow.hits && self.land(handle, blow, world, context)?;
            (self.read, self.delivery) = Default::default();
            if !has_landed {
                (self.blow, self.count) = (self.blow + 1, 0);
                continue;
            }
            if let Some(fighter) = world.fighters.get_mut(&handle).filter(|_| self.count == 0) {
                fighter.note_struck(blow.target.body);
            }
            (self.count, self.has_hit_anyone) = (self.count + 1, true);
            let landed = Event::HitLanded { body: blow.target.body, damage: self.hit.hit.damage };
            return Err(Request::Event(handle, landed));
        }
        Ok(())
    }

    /// False if the last hit, or a handler of it, has removed either side.
    fn land(
        &mut self,
        handle: Handle,
        blow: Blow,
        world: &mut World,
        context: &mut Context,
    ) -> Resumed<bool> {
        if self.delivery.is_none()
            && let Some(side) = world.fighter(handle).map(|fighter| fighter.settings.target_side)
        {
            let id = blow.target.id;
            self.read.ask(Request::ReadTarget(side, id), context)?;
            self.delivery = world.opponent(handle, side, id).map(|(_, target)| {
                let hit = self.hit.aimed(blow.away, blow.target.centre());
                Delivery::to_target(Some(handle), target, self.aim.part_of(id), hit)
            });
        }
        match &mut self.delivery {
            Some(delivery) => Ok(delivery.resume(world, context)?.is_some()),
            None => Ok(false),
        }
    }
}
