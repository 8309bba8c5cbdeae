//! The bounds that play keeps to and that its arithmetic relies on, for a state from outside.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::snapshot::require;
use crate::snapshot::tick::v2;
use crate::tick::fighter::{Behavior, Fighter, Mob, Player, Role};
use crate::tick::roster::Roster;
use crate::tick::world::changes::{BONUSES, COUNTS, PRAYERS, most_level};
use crate::tick::world::damage::Projectile;
use crate::tick::{Handle, Launch, Skill, Tick, Tile, Word, check_id};

/// Forty years of play, which leaves as long again before the count runs out.
const LAST_TICK: Tick = Tick::MAX / 2;
/// No rule may set a longer flight, or a longer wait on the way home.
const LONGEST_WAIT: u32 = 1000;
/// A mob may stray past the farthest place that a game can put it.
const FARTHEST: u32 = 2_000_000;

fn is_on_the_map(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(FARTHEST as f32)).all()
}

fn is_near(tile: Tile) -> bool {
    tile.distance(Tile { x: 0, z: 0 }) <= FARTHEST
}

fn is_within(value: impl Into<i64>, (low, high): (i64, i64)) -> bool {
    (low..=high).contains(&value.into())
}

pub fn check_tick(tick: Tick) -> Result<(), String> {
    require(tick <= LAST_TICK, "its time is out of range")
}

/// What can be checked before the state is linked to the data.
pub fn check_saved(world: &v2::World) -> Result<(), String> {
    check_tick(world.tick)?;
    require((0.0..1.0).contains(&world.tick_fraction), "its time is out of range")?;
    require(world.absent.values().all(|(id, _)| check_id(id).is_ok()), "an id is invalid")
}

pub fn check_launch(launch: &Launch, tick: Tick) -> Result<(), String> {
    let is_flying = (tick + 1..=tick + LONGEST_WAIT).contains(&launch.hit_tick)
        && is_on_the_map(launch.source_position)
        && is_on_the_map(launch.target_position);
    require(is_flying, "a projectile is out of range")
}

pub(in crate::tick::world) fn check_fight(
    roster: &Roster,
    projectiles: &[Projectile],
    tick: Tick,
) -> Result<(), String> {
    let mut in_flight = BTreeMap::<Handle, u32>::new();
    for projectile in projectiles {
        require(projectile.launched <= tick, "a projectile is yet to be launched")?;
        check_launch(&projectile.launch, tick)?;
        *in_flight.entry(projectile.hit.attacker).or_default() += 1;
    }
    roster.iter().try_for_each(|(handle, fighter)| {
        let is_counted = fighter.in_flight == in_flight.get(&handle).copied().unwrap_or(0);
        require(is_counted, "projectiles that are miscounted")
            .and_then(|()| check_fighter(fighter))
            .map_err(|fault| format!("the fighter \"{}\" has {fault}", fighter.id))
    })
}

fn check_fighter(fighter: &Fighter) -> Result<(), String> {
    let is_placed = is_on_the_map(fighter.position)
        && fighter.tile == Tile::under(fighter.position)
        && fighter.last_step.is_none_or(|step| is_on_the_map(step.from));
    require(is_placed, "a position that is out of range")?;
    let is_allowed = |&skill: &Skill| i64::from(fighter.level(skill)) <= most_level(skill);
    require(Skill::ALL.iter().all(is_allowed), "a level that is out of range")?;
    require(
        fighter.health.max(1) <= fighter.level(Skill::Constitution),
        "health that is out of range",
    )?;
    match &fighter.role {
        Role::Player(player) => check_player(player),
        Role::Mob(mob) => check_mob(mob, fighter.is_alive()),
    }
}

fn check_player(player: &Player) -> Result<(), String> {
    let is_in_range = player.prayers.iter().all(|&percent| is_within(percent, PRAYERS))
        && player.bonuses.iter().all(|&points| is_within(points, BONUSES))
        && player.stock.0.iter().all(|&(_, count)| is_within(count, COUNTS))
        && player.xp.iter().all(|&xp| xp >= 0.0)
        && player.destination.is_none_or(is_near);
    require(is_in_range, "a value that is out of range")
}

fn check_mob(mob: &Mob, is_alive: bool) -> Result<(), String> {
    require(Tile::at(mob.spawn) == Ok(mob.home), "a spawn that is out of range")?;
    let is_sane = match mob.behavior {
        Behavior::Idle { stroll } => is_alive && stroll.is_none_or(is_near),
        Behavior::Hunt { .. } | Behavior::Retreat { .. } => is_alive,
        Behavior::Return { stuck, .. } => is_alive && stuck <= LONGEST_WAIT,
        Behavior::Dead { .. } => !is_alive,
    };
    require(is_sane, "a state that no mob can be in")
}
