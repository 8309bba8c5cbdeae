//! Weapons, ammunition, styles and prayers.

use godot::prelude::*;
use tandem_core::tick::{AttackType, Bonus, Change, Refusal, Skill, Style, Word};

use super::{TandemTickWorld, fighters};
use crate::engine::NodeRef;
use crate::tick::given;

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Gives a player a weapon of the data, such as `sword` or `shortbow`. Empty for bare hands.
    #[func(gd_self)]
    fn set_weapon(this: Gd<Self>, id: String, weapon_id: String) -> GString {
        NodeRef::to(&this).change("set_weapon", &id, Ok(Change::Weapon(given(&weapon_id))))
    }

    /// What a player holds, or empty.
    #[func]
    fn get_weapon(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.weapon().map_or("", |weapon| &weapon.id).into())
    }

    /// Chooses the arrows that a fighter shoots. Empty is none for a player, and its kind's for a mob.
    #[func(gd_self)]
    fn set_arrow(this: Gd<Self>, id: String, arrow_id: String) -> GString {
        NodeRef::to(&this).change("set_arrow", &id, Ok(Change::Arrow(given(&arrow_id))))
    }

    /// The arrow that a player or a mob shoots, or empty.
    #[func]
    fn get_arrow(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.arrow().map_or("", |arrow| &arrow.id).into())
    }

    /// Selects the spell that a player casts, whatever it holds, or that a mob casts if its attack
    /// type is `magic`. Empty is none for a player, and its kind's for a mob.
    #[func(gd_self)]
    fn set_spell(this: Gd<Self>, id: String, spell_id: String) -> GString {
        NodeRef::to(&this).change("set_spell", &id, Ok(Change::Spell(given(&spell_id))))
    }

    /// The spell that a player or a mob casts, or empty.
    #[func]
    fn get_spell(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.spell().map_or("", |spell| &spell.id).into())
    }

    /// Sets how many a player has of an arrow or a rune, such as `iron_arrow` or `mind_rune`.
    #[func(gd_self)]
    fn set_ammunition(this: Gd<Self>, id: String, item_id: String, count: i64) -> GString {
        NodeRef::to(&this).change("set_ammunition", &id, Ok(Change::Ammunition(&item_id, count)))
    }

    /// How many a player has of an arrow or a rune.
    #[func]
    fn get_ammunition(&self, id: String, item_id: String) -> i64 {
        self.read(&id, |fighter| fighter.ammunition(&item_id).into())
    }

    /// For `melee`: `accurate`, `aggressive`, `defensive` or `controlled`. For `ranged`: `accurate`,
    /// `rapid` or `longrange`. For `magic`: `accurate` or `autocast`. Each starts as `accurate`.
    #[func(gd_self)]
    fn set_style(this: Gd<Self>, id: String, attack_type: String, style: String) -> GString {
        let attack_type = AttackType::from_word(&attack_type).ok_or(Refusal::InvalidAttackType);
        let style = Style::from_word(&style).ok_or(Refusal::InvalidStyle);
        NodeRef::to(&this).change(
            "set_style",
            &id,
            attack_type.and_then(|attack_type| Ok(Change::Style(attack_type, style?))),
        )
    }

    /// A player's style for one attack type.
    #[func]
    fn get_style(&self, id: String, attack_type: String) -> GString {
        let style = self.read(&id, |fighter| fighter.style(AttackType::from_word(&attack_type)?));
        style.map_or("", Word::word).into()
    }

    /// Makes a player's level in a skill count for `percent`, such as 110. 100 is no prayer.
    #[func(gd_self)]
    fn set_prayer(this: Gd<Self>, id: String, skill: String, percent: i64) -> GString {
        NodeRef::to(&this).change(
            "set_prayer",
            &id,
            fighters::skill(&skill).map(|skill| Change::Prayer(skill, percent)),
        )
    }

    /// A player's prayer for a skill, in percent.
    #[func]
    fn get_prayer(&self, id: String, skill: String) -> i64 {
        self.read(&id, |fighter| {
            Skill::from_word(&skill).map_or(0, |skill| fighter.prayer(skill).into())
        })
    }

    /// Sets what a player's armour and the like add to the weapon's bonus: `melee_attack`,
    /// `melee_strength`, `melee_defense`, `ranged_attack`, `ranged_strength`, `ranged_defense`,
    /// `magic_attack` or `magic_defense`.
    #[func(gd_self)]
    fn set_bonus(this: Gd<Self>, id: String, bonus: String, points: i64) -> GString {
        let bonus = Bonus::from_word(&bonus).ok_or(Refusal::UnknownBonus);
        NodeRef::to(&this).change("set_bonus", &id, bonus.map(|bonus| Change::Bonus(bonus, points)))
    }

    /// A player's bonus as it was set, without the weapon's.
    #[func]
    fn get_bonus(&self, id: String, bonus: String) -> i64 {
        self.read(&id, |fighter| {
            Bonus::from_word(&bonus).map_or(0, |bonus| fighter.bonus(bonus).into())
        })
    }

    /// Whether a player strikes back when it has no target and is not walking. It starts as true.
    #[func(gd_self)]
    fn set_retaliates(this: Gd<Self>, id: String, enabled: bool) -> GString {
        NodeRef::to(&this).change("set_retaliates", &id, Ok(Change::AutoRetaliate(enabled)))
    }

    /// Whether a player or a mob strikes back.
    #[func]
    fn retaliates(&self, id: String) -> bool {
        self.read(&id, |fighter| fighter.retaliates())
    }

    /// Keeps new poison from a player.
    #[func(gd_self)]
    fn set_immune_to_poison(this: Gd<Self>, id: String, immune: bool) -> GString {
        NodeRef::to(&this).change("set_immune_to_poison", &id, Ok(Change::ImmuneToPoison(immune)))
    }
}
