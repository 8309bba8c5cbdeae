//! Spells, arrows and weapons.

use super::formats::{BonusPoints, Level, Range, RuneCosts, Speed};
use crate::data::record::{NotNegative, Whole, record};
use crate::tick::Bonus;

record! {
    /// A combat spell.
    Spell {
        /// What games and files call it.
        id: String,
        /// What players call it.
        name: String,
        /// Its projectile's type.
        element: String,
        /// The magic level that a player needs.
        level: u32 as Level,
        /// The most that it deals.
        max_hit: u32 as Whole<0, 1_000_000>,
        /// Magic XP for each cast.
        xp: f64 as NotNegative,
        /// Ticks between a player's casts.
        speed: u32 as Speed,
        /// What a cast costs a player.
        runes: Vec<RuneCost> as RuneCosts,
    }

    /// A kind of arrow.
    Arrow {
        /// What games and files call it.
        id: String,
        /// What players call it.
        name: String,
        /// Its ranged strength bonus.
        strength: i32 as BonusPoints,
        /// The ranged level that a player needs.
        level: u32 as Level,
        /// The tier of bow that a player needs.
        bow_tier: u32 as Level,
    }

    /// What a player holds.
    Weapon {
        /// What games and files call it.
        id: String,
        /// What players call it.
        name: String,
        /// Whether it shoots.
        bow: bool,
        /// Which arrows a bow takes.
        tier: u32 as Level,
        /// Ticks between attacks; by default, as the rules say.
        speed: Option<u32> as Speed,
        /// In tiles; by default, as the rules say.
        range: Option<u32> as Range,
        /// The rune that a staff gives without limit, or empty.
        supplies: String,
        /// What it adds.
        bonuses: Bonuses,
        /// The model in the player's hand, or empty.
        model_path: String,
    }

    /// A value for each [`Bonus`].
    #[allow(missing_docs)]
    Bonuses {
        melee_attack: i32 as BonusPoints,
        melee_strength: i32 as BonusPoints,
        melee_defense: i32 as BonusPoints,
        ranged_attack: i32 as BonusPoints,
        ranged_strength: i32 as BonusPoints,
        ranged_defense: i32 as BonusPoints,
        magic_attack: i32 as BonusPoints,
        magic_defense: i32 as BonusPoints,
    }

    /// Part of the price of a spell.
    RuneCost {
        /// The rune's id.
        rune: String,
        /// How many.
        count: u32 as Whole<1, 1_000_000>,
    }
}

impl Bonuses {
    /// One of them.
    pub fn get(&self, bonus: Bonus) -> i32 {
        match bonus {
            Bonus::MeleeAttack => self.melee_attack,
            Bonus::MeleeStrength => self.melee_strength,
            Bonus::MeleeDefense => self.melee_defense,
            Bonus::RangedAttack => self.ranged_attack,
            Bonus::RangedStrength => self.ranged_strength,
            Bonus::RangedDefense => self.ranged_defense,
            Bonus::MagicAttack => self.magic_attack,
            Bonus::MagicDefense => self.magic_defense,
        }
    }
}
