//! Orders to fighters, and the state of their fights.

use godot::prelude::*;
use tandem_core::tick::{AttackChoice, AttackType, Emote, Refusal, Word};

use super::TandemTickWorld;
use crate::engine::{NodeRef, to_core};
use crate::tick::{attack_type, given};

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Attacks now, and goes on attacking whenever the target is in range. A refusal also sends
    /// `attack_failed`, and is counted against a player. The last three choose what this one attack
    /// uses in place of the attacker's own; a player pays for it as usual.
    #[func(gd_self)]
    fn request_attack(
        this: Gd<Self>,
        attacker_id: String,
        target_id: String,
        #[opt(default = "")] attack_type: GString,
        #[opt(default = "")] spell_id: GString,
        #[opt(default = "")] arrow_id: GString,
    ) -> GString {
        let (attack_type, spell_id, arrow_id) =
            (attack_type.to_string(), spell_id.to_string(), arrow_id.to_string());
        let choice = AttackChoice {
            attack_type: given(&attack_type),
            spell_id: given(&spell_id),
            arrow_id: given(&arrow_id),
        };
        NodeRef::to(&this).order_on_node(|this| {
            this.update_heights_of([&attacker_id, &target_id]);
            this.core.request_attack(&attacker_id, &target_id, choice)
        })
    }

    /// Walks into range of the target, then attacks when ready. This is what a click on an enemy does.
    /// It is limited and counted like `request_attack`.
    #[func(gd_self)]
    fn engage(this: Gd<Self>, attacker_id: String, target_id: String) -> GString {
        NodeRef::to(&this).order(|world| world.engage(&attacker_id, &target_id))
    }

    /// Sends a player to the tile under `position`, or as near as there is a way. It leaves its fight.
    #[func(gd_self)]
    fn walk_to(this: Gd<Self>, id: String, position: Vector3) -> GString {
        NodeRef::to(&this).order(|world| world.walk_to(&id, to_core(position)))
    }

    /// Makes a player cover two tiles a tick, or one.
    #[func(gd_self)]
    fn set_running(this: Gd<Self>, id: String, running: bool) -> GString {
        NodeRef::to(&this).set_up("set_running", &id, |this| this.core.set_running(&id, running))
    }

    /// Whether a player covers two tiles a tick.
    #[func]
    fn is_running(&self, id: String) -> bool {
        self.read(&id, |fighter| fighter.is_running())
    }

    /// Puts a fighter's next attack off by that many ticks, counted from now if it is ready. Eating
    /// does so by 3.
    #[func(gd_self)]
    fn delay_attack(this: Gd<Self>, id: String, ticks: i64) -> GString {
        NodeRef::to(&this).set_up("delay_attack", &id, |this| this.core.delay_attack(&id, ticks))
    }

    /// Gives or takes a protection against `melee`, `ranged` or `magic`. It takes all of a mob's
    /// damage off, and 40% of a player's.
    #[func(gd_self)]
    fn set_protection(
        this: Gd<Self>,
        id: String,
        attack_type: String,
        #[opt(default = true)] enabled: bool,
    ) -> GString {
        let against = AttackType::from_word(&attack_type).ok_or(Refusal::InvalidAttackType);
        NodeRef::to(&this)
            .set_up("set_protection", &id, |this| this.core.set_protection(&id, against?, enabled))
    }

    /// Whether a fighter has a protection against an attack type.
    #[func]
    fn is_protected(&self, id: String, attack_type: String) -> bool {
        self.read(&id, |fighter| {
            AttackType::from_word(&attack_type).is_some_and(|it| fighter.is_protected(it))
        })
    }

    /// Gives one mob an attack type in place of its kind's. Empty takes it back. Call `set_arrow` or
    /// `set_spell` first, if its kind has none.
    #[func(gd_self)]
    fn set_attack_type(this: Gd<Self>, id: String, attack_type: GString) -> GString {
        NodeRef::to(&this).set_up("set_attack_type", &id, |this| {
            this.core.set_attack_type(&id, self::attack_type(&attack_type)?)
        })
    }

    /// Ends a fighter's own attacks and its walk. A mob goes home.
    #[func(gd_self)]
    fn stop(this: Gd<Self>, id: String) -> GString {
        NodeRef::to(&this).order(|world| world.stop(&id))
    }

    /// Starts auto-attacks from the next tick, with no rate limit. `speed`, in ticks, and `attack_type`
    /// replace the attacker's own for this fight.
    #[func(gd_self)]
    fn enter_combat(
        this: Gd<Self>,
        attacker_id: String,
        target_id: String,
        #[opt(default = 0)] speed: i64,
        #[opt(default = "")] attack_type: GString,
    ) -> GString {
        NodeRef::to(&this).order(|world| {
            world.enter_combat(
                &attacker_id,
                &target_id,
                (speed != 0).then_some(speed),
                self::attack_type(&attack_type)?,
            )
        })
    }

    /// Whether a fighter is fighting a target of its own.
    #[func]
    fn is_in_combat(&self, id: String) -> bool {
        self.core.is_in_combat(&id)
    }

    /// Empty out of combat. Else `attacker_id`, `target_id`, `attacker_type`, `target_type`,
    /// `weapon_type`, `last_attack_tick` (-1 for never), `next_attack_tick`, `combat_end_tick` and
    /// `attack_speed_ticks`.
    #[func]
    fn get_combat_data(&self, id: String) -> VarDictionary {
        let Some(data) = self.core.combat_data(&id) else {
            return VarDictionary::new();
        };
        vdict! {
            "attacker_id" => data.attacker_id,
            "target_id" => data.target_id,
            "attacker_type" => data.attacker_type.word(),
            "target_type" => data.target_type.word(),
            "weapon_type" => data.weapon_type.word(),
            "last_attack_tick" => data.last_attack_tick.map_or(-1, i64::from),
            "next_attack_tick" => data.next_attack_tick,
            "combat_end_tick" => data.combat_end_tick,
            "attack_speed_ticks" => data.attack_speed_ticks,
        }
    }

    /// How a player or a mob attacks: `melee`, `ranged` or `magic`.
    #[func]
    fn get_attack_type(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.attack_type().word().into())
    }

    /// What a fighter is seen to do: `idle` or `walk`, unless `melee`, `shoot`, `cast` or `death` blocks them.
    #[func]
    fn get_emote(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.emote().word().into())
    }

    /// Whether an emote is an attack: `melee`, `shoot` or `cast`.
    #[func]
    fn is_combat_emote(emote: String) -> bool {
        Emote::from_word(&emote).is_some_and(Emote::is_combat)
    }

    /// Whether an emote blocks `idle` and `walk`, as attacks and `death` do.
    #[func]
    fn is_priority_emote(emote: String) -> bool {
        Emote::from_word(&emote).is_some_and(Emote::is_priority)
    }

    /// How many of a player's requests were refused, by reason.
    #[func]
    fn get_refusals(&self, id: String) -> VarDictionary {
        self.read(&id, |fighter| {
            let mut counts = VarDictionary::new();
            fighter
                .refusals()
                .iter()
                .for_each(|(refusal, count)| counts.set(refusal.word(), *count));
            counts
        })
    }
}
