//! The small closed sets, each with the words that files and scripts use for it.

use serde::{Deserialize, Serialize};

/// An enum whose values have names.
pub trait Word: Copy + 'static {
    /// Every value, in the order of its number.
    const ALL: &'static [Self];

    /// Its name, in snake case.
    fn word(self) -> &'static str;

    /// The value of that name.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.word() == word)
    }
}

macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $value:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$each])* #[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $value,)*
        }

        impl Word for $name {
            const ALL: &'static [Self] = &[$(Self::$value),*];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$value => $word,)*
                }
            }
        }
    };
}
pub(super) use words;

words! {
    /// Who controls a fighter.
    Kind { Player = "player", Mob = "mob", }
}

words! {
    /// How an attack is made.
    #[derive(Default)]
    AttackType { #[default] Melee = "melee", Ranged = "ranged", Magic = "magic", }
}

words! {
    /// What has a level and earns XP. The level of constitution is the fighter's greatest health.
    Skill {
        Attack = "attack",
        Strength = "strength",
        Defense = "defense",
        Ranged = "ranged",
        Magic = "magic",
        Constitution = "constitution",
    }
}

words! {
    /// A player's stance. Each attack type has some of these.
    Style {
        Accurate = "accurate",
        Aggressive = "aggressive",
        Defensive = "defensive",
        Controlled = "controlled",
        Rapid = "rapid",
        Longrange = "longrange",
        Autocast = "autocast",
    }
}

words! {
    /// A value that equipment adds to.
    Bonus {
        MeleeAttack = "melee_attack",
        MeleeStrength = "melee_strength",
        MeleeDefense = "melee_defense",
        RangedAttack = "ranged_attack",
        RangedStrength = "ranged_strength",
        RangedDefense = "ranged_defense",
        MagicAttack = "magic_attack",
        MagicDefense = "magic_defense",
    }
}

words! {
    /// What dealt damage.
    Cause { Melee = "melee", Ranged = "ranged", Magic = "magic", Poison = "poison", }
}

words! {
    /// Why a fighter left combat.
    Ending {
        TimedOut = "timed_out",
        Died = "died",
        Removed = "removed",
        TargetDied = "target_died",
        TargetRemoved = "target_removed",
        NewTarget = "new_target",
        WalkedAway = "walked_away",
        Leashed = "leashed",
        CannotAttack = "cannot_attack",
        Stopped = "stopped",
    }
}

words! {
    /// What a mob is doing.
    MobState { Idle = "idle", Chase = "chase", Attack = "attack", Return = "return", Dead = "dead", }
}

words! {
    /// What a fighter is seen to do.
    Emote {
        Idle = "idle",
        Walk = "walk",
        Melee = "melee",
        Shoot = "shoot",
        Cast = "cast",
        Death = "death",
    }
}

impl From<AttackType> for Cause {
    fn from(attack_type: AttackType) -> Self {
        match attack_type {
            AttackType::Melee => Self::Melee,
            AttackType::Ranged => Self::Ranged,
            AttackType::Magic => Self::Magic,
        }
    }
}
