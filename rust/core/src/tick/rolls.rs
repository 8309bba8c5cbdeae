//! Accuracy and damage.

use serde::{Deserialize, Serialize};

use super::fighter::{Fighter, Player};
use super::loadout::Loadout;
use super::{AttackType, Bonus, Kind, Missile, Skill, TickData};
use crate::Random;

/// The chance that an attack roll beats a defense roll.
pub fn hit_chance(attack_roll: i64, defense_roll: i64) -> f64 {
    let eased = |roll: i64| if roll < 0 { (roll + 2).min(0) } else { roll } as f64;
    let contest = |attack: f64, defense: f64| {
        if attack > defense {
            1.0 - (defense + 2.0) / (2.0 * (attack + 1.0))
        } else {
            attack / (2.0 * (defense + 1.0))
        }
    };
    let (attack, defense) = (eased(attack_roll), eased(defense_roll));
    match (attack < 0.0, defense < 0.0) {
        (false, false) => contest(attack, defense),
        (true, false) => 0.0,
        (false, true) => 1.0 - 1.0 / ((1.0 - defense) * (attack + 1.0)),
        (true, true) => contest(-defense, -attack),
    }
}

/// The odds of one attack, and how it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    /// The attacker's side of [`hit_chance`].
    pub attack_roll: i32,
    /// The target's side.
    pub defense_roll: i32,
    /// The most that it could deal.
    pub max_hit: u32,
    /// False for a miss. A hit may still deal 0.
    pub hit: bool,
    /// After protection, and before it is capped at the target's health.
    pub damage: u32,
}

impl Roll {
    pub(super) fn make(
        attacker: &Fighter,
        loadout: &Loadout,
        target: &Fighter,
        data: &TickData,
        random: &mut Random,
    ) -> Self {
        let (attack_roll, max_hit) = offense(attacker, loadout, data);
        let defense_roll = defense(target, loadout.attack_type, data);
        let hit = random.chance(hit_chance(attack_roll.into(), defense_roll.into()));
        let damage = if hit { random.up_to(max_hit) } else { 0 };
        let damage = damage * (100 - protection(attacker, loadout.attack_type, target, data)) / 100;
        Self { attack_roll, defense_roll, max_hit, hit, damage }
    }
}

/// The percentage of the damage that the target's protection takes off.
pub(super) fn protection(
    attacker: &Fighter,
    attack_type: AttackType,
    target: &Fighter,
    data: &TickData,
) -> u32 {
    match attacker.kind() {
        _ if !target.protections[attack_type as usize] => 0,
        Kind::Player => data.world_rules().protection_from_players,
        Kind::Mob => data.world_rules().protection_from_mobs,
    }
}

fn prayed(fighter: &Fighter, player: &Player, skill: Skill) -> i32 {
    fighter.level(skill) as i32 * i32::from(player.prayers[skill as usize]) / 100
}

/// The attack roll and the max hit.
fn offense(attacker: &Fighter, loadout: &Loadout, data: &TickData) -> (i32, u32) {
    let rules = &data.rules().rolls;
    let (aim, force, aim_bonus, force_bonus) = match loadout.attack_type {
        AttackType::Melee => {
            (Skill::Attack, Skill::Strength, Bonus::MeleeAttack, Bonus::MeleeStrength)
        }
        AttackType::Ranged => {
            (Skill::Ranged, Skill::Ranged, Bonus::RangedAttack, Bonus::RangedStrength)
        }
        // A spell has its own max hit, so the strength goes unused.
        AttackType::Magic => (Skill::Magic, Skill::Magic, Bonus::MagicAttack, Bonus::MagicAttack),
    };
    let (attack, strength, aim_bonus, force_bonus) = match attacker.player() {
        Some(player) => {
            let style = player.style_rules(loadout.attack_type, data);
            let base = if loadout.attack_type == AttackType::Magic {
                rules.player_magic_base
            } else {
                rules.player_base
            };
            (
                prayed(attacker, player, aim) + style.attack + base,
                prayed(attacker, player, force) + style.strength + base,
                player.total_bonus(aim_bonus, data),
                player.total_bonus(force_bonus, data),
            )
        }
        None => {
            let effective = |skill| attacker.level(skill) as i32 + rules.mob_base;
            (effective(aim), effective(force), 0, 0)
        }
    };
    let max_hit = |bonus: i32| {
        let force = strength * (bonus + rules.bonus_base) + rules.max_hit_divisor / 2;
        (force / rules.max_hit_divisor).max(0) as u32
    };
    let max_hit = match loadout.missile {
        None => max_hit(force_bonus),
        Some(Missile::Arrow(arrow)) => max_hit(force_bonus + data.arrows()[arrow].strength),
        Some(Missile::Spell(spell)) => data.spells()[spell].max_hit,
    };
    (attack * (aim_bonus + rules.bonus_base), max_hit)
}

fn defense(target: &Fighter, against: AttackType, data: &TickData) -> i32 {
    let rules = &data.rules().rolls;
    let is_magic = against == AttackType::Magic;
    let Some(player) = target.player() else {
        let level = target.level(if is_magic { Skill::Magic } else { Skill::Defense }) as i32;
        let bonus = target.npc(data).map_or(0, |npc| npc.stats.defense_bonus);
        return (level + rules.mob_base) * (bonus + rules.bonus_base);
    };
    let magic_share = if is_magic { rules.magic_defense_percent } else { 0 };
    let level = prayed(target, player, Skill::Magic) * magic_share / 100
        + prayed(target, player, Skill::Defense) * (100 - magic_share) / 100;
    let style = player.style_rules(player.attack_type(data), data);
    let bonus = match against {
        AttackType::Melee => Bonus::MeleeDefense,
        AttackType::Ranged => Bonus::RangedDefense,
        AttackType::Magic => Bonus::MagicDefense,
    };
    (level + style.defense + rules.player_base)
        * (player.total_bonus(bonus, data) + rules.bonus_base)
}
