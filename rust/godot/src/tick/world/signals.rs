//! From the core's events to signals, in order. A signal that nobody hears is never built.

use godot::prelude::*;
use tandem_core::tick::{
    Attack, Event, Handle, Happening, Kind, Launch, Missile, Word, World, hit_chance,
};

use super::TandemTickWorld;
use crate::engine::{NodeRef, to_godot};

/// Handlers that answer each event with another get this many turns, then wait for the next frame.
const MOST_ROUNDS: usize = 8;
const MOB_ATTACKED: usize = 10;

/// The signal of each kind of event. `take_events` numbers the kinds in this order.
const SIGNALS: [&str; 11] = [
    "attacked",
    "attack_failed",
    "projectile_launched",
    "damaged",
    "died",
    "respawned",
    "xp_gained",
    "combat_started",
    "combat_ended",
    "poisoned",
    "mob_attacked",
];

pub(super) fn kind_of(what: &Happening) -> usize {
    match what {
        Happening::Attacked(_) => 0,
        Happening::AttackFailed(_) => 1,
        Happening::ProjectileLaunched(_) => 2,
        Happening::Damaged { .. } => 3,
        Happening::Died { .. } => 4,
        Happening::Respawned => 5,
        Happening::XpGained { .. } => 6,
        Happening::CombatStarted => 7,
        Happening::CombatEnded(_) => 8,
        Happening::Poisoned => 9,
    }
}

pub(super) fn kind_names() -> &'static [&'static str] {
    &SIGNALS[..MOB_ATTACKED]
}

#[derive(Default)]
pub(super) struct SignalQueue {
    signals: Vec<(NodeRef<Node>, &'static str, Vec<Variant>)>,
    is_delivering: bool,
}

impl TandemTickWorld {
    /// Hands the core's events on to the signal queue, the kept events and the projectiles.
    pub(super) fn post_events(&mut self) {
        if self.core.events().is_empty() {
            return self.core.clear_events();
        }
        if self.keep_events {
            self.kept.extend(self.core.events());
        }
        let heard = SIGNALS.map(|signal| self.base().has_connections(signal));
        if heard.contains(&true) || !self.bodies.is_empty() {
            for index in 0..self.core.events().len() {
                let event = self.core.events()[index];
                self.post(&event, &heard);
                self.post_to_bodies(&event);
            }
            self.drop_shots_at_the_dead();
        }
        self.core.clear_events();
    }

    pub(super) fn post_tick(&mut self) {
        if self.base().has_connections("ticked") {
            self.queue.signals.push((
                self.node_ref(),
                "ticked",
                vec![self.core.tick().to_variant()],
            ));
        }
    }

    fn node_ref(&self) -> NodeRef<Node> {
        NodeRef::from_id(self.base().instance_id())
    }

    fn post(&mut self, event: &Event, heard: &[bool]) {
        let by_mob =
            matches!(event.what, Happening::Attacked(Attack { attacker_type: Kind::Mob, .. }));
        for kind in [kind_of(&event.what)].into_iter().chain(by_mob.then_some(MOB_ATTACKED)) {
            if heard[kind] {
                let arguments = arguments(&self.core, event, kind == MOB_ATTACKED);
                self.queue.signals.push((self.node_ref(), SIGNALS[kind], arguments));
            }
        }
    }

    fn post_to_bodies(&mut self, event: &Event) {
        match &event.what {
            Happening::ProjectileLaunched(_) => self.add_shot(event, self.now()),
            Happening::Damaged { .. } | Happening::Died { .. } | Happening::Respawned => {
                self.add_hit(event);
                // A body's signals are the world's, less its own id.
                if let Some(body) =
                    self.bodies.of(self.core.id_of(event.subject)).and_then(NodeRef::id)
                {
                    let arguments = arguments(&self.core, event, false).split_off(1);
                    self.queue.signals.push((
                        NodeRef::from_id(body),
                        SIGNALS[kind_of(&event.what)],
                        arguments,
                    ));
                }
            }
            _ => {}
        }
    }
}

impl NodeRef<TandemTickWorld> {
    /// What a handler causes is sent after what is already waiting.
    pub(super) fn deliver(self) -> Option<()> {
        self.with(|this| !std::mem::replace(&mut this.queue.is_delivering, true))
            .filter(|&is_first| is_first)?;
        for _ in 0..MOST_ROUNDS {
            let signals = self.with(|this| std::mem::take(&mut this.queue.signals))?;
            if signals.is_empty() {
                break;
            }
            for (node, signal, arguments) in signals {
                node.emit(signal, &arguments);
            }
        }
        self.with(|this| this.queue.is_delivering = false)
    }
}

fn arguments(world: &World, event: &Event, names_mob: bool) -> Vec<Variant> {
    let id = |handle: Handle| world.id_of(handle).to_variant();
    let (subject, other) = (id(event.subject), id(event.other));
    let described = |mut fields: VarDictionary, missile: Option<Missile>| {
        let id_if =
            |is_spell| missile.filter(|missile| matches!(missile, Missile::Spell(_)) == is_spell);
        fields.set("attacker_id", &subject);
        fields.set("target_id", &other);
        for (key, is_spell) in [("spell_id", true), ("arrow_id", false)] {
            fields.set(key, id_if(is_spell).map_or("", |missile| world.data().missile_id(missile)));
        }
        if names_mob {
            fields.set("mob_id", &subject);
        }
        vec![fields.to_variant()]
    };
    match event.what {
        Happening::Attacked(attack) => described(attack_fields(&attack), attack.missile),
        Happening::ProjectileLaunched(launch) => {
            described(launch_fields(world, &launch), Some(launch.missile))
        }
        Happening::AttackFailed(refusal) => vec![subject, other, refusal.word().to_variant()],
        Happening::Damaged { amount, cause, .. } => {
            vec![subject, other, amount.to_variant(), cause.word().to_variant()]
        }
        Happening::Died { xp_reward } => vec![subject, other, xp_reward.to_variant()],
        Happening::Respawned => vec![subject],
        Happening::XpGained { skill, amount } => {
            vec![subject, skill.word().to_variant(), amount.to_variant()]
        }
        Happening::CombatStarted | Happening::Poisoned => vec![subject, other],
        Happening::CombatEnded(ending) => vec![subject, other, ending.word().to_variant()],
    }
}

fn attack_fields(
    Attack { attacker_type, target_type, attack_type, roll, .. }: &Attack,
) -> VarDictionary {
    vdict! {
        "attacker_type" => attacker_type.word(),
        "target_type" => target_type.word(),
        "attack_type" => attack_type.word(),
        "attack_roll" => roll.attack_roll,
        "defense_roll" => roll.defense_roll,
        "hit_chance" => hit_chance(roll.attack_roll.into(), roll.defense_roll.into()),
        "max_hit" => roll.max_hit,
        "hit" => roll.hit,
        "damage" => roll.damage,
    }
}

fn launch_fields(world: &World, launch: &Launch) -> VarDictionary {
    vdict! {
        "projectile_type" => world.data().projectile_type(launch.missile),
        "source_position" => to_godot(launch.source_position),
        "target_position" => to_godot(launch.target_position),
        "delay_ms" => launch.delay_ms,
        "travel_duration_ms" => launch.travel_duration_ms,
        "hit_tick" => launch.hit_tick,
    }
}
