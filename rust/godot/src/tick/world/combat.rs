//! Orders to fighters, and the state of their fights.

use godot::prelude::*;
use tandem_core::tick::{AttackChoice, AttackType, Refusal, Word};

use super::TandemTickWorld;
use crate::engine::{NodeRef, to_core};
use crate::tick::given;

fn attack_type(word: &GString) -> Result<Option<AttackType>, Refusal> {
    given(&word.to_string())
        .map(|word| AttackType::from_word(word).ok_or(Refusal::InvalidAttackType))
        .transpose()
}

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
        NodeRef::to(&this).order(|world| world.request_attack(&attacker_id, &target_id, choice))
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
