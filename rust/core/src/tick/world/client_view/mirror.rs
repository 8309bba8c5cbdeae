//! The client's side: a world made from views.

use std::mem::discriminant;

use glam::Vec3;

use super::message::{Equipment, Message, Number, Part, Private, SeenEvent, What, Who};
use crate::snapshot::tick::v1::Names;
use crate::snapshot::{self, SnapshotError, require};
use crate::tick::fighter::{Behavior, Fighter, Life, Mob, Player, Role, Step};
use crate::tick::poison::Poison;
use crate::tick::roster::{Record, Roster};
use crate::tick::world::World;
use crate::tick::world::absent::AbsentIds;
use crate::tick::world::saving::names::Linker;
use crate::tick::world::saving::{checks, reading};
use crate::tick::{
    Attack, AttackType, Clock, Event, Handle, Happening, Launch, Missile, MobState, Roll, Skill,
    Tick, Tile,
};

type Read<T> = Result<T, SnapshotError>;

/// All that the views so far have told.
#[derive(Clone, Default)]
pub struct Mirror {
    next_sequence: u32,
    tick: Tick,
    names: Names,
    /// By number, each with the generation of its handle. One that is free has no parts.
    fighters: Vec<(u32, Vec<Part>)>,
}

fn corrupt(fault: &str) -> SnapshotError {
    SnapshotError::Corrupt(fault.into())
}

impl World {
    /// Makes this world show what a server's [`take_view`](Self::take_view) gave, with that view's
    /// events in place of its own, or changes nothing. Views must be applied in the order of their
    /// taking, with none left out. Handles are this world's own.
    pub fn apply_view(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let message: Message = snapshot::load(bytes)?;
        let mirror = self.mirror.updated(&message)?;
        let linker = Linker { names: &mirror.names, data: &self.data };
        let roster = mirror.roster(linker)?;
        let mut absent = AbsentIds::default();
        let events =
            message.events.iter().map(|event| mirror.event(event, &roster, linker, &mut absent));
        self.events = events.collect::<Read<_>>()?;
        if message.sequence == 0 {
            self.grid.clear();
        }
        message.cells.into_iter().for_each(|(cell, bits)| self.grid.set_cell(cell.into(), bits));
        (self.tick, self.clock) = (message.tick, Clock::default());
        (self.roster, self.absent, *self.mirror) = (roster, absent, mirror);
        self.projectiles.clear();
        Ok(())
    }
}

impl Mirror {
    fn updated(&self, message: &Message) -> Read<Self> {
        let is_in_order = message.sequence == 0 || message.sequence == self.next_sequence;
        require(is_in_order, "it does not follow the last view; send them reliably and in order")
            .map_err(SnapshotError::Corrupt)?;
        let mut mirror = Self {
            next_sequence: message.sequence.wrapping_add(1),
            tick: message.tick,
            ..self.clone()
        };
        for (kind, place, name) in &message.names {
            let (names, place) = (&mut mirror.names[*kind as usize], usize::from(*place));
            names.resize(names.len().max(place + 1), String::new());
            names[place].clone_from(name);
        }
        let everyone =
            (0..=Number::MAX).take(if message.sequence == 0 { self.fighters.len() } else { 0 });
        for number in everyone.chain(message.left.iter().copied()) {
            let (generation, parts) = mirror.slot(number);
            *generation += 1;
            parts.clear();
        }
        for (number, changes) in &message.changes {
            let parts = &mut mirror.slot(*number).1;
            for change in changes {
                match parts.iter_mut().find(|part| discriminant(*part) == discriminant(change)) {
                    Some(part) => part.clone_from(change),
                    None => parts.push(change.clone()),
                }
            }
        }
        Ok(mirror)
    }

    fn slot(&mut self, number: Number) -> &mut (u32, Vec<Part>) {
        let number = usize::from(number);
        self.fighters.resize(self.fighters.len().max(number + 1), (0, Vec::new()));
        &mut self.fighters[number]
    }

    fn handle(&self, number: Number) -> Handle {
        let slot = self.fighters.get(usize::from(number));
        slot.map_or(Handle::NOBODY, |&(generation, _)| Handle::of((number.into(), generation)))
    }

    fn roster(&self, linker: Linker) -> Read<Roster> {
        let slots = self.fighters.iter().map(|(generation, parts)| {
            Ok((*generation, (!parts.is_empty()).then(|| self.fighter(parts, linker)).transpose()?))
        });
        let slots: Vec<_> = slots.collect::<Read<_>>()?;
        let free = (0..).zip(&slots).filter(|(_, slot)| slot.1.is_none()).map(|it| it.0).collect();
        let roster = Roster::restore(slots, free).map_err(SnapshotError::Corrupt)?;
        checks::check_fight(&roster, &[], self.tick).map_err(SnapshotError::Corrupt)?;
        Ok(roster)
    }

    /// What no part tells of keeps the value that a new fighter has.
    fn fighter(&self, parts: &[Part], linker: Linker) -> Read<Fighter> {
        let [Part::Identity { id, npc }, parts @ ..] = parts else {
            return Err(corrupt("a fighter has no id"));
        };
        let origin = Tile { x: 0, z: 0 };
        let role = match npc {
            Some(npc) => Role::Mob(Mob::new(linker.npc(*npc)?, origin, Vec3::ZERO)),
            None => Role::Player(Box::new(Player::new())),
        };
        let mut fighter = Fighter::new(id, role, origin, Vec3::ZERO, [1; _]);
        for part in parts {
            match *part {
                Part::Identity { .. } => {}
                Part::Position(point) => {
                    let position = Vec3::from(point);
                    (fighter.tile, fighter.position) = (Tile::under(position), position);
                }
                Part::Step(step) => {
                    let (tick, end) = (self.tick, fighter.position);
                    fighter.last_step =
                        step.map(|(from, via)| Step { tick, from: from.position(end), via });
                }
                Part::Facing(direction) => fighter.facing = direction.into(),
                Part::Health { health, most, is_poisoned } => {
                    (fighter.health, fighter.levels[Skill::Constitution as usize]) = (health, most);
                    let poison =
                        Poison { source: Handle::NOBODY, next_strike: Tick::MAX, strikes_left: 1 };
                    fighter.poison = is_poisoned.then_some(poison);
                }
                Part::Equipment(equipment) => equip(&mut fighter, equipment, linker)?,
                Part::Emoting(emoting) => fighter.emoting = emoting,
                Part::Fight { target, state } => {
                    fighter.record = target.map(|target| Record::on(self.handle(target), 0));
                    state.into_iter().for_each(|state| fighter.set_behavior(behavior(state)));
                }
                Part::Private(ref private) => add_private(&mut fighter, private, linker)?,
            }
        }
        Ok(fighter)
    }

    fn event(
        &self,
        seen: &SeenEvent,
        roster: &Roster,
        linker: Linker,
        absent: &mut AbsentIds,
    ) -> Read<Event> {
        let [subject, other] = [&seen.subject, &seen.other].map(|who| match who {
            Who::InView(number) => self.handle(*number),
            Who::Named(id) if id.is_empty() => Handle::NOBODY,
            Who::Named(id) => absent.add_stranger(id.as_str().into()),
        });
        let tick = self.tick.saturating_sub(seen.age);
        let what = match seen.what {
            What::Attacked { kinds: (attacker_type, target_type), missile, odds, damage } => {
                let missile = missile.map(|it| linker.missile(it)).transpose()?;
                let attack_type = match missile {
                    None => AttackType::Melee,
                    Some(Missile::Arrow(_)) => AttackType::Ranged,
                    Some(Missile::Spell(_)) => AttackType::Magic,
                };
                let (attack_roll, defense_roll, max_hit) = odds.unwrap_or_default();
                let (hit, damage) = (damage.is_some(), damage.unwrap_or(0));
                let roll = Roll { attack_roll, defense_roll, max_hit, hit, damage };
                Happening::Attacked(Attack {
                    attacker_type,
                    target_type,
                    attack_type,
                    missile,
                    roll,
                })
            }
            What::Launched { missile, ends, delay_ms, travel_duration_ms, hit_delay } => {
                let seen_at = |handle| roster.get(handle).map_or(Vec3::ZERO, |it| it.position);
                let ends = ends.map_or([subject, other].map(seen_at), |ends| ends.map(Vec3::from));
                let launch = Launch {
                    missile: linker.missile(missile)?,
                    source_position: ends[0],
                    target_position: ends[1],
                    delay_ms,
                    travel_duration_ms,
                    hit_tick: tick.saturating_add(hit_delay),
                };
                checks::check_launch(&launch, tick).map_err(SnapshotError::Corrupt)?;
                Happening::ProjectileLaunched(launch)
            }
            What::Other(Happening::Attacked(_) | Happening::ProjectileLaunched(_)) => {
                return Err(corrupt("an attack does not name its missile"));
            }
            What::Other(other) => other,
        };
        Ok(Event { tick, subject, other, what })
    }
}

fn equip(fighter: &mut Fighter, equipment: Equipment, linker: Linker) -> Read<()> {
    let spell = equipment.spell.map(|it| linker.spell(it)).transpose()?;
    fighter.protections = equipment.protections;
    match &mut fighter.role {
        Role::Player(player) => {
            player.weapon = equipment.weapon.map(|it| linker.weapon(it)).transpose()?;
            player.spell = spell;
        }
        Role::Mob(mob) => {
            mob.arrow = equipment.arrow.map(|it| linker.arrow(it)).transpose()?;
            (mob.attack_type, mob.spell) = (equipment.attack_type, spell);
        }
    }
    Ok(())
}

fn add_private(fighter: &mut Fighter, private: &Private, linker: Linker) -> Read<()> {
    let player =
        Player { is_running: private.is_running, ..reading::player(&private.player, linker)? };
    (fighter.role, fighter.levels) = (Role::Player(Box::new(player)), private.levels);
    (fighter.last_attack, fighter.next_attack) = (private.last_attack, private.next_attack);
    if let (Some(record), Some(saved)) = (&mut fighter.record, &private.record) {
        *record = Record { target: record.target, ..reading::record(saved)? };
    }
    Ok(())
}

fn behavior(state: MobState) -> Behavior {
    let prey = Life { fighter: Handle::NOBODY, deaths: 0 };
    match state {
        MobState::Idle => Behavior::IDLE,
        MobState::Chase | MobState::Attack => {
            Behavior::Hunt { prey, in_range: state == MobState::Attack }
        }
        MobState::Return => Behavior::RETURN,
        MobState::Dead => Behavior::Dead { respawn: Tick::MAX },
    }
}
