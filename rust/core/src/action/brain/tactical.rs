//! What tactics, health and the game's commands add to a companion's state machine.

use glam::Vec3;

use crate::action::agent::{Fitness, GAMES_CHOICE, Intent, Traveller};
use crate::action::job::Context;
use crate::action::tactics::Preference;
use crate::action::{Fighter, Handle, World};
use crate::companion::{Motion, Order, Plan, Reason, Style};
use crate::{Target, Tuning, planar_distance};

impl World {
    /// Puts first those whom a companion's tactics prefer. An order still comes before all.
    pub(super) fn sort_by_preference(&self, handle: Handle, ranked: &mut [(Target, Reason)]) {
        if let Some(fighter) = self.fighter(handle).filter(|it| it.agent.tactics.is_some()) {
            let rank = |(target, reason): &(Target, Reason)| match reason {
                Reason::Ordered => f64::MIN,
                _ => self.preference(fighter, target).map_or(f64::MAX, |(rank, _)| rank),
            };
            ranked.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        }
    }

    pub(super) fn note_choice(&mut self, handle: Handle, target: &Target, is_the_games: bool) {
        let own =
            self.fighter(handle).and_then(|it| self.preference(it, target)).map(|(_, why)| why);
        if let Some(fighter) = self.fighter_mut(handle) {
            fighter.agent.target_reason = if is_the_games { Some(GAMES_CHOICE) } else { own };
        }
    }

    /// A rank, lowest first, and the reason for it. `None` leaves the target to the usual order.
    fn preference(&self, fighter: &Fighter, target: &Target) -> Option<(f64, &'static str)> {
        let tactics = &fighter.agent.tactics.as_ref()?.values;
        let gap = planar_distance(fighter.pose?.position, target.position);
        match tactics.prefers {
            _ if gap < tactics.min_distance => Some((-1.0 / (gap + 1.0), "It came too close")),
            Preference::LeadersTarget => None,
            Preference::Nearest => Some((gap, "It was the nearest that it may fight")),
            Preference::Weakest => {
                let health = self.target(fighter.settings.target_side, target.id)?.health;
                Some((self.fitness_of(health).share, "It was the weakest"))
            }
            Preference::AttackerOfAlly => {
                let character = self.target(fighter.settings.target_side, target.id)?.character;
                let (_, enemy) = self.agent_with(character)?;
                let victim = self.target(enemy.settings.target_side, enemy.target()?)?;
                (victim.character != fighter.character).then_some((gap, "It is attacking an ally"))
            }
        }
    }
}

impl Fighter {
    /// Tells a companion's state machine what its tactics change, at that share of its health.
    #[doc(hidden)]
    pub fn update_style(&mut self, share: f64, tuning: &Tuning) {
        let band = self.band(Fitness { share, is_reeling: false }, tuning);
        let style = self.agent.tactics.as_ref().map(|tactics| Style {
            leash: tactics.values.leash,
            speed: tactics.values.speed,
            return_speed: tactics.values.return_speed,
            reach: band.map(|band| band.far),
            rest_time: tactics.values.rest_time,
        });
        if let Some(brain) = self.brain_mut() {
            brain.machine.style = style;
        }
    }

    /// Whether a companion keeps clear of its leader and of enemies in a fight.
    pub(super) fn keeps_apart(&self) -> bool {
        self.agent.tactics.is_some() || self.health.is_some()
    }
}

impl Traveller<'_> {
    /// What a companion does in place of what its state machine would, if anything.
    pub(super) fn take_over(
        &mut self,
        fighter: &mut Fighter,
        (target, patient): (Option<Target>, Option<Target>),
        context: &mut Context,
    ) -> Option<Intent> {
        let (brain, tuning) = (fighter.brain()?, context.tuning);
        let speed = brain.machine.combat_rules(tuning).engage_speed;
        let may_walk = brain.settings.order != Order::Hold;
        let patient = patient.filter(|_| brain.is_willing() && brain.machine.swing().is_none());
        (self.forced(fighter, patient.or(target).map(|it| it.position), tuning))
            .or_else(|| self.obey(fighter, speed, context))
            .or_else(|| self.tend(fighter, patient?, may_walk.then_some(speed), context))
    }

    /// Between its attacks, one who keeps its distance backs away from a target that is too near.
    pub(super) fn keep_distance(
        &self,
        fighter: &Fighter,
        target: Vec3,
        tuning: &Tuning,
    ) -> Option<Intent> {
        let brain = fighter.brain().filter(|brain| brain.settings.order != Order::Hold)?;
        let band = fighter.band(self.fitness, tuning)?;
        let (rules, leader) =
            (brain.machine.combat_rules(tuning), brain.valid_leader()?.pose.position);
        (planar_distance(self.own.position, target) < band.near).then(|| {
            self.back_off(target, rules.engage_speed, (leader, rules.leash_radius), tuning)
        })
    }

    /// One who is down and left far behind comes along.
    pub(super) fn plan_for(&self, intent: Intent, is_down: bool, tuning: &Tuning) -> Plan {
        let (own, rules) = (self.own.position, &tuning.companion.follow);
        let leader = self.walk.leader.map(|leader| leader.pose);
        match leader
            .filter(|it| is_down && f64::from(it.position.distance(own)) > rules.teleport_distance)
        {
            Some(leader) => {
                let behind = leader.position - leader.forward() * rules.teleport_behind as f32;
                Plan::new(Motion::Teleport(behind), leader.yaw, leader.position, behind.y)
            }
            None => Plan::new(
                Motion::sliding(intent.offset),
                intent.yaw,
                intent.goal.unwrap_or(own),
                own.y,
            ),
        }
    }
}
