//! What a game may set on a fighter.

use glam::Vec3;

use super::World;
use crate::tick::fighter::{Fighter, Player, Role};
use crate::tick::loadout::{Loadout, Overrides};
use crate::tick::refusal::{bounded, require};
use crate::tick::{AttackType, Bonus, Handle, Id, Refusal, Skill, Style, Table, TickData, Tile};

pub(super) const COUNTS: (i64, i64) = (0, 1_000_000_000);
pub(super) const PRAYERS: (i64, i64) = (1, 1000);
pub(super) const BONUSES: (i64, i64) = (-1000, 1000);

pub(super) fn most_level(skill: Skill) -> i64 {
    if skill == Skill::Constitution { 1_000_000 } else { 999 }
}

/// One setting. Those from `Weapon` on are for players only, but for `Arrow` and `Spell`.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// From 1 to 999; for constitution, which is the greatest health, to 1,000,000.
    Level(Skill, i64),
    /// 0 kills, and more brings the dead back where they lie.
    Health(i64),
    /// Moves it there at once. If only the height differs, its step goes on.
    Position(Vec3),
    /// Where a mob goes home to and respawns.
    Spawn(Vec3),
    /// Ends its poison.
    Cure,
    /// What it holds.
    Weapon(Option<&'a str>),
    /// What it shoots. For a mob, `None` is its kind's arrow.
    Arrow(Option<&'a str>),
    /// What a player casts, in place of any other attack. For a mob, `None` is its kind's spell.
    Spell(Option<&'a str>),
    /// How many it has of an arrow or a rune.
    Ammunition(&'a str, i64),
    /// Its stance for one attack type.
    Style(AttackType, Style),
    /// The percentage of a level that counts.
    Prayer(Skill, i64),
    /// What armour and the like add to the weapon's bonus.
    Bonus(Bonus, i64),
    /// Whether it strikes back.
    AutoRetaliate(bool),
    /// Whether new poison leaves it alone.
    ImmuneToPoison(bool),
}

impl World {
    /// Makes the change, or refuses it and changes nothing.
    pub fn set(&mut self, id: &str, change: Change) -> Result<(), Refusal> {
        let handle = self.known(id)?;
        let fighter = self.roster.get_mut(handle).ok_or(Refusal::UnknownId)?;
        match change {
            Change::Level(skill, level) => {
                let mut levels = fighter.levels;
                let absurd = if skill == Skill::Constitution {
                    Refusal::InvalidHealth
                } else {
                    Refusal::InvalidLevel
                };
                levels[skill as usize] = bounded(level, (1, most_level(skill)), absurd)?;
                fighter.set_levels(levels);
            }
            Change::Health(health) => {
                let most = fighter.level(Skill::Constitution).into();
                match (fighter.is_alive(), bounded(health, (0, most), Refusal::InvalidHealth)?) {
                    (true, 0) => _ = self.kill(handle, Handle::NOBODY),
                    (false, health @ 1..) => _ = self.revive(handle, health),
                    (_, health) => fighter.health = health,
                }
            }
            Change::Position(position) => {
                let tile = Tile::at(position)?;
                if position.with_y(fighter.position.y) == fighter.position {
                    fighter.position = position;
                } else {
                    fighter.put_at(tile, position);
                    self.viewers.note_placed(handle);
                }
            }
            Change::Spawn(position) => match &mut fighter.role {
                Role::Mob(mob) => (mob.home, mob.spawn) = (Tile::at(position)?, position),
                Role::Player(_) => return Err(Refusal::NotAMob),
            },
            Change::Cure => fighter.poison = None,
            _ => match (&mut fighter.role, change) {
                (Role::Player(player), _) => equip(player, change, &self.data)?,
                (Role::Mob(mob), Change::Arrow(id)) => {
                    mob.arrow = find(self.data.arrows(), id, Refusal::UnknownArrow)?
                }
                (Role::Mob(mob), Change::Spell(id)) => {
                    mob.spell = find(self.data.spells(), id, Refusal::UnknownSpell)?
                }
                (Role::Mob(_), _) => return Err(Refusal::NotAPlayer),
            },
        }
        Ok(())
    }

    /// Makes a player cover two tiles a tick, or one.
    pub fn set_running(&mut self, id: &str, is_running: bool) -> Result<(), Refusal> {
        self.fighter_mut(id)?.player_mut().ok_or(Refusal::NotAPlayer)?.is_running = is_running;
        Ok(())
    }

    /// Gives or takes a protection against one attack type. It counts when an attack is rolled.
    pub fn set_protection(
        &mut self,
        id: &str,
        against: AttackType,
        is_on: bool,
    ) -> Result<(), Refusal> {
        self.fighter_mut(id)?.protections[against as usize] = is_on;
        Ok(())
    }

    /// Gives one mob an attack type in place of its kind's, or with `None` takes it back. Give it the
    /// arrow or the spell first, if its kind has none.
    pub fn set_attack_type(
        &mut self,
        id: &str,
        attack_type: Option<AttackType>,
    ) -> Result<(), Refusal> {
        let fighter = self.roster.get_mut(self.known(id)?).ok_or(Refusal::UnknownId)?;
        if fighter.mob().is_some() && attack_type.is_some() {
            let overrides = Overrides { attack_type, ..Overrides::default() };
            Loadout::of(fighter, overrides, &self.data).check(fighter, &self.data)?;
        }
        let Role::Mob(mob) = &mut fighter.role else {
            return Err(Refusal::NotAMob);
        };
        mob.attack_type = attack_type;
        Ok(())
    }

    fn fighter_mut(&mut self, id: &str) -> Result<&mut Fighter, Refusal> {
        self.roster.get_mut(self.known(id)?).ok_or(Refusal::UnknownId)
    }
}

fn equip(player: &mut Player, change: Change, data: &TickData) -> Result<(), Refusal> {
    match change {
        Change::Weapon(id) => player.weapon = find(data.weapons(), id, Refusal::UnknownWeapon)?,
        Change::Arrow(id) => player.arrow = find(data.arrows(), id, Refusal::UnknownArrow)?,
        Change::Spell(id) => player.spell = find(data.spells(), id, Refusal::UnknownSpell)?,
        Change::Ammunition(id, count) => player.stock.set(
            data.ammunition(id).ok_or(Refusal::UnknownAmmunition)?,
            bounded(count, COUNTS, Refusal::InvalidCount)?,
        ),
        Change::Style(attack_type, style) => {
            data.rules().style(attack_type, style).ok_or(Refusal::InvalidStyle)?;
            player.styles[attack_type as usize] = style;
        }
        Change::Prayer(skill, percent) => {
            require(skill != Skill::Constitution, Refusal::InvalidPrayer)?;
            player.prayers[skill as usize] = bounded(percent, PRAYERS, Refusal::InvalidPrayer)?;
        }
        Change::Bonus(bonus, points) => {
            player.bonuses[bonus as usize] = bounded(points, BONUSES, Refusal::InvalidBonus)?;
        }
        Change::AutoRetaliate(on) => player.auto_retaliate = on,
        Change::ImmuneToPoison(on) => player.immune_to_poison = on,
        Change::Level(..)
        | Change::Health(_)
        | Change::Position(_)
        | Change::Spawn(_)
        | Change::Cure => {}
    }
    Ok(())
}

fn find<T: Clone>(
    table: &Table<T>,
    id: Option<&str>,
    unknown: Refusal,
) -> Result<Option<Id<T>>, Refusal> {
    id.map(|id| table.find(id).ok_or(unknown)).transpose()
}
