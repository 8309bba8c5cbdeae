//! Being in combat: records, auto-attacks, retaliation and time-out.

use super::World;
use crate::tick::fighter::{Behavior, Player, Role};
use crate::tick::loadout::{Loadout, Overrides};
use crate::tick::refusal::bounded;
use crate::tick::roster::{Agenda, Record};
use crate::tick::{AttackType, Ending, Handle, Happening, Kind, Refusal, Tick};

/// A fighter's record of its fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombatData<'a> {
    /// Whose record it is.
    pub attacker_id: &'a str,
    /// Whom it attacks.
    pub target_id: &'a str,
    /// What the attacker is.
    pub attacker_type: Kind,
    /// What the target is.
    pub target_type: Kind,
    /// What its next auto-attack will be.
    pub weapon_type: AttackType,
    /// When it last attacked anyone.
    pub last_attack_tick: Option<Tick>,
    /// The soonest that it attacks again.
    pub next_attack_tick: Tick,
    /// When the record ends, unless it attacks.
    pub combat_end_tick: Tick,
    /// Between its attacks.
    pub attack_speed_ticks: u32,
}

impl World {
    /// Starts auto-attacks, with this speed and type in place of the attacker's own if they are given.
    /// It is for the game's own use: there is no rate limit, and a refusal is not counted.
    pub fn enter_combat(
        &mut self,
        attacker: &str,
        target: &str,
        speed: Option<i64>,
        attack_type: Option<AttackType>,
    ) -> Result<(), Refusal> {
        let [attacker, target] =
            [attacker, target].map(|id| self.roster.find(id).unwrap_or(Handle::NOBODY));
        let speed =
            speed.map(|speed| bounded(speed, (1, 100), Refusal::InvalidSpeed)).transpose()?;
        let (fighter, _) = self.check_pair(attacker, target)?;
        Loadout::of(fighter, Overrides { attack_type, ..Overrides::default() }, &self.data)
            .check(fighter, &self.data)?;
        if let Some(record) = self.open_fight(attacker, target) {
            (record.speed, record.attack_type) = (speed, attack_type);
        }
        Ok(())
    }

    /// Ends a fighter's own record and its walk. A mob goes home.
    pub fn stop(&mut self, id: &str) -> Result<(), Refusal> {
        let handle = self.known(id)?;
        self.give_up(handle, Ending::Stopped);
        Ok(())
    }

    /// Whether the fighter owns a record.
    pub fn is_in_combat(&self, id: &str) -> bool {
        self.combat_data(id).is_some()
    }

    /// Its record, if it has one.
    pub fn combat_data(&self, id: &str) -> Option<CombatData<'_>> {
        let fighter = self.roster.get(self.roster.find(id)?)?;
        let record = fighter.record?;
        let (target, loadout) =
            (self.roster.get(record.target)?, Loadout::usual(fighter, &self.data));
        Some(CombatData {
            attacker_id: &fighter.id,
            target_id: &target.id,
            attacker_type: fighter.kind(),
            target_type: target.kind(),
            weapon_type: loadout.attack_type,
            last_attack_tick: fighter.last_attack,
            next_attack_tick: fighter.next_attack.max(record.not_before),
            combat_end_tick: record.end,
            attack_speed_ticks: loadout.speed,
        })
    }

    /// The owner's record on `target`, new or old, with its time-out put back.
    pub(super) fn open_fight(&mut self, owner: Handle, target: Handle) -> Option<&mut Record> {
        self.keep_fighting(owner, target)?;
        self.roster.get_mut(owner)?.record.as_mut()
    }

    /// As [`open_fight`](Self::open_fight), but a fight that merely goes on ends nobody's rest. The
    /// caller must schedule the owner.
    pub(super) fn keep_fighting(&mut self, owner: Handle, target: Handle) -> Option<&mut Record> {
        let end = self.tick + self.data.rules().combat_timeout;
        if self.roster.get(owner)?.record.is_none_or(|record| record.target != target) {
            self.close_fight(owner, Ending::NewTarget);
            self.roster.open_record(owner, Record::on(target, end))?;
            self.roster.get_mut(owner)?.player_mut().into_iter().for_each(Player::stop_walking);
            self.report(owner, target, Happening::CombatStarted);
        }
        let prey = self.roster.life_of(target);
        if let Some(mob) = self.roster.get(owner)?.mob()
            && !matches!(mob.behavior, Behavior::Hunt { prey: old, .. } if old == prey)
        {
            self.roster.get_mut(owner)?.set_behavior(Behavior::Hunt { prey, in_range: false });
        }
        let fighter = self.roster.get_mut_quietly(owner)?;
        let record = fighter.record.as_mut()?;
        // The fight must not time out before an attack that is slow or put off.
        record.end = end.max(fighter.next_attack);
        Some(record)
    }

    pub(super) fn close_fight(&mut self, owner: Handle, ending: Ending) -> Option<()> {
        let record = self.roster.close_record(owner)?;
        self.report(owner, record.target, Happening::CombatEnded(ending));
        Some(())
    }

    /// Its own, and that of everyone who attacks it.
    pub(super) fn end_fights(&mut self, fighter: Handle, own: Ending, others: Ending) {
        self.close_fight(fighter, own);
        let mut attackers = std::mem::take(&mut *self.attackers);
        attackers.reserve(self.roster.slot_count() as usize);
        attackers.extend(self.roster.attackers_of(fighter));
        attackers.sort_unstable();
        attackers.drain(..).for_each(|attacker| _ = self.close_fight(attacker, others));
        *self.attackers = attackers;
    }

    pub(super) fn give_up(&mut self, handle: Handle, ending: Ending) -> Option<()> {
        self.close_fight(handle, ending);
        match &mut self.roster.get_mut(handle)?.role {
            Role::Player(player) => player.stop_walking(),
            Role::Mob(mob) if matches!(mob.behavior, Behavior::Hunt { .. }) => {
                mob.behavior = Behavior::RETURN
            }
            Role::Mob(_) => {}
        }
        Some(())
    }

    /// Makes the victim of an attack strike back, if it is the sort and has nothing else to do.
    pub(super) fn provoke(&mut self, victim: Handle, attacker: Handle, range: u32) -> Option<()> {
        let fighter = self.roster.get(victim).filter(|fighter| fighter.record.is_none())?;
        let is_willing = match &fighter.role {
            Role::Player(player) => player.auto_retaliate && player.destination.is_none(),
            Role::Mob(mob) => {
                let is_hunting = matches!(mob.behavior, Behavior::Hunt { prey, .. } if self.roster.living(prey).is_some());
                self.data.npcs()[mob.npc].combat.retaliates && !(self.mob_ai && is_hunting)
            }
        };
        let is_returning =
            fighter.mob().is_some_and(|mob| matches!(mob.behavior, Behavior::Return { .. }));
        let speed = Loadout::usual(fighter, &self.data).speed;
        let first_strike = self.tick + self.data.rules().retaliation_delay(speed);
        (is_willing && fighter.is_alive()).then_some(())?;
        if self.evade(victim, attacker, range).is_some() || (self.mob_ai && is_returning) {
            return None;
        }
        self.check_pair(victim, attacker).ok()?;
        let record = self.open_fight(victim, attacker)?;
        (record.not_before, record.end) = (first_strike, record.end.max(first_strike));
        record.pursues = true;
        Some(())
    }

    pub(super) fn run_fights(&mut self, kind: Kind) {
        let tick = self.tick;
        let is_due = |agenda: &Agenda, slot| agenda.holds(slot, kind) && agenda.is_due(slot, tick);
        let mut cached_until = 0;
        self.each(is_due, |world, handle| {
            if handle.pair().0 >= cached_until {
                cached_until = world.roster.cache_fights(handle, is_due);
            }
            world.fight_on(handle);
            world.roster.schedule(handle)
        });
    }

    /// The auto-attack if it is due, else the time-out if that is.
    fn fight_on(&mut self, handle: Handle) -> Option<()> {
        let fighter = self.roster.get(handle)?;
        let record = fighter.record?;
        if self.tick >= fighter.next_attack.max(record.not_before) {
            match self.attack(handle, record.target, Some(record).into()) {
                Ok(()) => return Some(()),
                Err(Refusal::OutOfRange) => {}
                Err(refusal) => {
                    self.report(handle, record.target, Happening::AttackFailed(refusal));
                    // A projectile will land and make room. Anything else would fail in every tick.
                    if refusal != Refusal::TooManyProjectiles {
                        return self.give_up(handle, Ending::CannotAttack);
                    }
                }
            }
        }
        (self.tick >= record.end).then(|| self.close_fight(handle, Ending::TimedOut))?
    }
}
