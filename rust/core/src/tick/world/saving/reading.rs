//! From the types of the newest format to the live ones.

use super::names::Linker;
use crate::snapshot::SnapshotError;
use crate::snapshot::tick::{v1, v2};
use crate::tick::data::Ammunition;
use crate::tick::fighter::{Behavior, Counts, Fighter, Life, Mob, Player, Role, Step};
use crate::tick::path::Route;
use crate::tick::poison::Poison;
use crate::tick::rate_limit::Limiter;
use crate::tick::roster::Record;
use crate::tick::world::damage::{Hit, Projectile};
use crate::tick::{Emoting, Handle, Launch, Tile, Word};

type Read<T> = Result<T, SnapshotError>;

pub(in crate::tick::world) fn fighter(
    (saved, additions): v2::Fighter,
    linker: Linker,
) -> Read<Fighter> {
    let v2::Additions { protections, via, is_running, .. } = additions;
    let role = match saved.role {
        v1::Role::Player(saved) => {
            let broken = || SnapshotError::Corrupt("a route is broken".into());
            let route = Route::restore(additions.route).ok_or_else(broken)?;
            Role::Player(Box::new(Player { is_running, route, ..player(&saved, linker)? }))
        }
        v1::Role::Mob(saved) => Role::Mob(mob(&saved, &additions, linker)?),
    };
    let emoting = |(emote, since, until)| Ok(Emoting { emote: word(emote)?, since, until });
    Ok(Fighter {
        id: saved.id.into(),
        role,
        position: saved.position.into(),
        tile: Tile::of(saved.tile),
        last_step: saved.last_step.map(|(tick, from)| Step { tick, from: from.into(), via }),
        facing: saved.facing,
        levels: saved.levels,
        health: saved.health,
        deaths: saved.deaths,
        protections,
        last_attack: saved.last_attack,
        next_attack: saved.next_attack,
        in_flight: saved.in_flight,
        record: saved.record.as_ref().map(record).transpose()?,
        poison: saved.poison.map(|poison| Poison {
            source: Handle::of(poison.source),
            next_strike: poison.next_strike,
            strikes_left: poison.strikes_left,
        }),
        emoting: saved.emoting.map(emoting).transpose()?,
    })
}

pub(in crate::tick::world) fn player(saved: &v1::Player, linker: Linker) -> Read<Player> {
    let stock = saved.stock.iter().map(|&(item, count)| match item {
        v1::Ammunition::Arrow(place) => Ok((Ammunition::Arrow(linker.arrow(place)?), count)),
        v1::Ammunition::Rune(place) => Ok((Ammunition::Rune(linker.rune(place)?), count)),
    });
    let refusals = saved.refusals.iter().map(|&(refusal, count)| Ok((word(refusal)?, count)));
    let [melee, ranged, magic] = saved.styles.map(word);
    let [last_request, in_tick, in_window, locked_until] = saved.limiter;
    Ok(Player {
        weapon: saved.weapon.map(|it| linker.weapon(it)).transpose()?,
        arrow: saved.arrow.map(|it| linker.arrow(it)).transpose()?,
        spell: saved.spell.map(|it| linker.spell(it)).transpose()?,
        stock: Counts(stock.collect::<Read<_>>()?),
        styles: [melee?, ranged?, magic?],
        prayers: saved.prayers,
        bonuses: saved.bonuses,
        xp: saved.xp,
        auto_retaliate: saved.auto_retaliate,
        immune_to_poison: saved.immune_to_poison,
        destination: saved.destination.map(Tile::of),
        limiter: Limiter { last_request, in_tick, in_window, locked_until },
        refusals: Counts(refusals.collect::<Read<_>>()?),
        ..Player::new()
    })
}

fn mob(saved: &v1::Mob, additions: &v2::Additions, linker: Linker) -> Read<Mob> {
    let behavior = match saved.behavior {
        v1::Behavior::Idle { stroll } => Behavior::Idle { stroll: stroll.map(Tile::of) },
        v1::Behavior::Hunt { prey, in_range } => Behavior::Hunt { prey: life(prey), in_range },
        v1::Behavior::Return { stuck } => match additions.retreat {
            Some((threat, range, until)) => {
                Behavior::Retreat { threat: life(threat), range, until }
            }
            None => Behavior::Return { stuck, heals: additions.heals },
        },
        v1::Behavior::Dead { respawn } => Behavior::Dead { respawn },
    };
    Ok(Mob {
        npc: linker.npc(saved.npc)?,
        spawn: saved.spawn.into(),
        home: Tile::of(saved.home),
        behavior,
        attack_type: additions.attack_type.map(word).transpose()?,
        spell: additions.spell.map(|it| linker.spell(it)).transpose()?,
        arrow: additions.arrow.map(|it| linker.arrow(it)).transpose()?,
    })
}

pub(in crate::tick::world) fn record(saved: &v1::Record) -> Read<Record> {
    Ok(Record {
        target: Handle::of(saved.target),
        not_before: saved.not_before,
        end: saved.end,
        pursues: saved.pursues,
        attack_type: saved.attack_type.map(word).transpose()?,
        speed: saved.speed,
    })
}

pub(in crate::tick::world) fn projectile(
    saved: v1::Projectile,
    linker: Linker,
) -> Read<Projectile> {
    let hit = Hit {
        attacker: Handle::of(saved.attacker),
        target: life(saved.target),
        attack_type: word(saved.attack_type)?,
        style: saved.style.map(word).transpose()?,
        damage: saved.damage,
        poisons: saved.poisons,
    };
    let launch = Launch {
        missile: linker.missile(saved.missile)?,
        source_position: saved.source_position.into(),
        target_position: saved.target_position.into(),
        delay_ms: saved.delay_ms,
        travel_duration_ms: saved.travel_duration_ms,
        hit_tick: saved.hit_tick,
    };
    Ok(Projectile { hit, launched: saved.launched, launch })
}

fn life((fighter, deaths): v1::Life) -> Life {
    Life { fighter: Handle::of(fighter), deaths }
}

fn word<T: Word>(index: v1::WordIndex) -> Read<T> {
    let unknown = || SnapshotError::Corrupt(format!("it has {index} where no such choice exists"));
    T::ALL.get(index as usize).copied().ok_or_else(unknown)
}
