//! The one way that every attack goes: of any type, by a player or a mob, asked for or automatic.

use super::World;
use super::damage::{Hit, Projectile};
use crate::tick::fighter::Fighter;
use crate::tick::loadout::{Loadout, Overrides};
use crate::tick::path::Goal;
use crate::tick::refusal::require;
use crate::tick::rolls::protection;
use crate::tick::{Attack, Emoting, Handle, Happening, Launch, Missile, Refusal, Roll, Skill};

impl World {
    /// Whether these two can fight at all.
    pub(super) fn check_pair(
        &self,
        attacker: Handle,
        target: Handle,
    ) -> Result<(&Fighter, &Fighter), Refusal> {
        let fighter = self.roster.get(attacker).ok_or(Refusal::InvalidAttacker)?;
        require(
            fighter.mob().is_some() || self.grid.is_walkable(fighter.tile),
            Refusal::BlockedTile,
        )?;
        let victim = self.roster.get(target).ok_or(Refusal::InvalidTarget)?;
        require(fighter.is_alive(), Refusal::AttackerDead)?;
        require(victim.is_alive(), Refusal::TargetDead)?;
        require(attacker != target, Refusal::SelfTarget)?;
        require(
            victim.npc(&self.data).is_none_or(|npc| npc.combat.attackable),
            Refusal::TargetNotAttackable,
        )?;
        Ok((fighter, victim))
    }

    pub(super) fn attack(
        &mut self,
        attacker: Handle,
        target: Handle,
        overrides: Overrides,
    ) -> Result<(), Refusal> {
        let (fighter, victim) = self.check_pair(attacker, target)?;
        let loadout = Loadout::of(fighter, overrides, &self.data);
        loadout.check(fighter, &self.data)?;
        let is_in_reach =
            Goal::in_reach(victim.tile, loadout.reach).is_met(&self.grid, fighter.tile);
        require(is_in_reach, Refusal::OutOfRange)?;
        let has_room =
            loadout.missile.is_none() || fighter.in_flight < self.data.rules().max_in_flight;
        require(has_room, Refusal::TooManyProjectiles)?;
        require(self.tick >= fighter.next_attack, Refusal::OnCooldown)?;
        self.strike(attacker, target, &loadout);
        Ok(())
    }

    fn strike(&mut self, attacker: Handle, target: Handle, loadout: &Loadout) -> Option<()> {
        let Loadout { attack_type, missile, speed, .. } = *loadout;
        let fighter = self.roster.get_mut_quietly(attacker)?;
        (fighter.last_attack, fighter.next_attack) = (Some(self.tick), self.tick + speed);
        self.keep_fighting(attacker, target)?.not_before = 0;
        let (fighter, victim) = (self.roster.get(attacker)?, self.roster.get(target)?);
        let roll = Roll::make(fighter, loadout, victim, &self.data, &mut self.random);
        let attack = Attack {
            attacker_type: fighter.kind(),
            target_type: victim.kind(),
            attack_type,
            missile,
            roll,
        };
        let launch = self.launch(loadout, fighter, victim);
        let hit = Hit {
            attacker,
            target: self.roster.life_of(target),
            attack_type,
            style: fighter.player().map(|player| player.styles[attack_type as usize]),
            damage: roll.damage,
            poisons: roll.hit
                && fighter.npc(&self.data).is_some_and(|npc| npc.combat.poisonous)
                && protection(fighter, attack_type, victim, &self.data) < 100,
        };
        let aim = victim.position;
        let fighter = self.roster.get_mut_quietly(attacker)?;
        fighter.face(aim);
        fighter.emoting = Some(Emoting::attack(attack_type, speed, self.tick, self.data.rules()));
        fighter.in_flight += u32::from(launch.is_some());
        if let Some(player) = fighter.player_mut() {
            loadout.spend(player, &self.data);
        }
        self.roster.schedule(attacker);
        self.report(attacker, target, Happening::Attacked(attack));
        match launch {
            Some(launch) => {
                self.projectiles.push(Projectile { hit, launched: self.tick, launch });
                self.report(attacker, target, Happening::ProjectileLaunched(launch));
            }
            None => _ = self.land(hit),
        }
        if let Some(Missile::Spell(spell)) = missile {
            self.pay_xp(attacker, target, Skill::Magic, self.data.spells()[spell].xp);
        }
        self.provoke(target, attacker, loadout.reach.range)
    }

    fn launch(&self, loadout: &Loadout, fighter: &Fighter, victim: &Fighter) -> Option<Launch> {
        let rules = self.data.rules();
        let delay_ms = rules.flight(loadout.attack_type)?.launch_delay_ms;
        let hit_delay = rules.hit_delay(loadout.attack_type, fighter.tile.distance(victim.tile));
        Some(Launch {
            missile: loadout.missile?,
            source_position: fighter.position,
            target_position: victim.position,
            delay_ms,
            travel_duration_ms: (hit_delay * rules.tick_ms)
                .saturating_sub(delay_ms)
                .max(rules.min_travel_ms),
            hit_tick: self.tick + hit_delay,
        })
    }
}
