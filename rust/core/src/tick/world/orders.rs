//! What players and games ask fighters to do.

use super::World;
use super::changes::COUNTS;
use crate::tick::loadout::{Loadout, Overrides};
use crate::tick::refusal::{MAX_ID_LENGTH, bounded};
use crate::tick::{AttackType, Handle, Happening, Refusal, Word, check_id};

/// What one requested attack uses in place of the attacker's own. A player pays for it as usual.
#[derive(Clone, Copy, Debug)]
pub struct AttackChoice<'a> {
    /// `melee`, `ranged` or `magic`. It is text, like the rest, so that nonsense is counted too.
    pub attack_type: Option<&'a str>,
    /// For magic.
    pub spell_id: Option<&'a str>,
    /// For ranged.
    pub arrow_id: Option<&'a str>,
}

impl AttackChoice<'_> {
    /// Whatever the attacker has.
    pub const OWN: Self = Self { attack_type: None, spell_id: None, arrow_id: None };
}

impl World {
    /// Attacks now, and goes on attacking whenever the target is in range. A refusal is also an event,
    /// and is counted against a player.
    pub fn request_attack(
        &mut self,
        attacker: &str,
        target: &str,
        choice: AttackChoice,
    ) -> Result<(), Refusal> {
        self.request(attacker, target, |world, attacker, target| {
            world.check_pair(attacker, target)?;
            let spell =
                choice.spell_id.map(|id| world.data.spells().find(id).ok_or(Refusal::UnknownSpell));
            let arrow =
                choice.arrow_id.map(|id| world.data.arrows().find(id).ok_or(Refusal::UnknownArrow));
            let attack_type = choice
                .attack_type
                .map(|word| AttackType::from_word(word).ok_or(Refusal::InvalidAttackType));
            let overrides = Overrides {
                attack_type: attack_type.transpose()?,
                spell: spell.transpose()?,
                arrow: arrow.transpose()?,
                speed: None,
            };
            world.attack(attacker, target, overrides)
        })
    }

    /// Walks into range of the target, then attacks when ready. It is limited and counted like
    /// [`request_attack`](Self::request_attack).
    pub fn engage(&mut self, attacker: &str, target: &str) -> Result<(), Refusal> {
        self.request(attacker, target, |world, attacker, target| {
            let (fighter, _) = world.check_pair(attacker, target)?;
            Loadout::of(fighter, Overrides::default(), &world.data).check(fighter, &world.data)?;
            if let Some(record) = world.open_fight(attacker, target) {
                (record.pursues, record.attack_type, record.speed) = (true, None, None);
            }
            Ok(())
        })
    }

    /// Puts a fighter's next attack off by that many ticks, counted from now if it is ready. Eating
    /// does so by 3. `ticks` is a count, from 0 to 1,000,000,000.
    pub fn delay_attack(&mut self, id: &str, ticks: i64) -> Result<(), Refusal> {
        let (handle, ticks) = (self.known(id)?, bounded(ticks, COUNTS, Refusal::InvalidCount)?);
        let fighter = self.roster.get_mut(handle).ok_or(Refusal::UnknownId)?;
        let first_strike = fighter.record.map_or(0, |record| record.not_before);
        if ticks > 0 {
            let ready = fighter.next_attack.max(first_strike).max(self.tick);
            fighter.next_attack = ready.saturating_add(ticks);
            // The fight must not time out while it waits.
            fighter
                .record
                .iter_mut()
                .for_each(|record| record.end = record.end.max(ready.saturating_add(ticks)));
        }
        Ok(())
    }

    fn request(
        &mut self,
        attacker_id: &str,
        target_id: &str,
        work: impl FnOnce(&mut Self, Handle, Handle) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let [attacker, target] =
            [attacker_id, target_id].map(|id| self.roster.find(id).unwrap_or(Handle::NOBODY));
        let outcome = self
            .admit(attacker, attacker_id, target_id)
            .and_then(|()| work(self, attacker, target));
        if let Err(refusal) = outcome {
            if let Some(player) =
                self.roster.get_mut(attacker).and_then(|fighter| fighter.player_mut())
            {
                player.refusals.set(refusal, player.refusals.of(refusal).saturating_add(1));
            }
            let (attacker, target) =
                (self.named(attacker, attacker_id), self.named(target, target_id));
            self.report(attacker, target, Happening::AttackFailed(refusal));
        }
        outcome
    }

    /// The checks on what may have come from a client. Mobs are the game's own.
    fn admit(
        &mut self,
        attacker: Handle,
        attacker_id: &str,
        target_id: &str,
    ) -> Result<(), Refusal> {
        let fighter = self.roster.get_mut(attacker);
        if fighter.as_ref().is_some_and(|fighter| fighter.mob().is_some()) {
            return Ok(());
        }
        check_id(attacker_id).and(check_id(target_id))?;
        let player =
            fighter.and_then(|fighter| fighter.player_mut()).ok_or(Refusal::InvalidAttacker)?;
        player.limiter.admit(self.tick, &self.data.rules().rate_limit)
    }

    /// A handle by which an event can give the id, cut short, even if no fighter has it.
    fn named(&mut self, handle: Handle, id: &str) -> Handle {
        if handle != Handle::NOBODY {
            return handle;
        }
        self.absent.add_stranger(id[..id.floor_char_boundary(MAX_ID_LENGTH + 1)].into())
    }
}
