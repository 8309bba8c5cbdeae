//! What one client may know of a fighter or an event. Nothing else reaches it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::message::{Equipment, Number, Origin, Part, Private, SeenEvent, What, Who};
use crate::snapshot::tick::v1::{self, Place};
use crate::tick::data::Ammunition;
use crate::tick::fighter::{Fighter, Player};
use crate::tick::roster::Roster;
use crate::tick::world::saving::names::{TableKind, place};
use crate::tick::world::saving::writing;
use crate::tick::{
    Arrow, Attack, Event, Handle, Happening, Id, Kind, Missile, Skill, Spell, Tick, TickData,
};

pub struct Describer<'a> {
    pub roster: &'a Roster,
    pub data: &'a TickData,
    pub tick: Tick,
    pub hero: Handle,
    pub numbers: &'a BTreeMap<Handle, Number>,
    pub told_names: &'a mut BTreeSet<(TableKind, Place)>,
    pub new_names: &'a mut Vec<(TableKind, Place, String)>,
}

impl Describer<'_> {
    pub fn parts(&mut self, handle: Handle) -> Vec<Part> {
        let (Some(fighter), data) = (self.roster.get(handle), self.data) else {
            return Vec::new();
        };
        let npc = fighter
            .mob()
            .map(|mob| self.name(TableKind::Npcs, mob.npc, || data.npcs()[mob.npc].id.clone()));
        let step = fighter.step_in(self.tick);
        let mut parts = vec![
            Part::Identity { id: fighter.id.to_string(), npc },
            Part::Position(fighter.position.into()),
            Part::Step(step.map(|step| (Origin::of(step.from, fighter.position), step.via))),
            Part::Facing(fighter.facing.into()),
            Part::Health {
                health: fighter.health,
                most: fighter.level(Skill::Constitution),
                is_poisoned: fighter.poison.is_some(),
            },
            Part::Equipment(self.equipment(fighter)),
            Part::Emoting(fighter.emoting),
            Part::Fight {
                target: fighter.record.and_then(|record| self.numbers.get(&record.target).copied()),
                state: fighter.mob().map(|mob| mob.behavior.state()),
            },
        ];
        let hero = fighter.player().filter(|_| handle == self.hero);
        parts.extend(hero.map(|player| Part::Private(Box::new(self.private(fighter, player)))));
        parts
    }

    fn equipment(&mut self, fighter: &Fighter) -> Equipment {
        let (player, mob, data) = (fighter.player(), fighter.mob(), self.data);
        let weapon = player.and_then(|player| player.weapon);
        let spell = player.and_then(|player| player.spell).or(mob.and_then(|mob| mob.spell));
        Equipment {
            weapon: weapon
                .map(|id| self.name(TableKind::Weapons, id, || data.weapons()[id].id.clone())),
            spell: spell.map(|id| self.spell(id)),
            attack_type: mob.and_then(|mob| mob.attack_type),
            arrow: mob.and_then(|mob| mob.arrow).map(|id| self.arrow(id)),
            protections: fighter.protections,
        }
    }

    fn private(&mut self, fighter: &Fighter, player: &Player) -> Private {
        let (data, stock) = (self.data, player.stock.0.iter().map(|&(item, _)| item));
        for item in stock.chain(player.arrow.map(Ammunition::Arrow)) {
            match item {
                Ammunition::Arrow(id) => self.arrow(id),
                Ammunition::Rune(id) => self.name(TableKind::Runes, id, || {
                    data.runes().ids_by_place().swap_remove(id.index())
                }),
            };
        }
        Private {
            player: writing::player(player),
            is_running: player.is_running,
            levels: fighter.levels,
            last_attack: fighter.last_attack,
            next_attack: fighter.next_attack,
            record: fighter.record.map(writing::record),
        }
    }

    pub fn event(&mut self, event: &Event, [subject, other]: [Option<Arc<str>>; 2]) -> SeenEvent {
        let what = match event.what {
            Happening::Attacked(Attack { attacker_type, target_type, missile, roll, .. }) => {
                let sides = [(event.subject, attacker_type), (event.other, target_type)];
                let is_own = sides.iter().any(|&(handle, _)| handle == self.hero)
                    && sides.iter().any(|&(_, kind)| kind == Kind::Mob);
                What::Attacked {
                    kinds: (attacker_type, target_type),
                    missile: missile.map(|missile| self.missile(missile)),
                    odds: is_own.then_some((roll.attack_roll, roll.defense_roll, roll.max_hit)),
                    damage: roll.hit.then_some(roll.damage),
                }
            }
            Happening::ProjectileLaunched(launch) => {
                let ends = [launch.source_position, launch.target_position];
                let seen_at =
                    |handle| Some(self.numbers.get(&handle).and(self.roster.get(handle))?.position);
                let are_known = [event.subject, event.other].map(seen_at) == ends.map(Some);
                What::Launched {
                    missile: self.missile(launch.missile),
                    ends: (!are_known).then(|| ends.map(Into::into)),
                    delay_ms: launch.delay_ms,
                    travel_duration_ms: launch.travel_duration_ms,
                    hit_delay: launch.hit_tick - event.tick,
                }
            }
            other => What::Other(other),
        };
        let who = |handle, id: Option<Arc<str>>| match self.numbers.get(&handle) {
            Some(&number) => Who::InView(number),
            None => Who::Named(id.as_deref().unwrap_or_default().into()),
        };
        let (subject, other) = (who(event.subject, subject), who(event.other, other));
        SeenEvent { age: self.tick - event.tick, subject, other, what }
    }

    fn missile(&mut self, missile: Missile) -> v1::Missile {
        match missile {
            Missile::Arrow(id) => v1::Missile::Arrow(self.arrow(id)),
            Missile::Spell(id) => v1::Missile::Spell(self.spell(id)),
        }
    }

    fn arrow(&mut self, id: Id<Arrow>) -> Place {
        let data = self.data;
        self.name(TableKind::Arrows, id, || data.arrows()[id].id.clone())
    }

    fn spell(&mut self, id: Id<Spell>) -> Place {
        let data = self.data;
        self.name(TableKind::Spells, id, || data.spells()[id].id.clone())
    }

    /// The place of an entry of the data. Its id is told with its first use.
    fn name<T>(&mut self, kind: TableKind, id: Id<T>, name: impl FnOnce() -> String) -> Place {
        if self.told_names.insert((kind, place(id))) {
            self.new_names.push((kind, place(id), name()));
        }
        place(id)
    }
}
