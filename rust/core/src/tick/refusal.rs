//! Why an attack or a change was not made.

use serde::{Deserialize, Serialize};

use super::words::{Word, words};

pub(super) const MAX_ID_LENGTH: usize = 64;

macro_rules! refusals {
    ($($value:ident = $word:literal: $text:literal,)*) => {
        words! {
            /// The reason for a refusal. Whatever is refused costs nothing and changes no fighter.
            #[derive(thiserror::Error)]
            Refusal { $(#[error($text)] $value = $word,)* }
        }
    };
}

// Saved states hold their numbers, so a new one goes at the end.
refusals! {
    InvalidId = "invalid_id": "an id is 1 to 64 of A-Z, a-z, 0-9, _ and -",
    TickLimit = "tick_limit": "the player made too many requests in this tick",
    WindowLimit = "window_limit": "the player made too many requests in these few ticks",
    LockedOut = "locked_out": "the player is locked out for making too many requests",
    BlockedTile = "blocked_tile": "the attacker stands on a tile that cannot be walked on",
    InvalidAttacker = "invalid_attacker": "no fighter has the attacker's id",
    InvalidTarget = "invalid_target": "no fighter has the target's id",
    AttackerDead = "attacker_dead": "the fighter is dead",
    TargetDead = "target_dead": "the target is dead",
    SelfTarget = "self_target": "a fighter cannot attack itself",
    TargetNotAttackable = "target_not_attackable": "the target is not attackable",
    NoBow = "no_bow": "the player holds no bow",
    NoArrows = "no_arrows": "the attacker has no arrows",
    LevelTooLow = "level_too_low": "the player's level is too low for that arrow or spell",
    IncompatibleArrows = "incompatible_arrows": "those arrows need a bow of a higher tier",
    NoSpell = "no_spell": "the attacker has no spell",
    NoRunes = "no_runes": "the player lacks the spell's runes",
    OutOfRange = "out_of_range": "the target is out of range or out of sight",
    TooManyProjectiles = "too_many_projectiles": "the attacker has too many projectiles in flight",
    OnCooldown = "on_cooldown": "the attacker is not ready yet",
    UnknownSpell = "unknown_spell": "the data has no such spell",
    UnknownArrow = "unknown_arrow": "the data has no such arrow",
    UnknownWeapon = "unknown_weapon": "the data has no such weapon",
    UnknownAmmunition = "unknown_ammunition": "the data has no such arrow or rune",
    UnknownNpc = "unknown_npc": "the data has no such NPC",
    UnknownId = "unknown_id": "no fighter has that id",
    DuplicateId = "duplicate_id": "another fighter has that id",
    NotAPlayer = "not_a_player": "that is for players only",
    NotAMob = "not_a_mob": "that is for mobs only",
    InvalidPosition = "invalid_position": "a position is finite and within 1,000,000 of the origin",
    InvalidArea = "invalid_area": "an area is at most 1,024 tiles each way",
    InvalidLevel = "invalid_level": "a level is from 1 to 999",
    InvalidHealth = "invalid_health": "the greatest health is from 1 to 1,000,000, and health from 0 to the greatest",
    InvalidCount = "invalid_count": "a count is from 0 to 1,000,000,000",
    InvalidBonus = "invalid_bonus": "a bonus is from -1,000 to 1,000",
    InvalidPrayer = "invalid_prayer": "a prayer is from 1 to 1,000 percent, of any skill but constitution",
    InvalidSpeed = "invalid_speed": "a speed is from 1 to 100 ticks",
    InvalidStyle = "invalid_style": "melee is accurate, aggressive, defensive or controlled; ranged is accurate, rapid or longrange; magic is accurate or autocast",
    InvalidSkill = "invalid_skill": "a skill is attack, strength, defense, ranged, magic or constitution",
    InvalidAttackType = "invalid_attack_type": "an attack type is melee, ranged or magic",
    UnknownBonus = "unknown_bonus": "a bonus is melee_, ranged_ or magic_ with attack or defense, or melee_strength or ranged_strength",
}

/// Whether text may serve as an id.
pub fn check_id(id: &str) -> Result<(), Refusal> {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    require((1..=MAX_ID_LENGTH).contains(&id.len()) && id.bytes().all(allowed), Refusal::InvalidId)
}

pub(super) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// A game's number in the type that stores it, if it is from `low` to `high`.
pub(super) fn bounded<T: TryFrom<i64>>(
    value: i64,
    (low, high): (i64, i64),
    otherwise: Refusal,
) -> Result<T, Refusal> {
    require((low..=high).contains(&value), otherwise)?;
    T::try_from(value).map_err(|_| otherwise)
}
