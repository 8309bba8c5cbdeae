//! The fields of Hyperscape's manifests that are about combat. Whatever is not listed is ignored.

/// A field's path in a manifest and in our own files, and the fields of its items if it is a list.
#[derive(Clone, Copy, Debug)]
pub(in crate::tick::data) struct Field {
    pub(super) theirs: &'static [&'static str],
    pub(super) ours: &'static [&'static str],
    pub(super) items: Spelling,
}

/// Where two of their fields are one of ours, the later wins.
pub(super) type Spelling = &'static [Field];

macro_rules! spelling {
    (@items) => { &[] };
    (@items $items:ident) => { $items };
    ($($($theirs:ident).+ => $($ours:ident).+ $([$items:ident])?,)*) => {
        &[$(Field {
            theirs: &[$(stringify!($theirs)),+],
            ours: &[$(stringify!($ours)),+],
            items: spelling!(@items $($items)?),
        }),*]
    };
}

pub(super) const NPC: Spelling = spelling! {
    id => id,
    name => name,
    stats.health => stats.health,
    stats.attack => stats.attack,
    stats.strength => stats.strength,
    stats.defense => stats.defense,
    stats.defenseBonus => stats.defense_bonus,
    stats.ranged => stats.ranged,
    stats.magic => stats.magic,
    combat.attackable => combat.attackable,
    combat.aggressive => combat.aggressive,
    combat.retaliates => combat.retaliates,
    combat.aggroRange => combat.aggro_range,
    combat.combatRange => combat.combat_range,
    combat.leashRange => combat.leash_range,
    combat.attackSpeedTicks => combat.attack_speed_ticks,
    combat.respawnTicks => combat.respawn_ticks,
    combat.respawnTime => combat.respawn_ms,
    combat.xpReward => combat.xp_reward,
    combat.poisonous => combat.poisonous,
    combat.immuneToPoison => combat.immune_to_poison,
    combat.attackType => combat.attack_type,
    combat.spellId => combat.spell_id,
    combat.arrowId => combat.arrow_id,
    movement.type => movement.kind,
    movement.wanderRadius => movement.wander_radius,
    appearance.modelPath => appearance.model_path,
    appearance.iconPath => appearance.icon_path,
    appearance.scale => appearance.scale,
    appearance.tint => appearance.tint,
    appearance.heldWeaponModel => appearance.held_weapon_model,
};

const RUNE_COST: Spelling = spelling! {
    runeId => rune,
    quantity => count,
};

pub(super) const SPELL: Spelling = spelling! {
    id => id,
    name => name,
    element => element,
    level => level,
    baseMaxHit => max_hit,
    baseXp => xp,
    attackSpeed => speed,
    runes => runes[RUNE_COST],
};

/// An entry of `ammunition.json`.
pub(super) const ARROW: Spelling = spelling! {
    id => id,
    name => name,
    rangedStrength => strength,
    requiredRangedLevel => level,
    requiredBowTier => bow_tier,
};

/// An entry of `items/ammunition.json`.
pub(super) const ARROW_ITEM: Spelling = spelling! {
    id => id,
    name => name,
    bonuses.rangedStrength => strength,
    requirements.level => level,
    requirements.skills.ranged => level,
};

pub(super) const WEAPON_ITEM: Spelling = spelling! {
    id => id,
    name => name,
    attackSpeed => speed,
    attackRange => range,
    requirements.level => tier,
    requirements.skills.ranged => tier,
    providesInfiniteRunes => supplies,
    modelPath => model_path,
    equippedModelPath => model_path,
    bonuses.attack => bonuses.melee_attack,
    bonuses.strength => bonuses.melee_strength,
    bonuses.meleeStrength => bonuses.melee_strength,
    bonuses.defense => bonuses.melee_defense,
    bonuses.ranged => bonuses.ranged_attack,
    bonuses.attackRanged => bonuses.ranged_attack,
    bonuses.rangedStrength => bonuses.ranged_strength,
    bonuses.defenseRanged => bonuses.ranged_defense,
    bonuses.attackMagic => bonuses.magic_attack,
    bonuses.defenseMagic => bonuses.magic_defense,
};

/// An entry of `elementalStaves`, in `runes.json`.
pub(super) const STAFF: Spelling = spelling! {
    staffId => id,
    providesInfinite => supplies,
};
