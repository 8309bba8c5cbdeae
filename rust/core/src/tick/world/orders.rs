//! What players and games ask fighters to do.

use glam::Vec3;

use super::{Absentee, World};
use crate::tick::kit::{Kit, Wish};
use crate::tick::path::Goal;
use crate::tick::refusal::{MAX_ID_LENGTH, require};
use crate::tick::{AttackType, Ending, Handle, Happening, Refusal, Tile, Word, check_id};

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
            let wish = Wish {
                attack_type: attack_type.transpose()?,
                spell: spell.transpose()?,
                arrow: arrow.transpose()?,
                speed: None,
            };
            world.attack(attacker, target, wish)
        })
    }

    /// Walks into range of the target, then attacks when ready. It is limited and counted like
    /// [`request_attack`](Self::request_attack).
    pub fn engage(&mut self, attacker: &str, target: &str) -> Result<(), Refusal> {
        self.request(attacker, target, |world, attacker, target| {
            let (fighter, _) = world.check_pair(attacker, target)?;
            Kit::of(fighter, Wish::default(), &world.data).check(fighter, &world.data)?;
            if let Some(record) = world.open_fight(attacker, target) {
                (record.pursues, record.attack_type, record.speed) = (true, None, None);
            }
            Ok(())
        })
    }

    /// Sends a player to the tile under `position`, or as near as there is a way. It leaves its fight.
    pub fn walk_to(&mut self, id: &str, position: Vec3) -> Result<(), Refusal> {
        let (handle, tile) = (self.known(id)?, Tile::at(position)?);
        let fighter = self.roster.get_mut(handle).ok_or(Refusal::UnknownId)?;
        require(fighter.is_alive(), Refusal::AttackerDead)?;
        fighter.player_mut().ok_or(Refusal::NotAPlayer)?.destination = Some(tile);
        self.close_fight(handle, Ending::WalkedAway);
        Ok(())
    }

    pub(super) fn move_player(&mut self, handle: Handle) -> Option<()> {
        let fighter = self.roster.get(handle)?;
        let goal = fighter.player()?.destination.map(Goal::on).or_else(|| {
            let target = self.roster.get(fighter.record.filter(|record| record.pursues)?.target)?;
            Some(Goal { tile: target.tile, reach: Some(Kit::usual(fighter, &self.data).reach) })
        })?;
        let step = goal.planned_step(&self.grid, fighter.tile);
        let fighter = self.roster.get_mut(handle)?;
        if step.is_none_or(|tile| tile == goal.tile) {
            fighter.player_mut()?.destination = None;
        }
        fighter.step_to(step?, self.tick);
        // A long approach is no lull in the fight.
        fighter.record.as_mut()?.end = self.tick + self.data.rules().combat_timeout;
        Some(())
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
        let stranger = Handle::stranger(self.absent.len() as u32);
        let id = id[..id.floor_char_boundary(MAX_ID_LENGTH + 1)].into();
        self.absent.insert(stranger.into(), Absentee { id, needed_until: 0 });
        stranger
    }
}
