//! What a fighter attacks with, and what that costs a player.

use super::data::Ammunition;
use super::fighter::{Fighter, Player, Role};
use super::refusal::require;
use super::roster::Record;
use super::tile::Reach;
use super::{Arrow, AttackType, Id, Missile, Refusal, Skill, Spell, TickData};

/// What a request or a record asks for in place of the fighter's own.
#[derive(Clone, Copy, Default)]
pub(super) struct Overrides {
    pub attack_type: Option<AttackType>,
    pub spell: Option<Id<Spell>>,
    pub arrow: Option<Id<Arrow>>,
    pub speed: Option<u8>,
}

impl From<Option<Record>> for Overrides {
    fn from(record: Option<Record>) -> Self {
        let overrides =
            |Record { attack_type, speed, .. }| Self { attack_type, speed, ..Self::default() };
        record.map(overrides).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loadout {
    pub attack_type: AttackType,
    pub missile: Option<Missile>,
    pub reach: Reach,
    pub speed: u32,
}

impl Loadout {
    /// What its auto-attacks use.
    pub fn usual(fighter: &Fighter, data: &TickData) -> Self {
        Self::of(fighter, fighter.record.into(), data)
    }

    pub fn of(fighter: &Fighter, overrides: Overrides, data: &TickData) -> Self {
        let rules = data.rules();
        let (own_type, own_spell, own_arrow) = match &fighter.role {
            Role::Player(player) if overrides.spell.is_some() => {
                (AttackType::Magic, None, player.arrow)
            }
            Role::Player(player) => (player.attack_type(data), player.spell, player.arrow),
            Role::Mob(mob) => mob.attack(data),
        };
        let attack_type = overrides.attack_type.unwrap_or(own_type);
        let spell = overrides.spell.or(own_spell);
        let (missile, farthest) = match attack_type {
            AttackType::Melee => (None, rules.melee_range),
            AttackType::Ranged => {
                (overrides.arrow.or(own_arrow).map(Missile::Arrow), rules.ranged.range)
            }
            AttackType::Magic => (spell.map(Missile::Spell), rules.magic.range),
        };
        let is_melee = attack_type == AttackType::Melee;
        let (range, speed) = match &fighter.role {
            Role::Mob(mob) => {
                let combat = &data.npcs()[mob.npc].combat;
                let range = combat.combat_range.filter(|_| attack_type == combat.attack_type);
                (range.unwrap_or(farthest), combat.attack_speed_ticks)
            }
            Role::Player(player) => {
                let weapon = player.weapon(data).filter(|weapon| weapon.bow != is_melee);
                let (range, speed) =
                    weapon.map_or((None, None), |weapon| (weapon.range, weapon.speed));
                let (range, speed) = match attack_type {
                    AttackType::Melee => (range.unwrap_or(farthest), speed),
                    AttackType::Ranged => (range.unwrap_or(rules.bow_range), speed),
                    AttackType::Magic => (farthest, spell.map(|spell| data.spells()[spell].speed)),
                };
                let style = player.style_rules(attack_type, data);
                let range = range + style.range;
                let speed = speed.unwrap_or(rules.speed).saturating_add_signed(style.speed);
                (if is_melee { range } else { range.min(farthest) }, speed.max(1))
            }
        };
        Self {
            attack_type,
            missile,
            reach: Reach { range, is_melee },
            speed: overrides.speed.map_or(speed, u32::from),
        }
    }

    /// A mob needs only to know its arrow or spell.
    pub fn check(&self, fighter: &Fighter, data: &TickData) -> Result<(), Refusal> {
        let player = fighter.player();
        let bow = player.and_then(|player| player.weapon(data)).filter(|weapon| weapon.bow);
        let is_bowless =
            self.attack_type == AttackType::Ranged && player.is_some() && bow.is_none();
        require(!is_bowless, Refusal::NoBow)?;
        match (self.attack_type, self.missile, player) {
            (AttackType::Ranged, None, _) => Err(Refusal::NoArrows),
            (AttackType::Magic, None, _) => Err(Refusal::NoSpell),
            (_, Some(Missile::Arrow(id)), Some(player)) => {
                let arrow = &data.arrows()[id];
                require(player.stock.of(Ammunition::Arrow(id)) > 0, Refusal::NoArrows)?;
                require(fighter.level(Skill::Ranged) >= arrow.level, Refusal::LevelTooLow)?;
                require(
                    bow.is_some_and(|bow| bow.tier >= arrow.bow_tier),
                    Refusal::IncompatibleArrows,
                )
            }
            (_, Some(Missile::Spell(id)), Some(player)) => {
                require(
                    fighter.level(Skill::Magic) >= data.spells()[id].level,
                    Refusal::LevelTooLow,
                )?;
                let mut costs = data.rune_costs(id, player.weapon);
                require(costs.all(|(rune, count)| player.stock.of(rune) >= count), Refusal::NoRunes)
            }
            _ => Ok(()),
        }
    }

    pub fn spend(&self, player: &mut Player, data: &TickData) {
        let weapon = player.weapon;
        let mut take = |(ammunition, count)| {
            player.stock.set(ammunition, player.stock.of(ammunition).saturating_sub(count));
        };
        match self.missile {
            Some(Missile::Arrow(arrow)) => take((Ammunition::Arrow(arrow), 1)),
            Some(Missile::Spell(spell)) => data.rune_costs(spell, weapon).for_each(take),
            None => {}
        }
    }
}
