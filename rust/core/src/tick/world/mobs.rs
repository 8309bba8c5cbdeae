//! What mobs do of their own accord: wander, chase, go home and respawn.

use super::World;
use crate::tick::fighter::{Life, Mind, Mob};
use crate::tick::kit::Kit;
use crate::tick::path::Goal;
use crate::tick::{Ending, Handle, MovementKind, Skill, Tile};

const AT_REST: Mind = Mind::Idle { stroll: None };

impl World {
    pub(super) fn move_mob(&mut self, handle: Handle) -> Option<()> {
        let fighter = self.roster.get(handle)?;
        let mob = *fighter.mob()?;
        match mob.mind {
            Mind::Dead { respawn } if self.tick >= respawn => {
                let whole = fighter.level(Skill::Constitution);
                self.put_home(handle, mob);
                self.revive(handle, whole)
            }
            Mind::Dead { .. } => None,
            _ if !self.mob_ai => None,
            Mind::Idle { stroll } => match self.look_for_prey(handle, mob) {
                Some(prey) => self.hunt(handle, mob, prey),
                None => self.wander(handle, mob, stroll),
            },
            Mind::Hunt { prey, .. } => self.hunt(handle, mob, prey),
            Mind::Return { stuck } => self.go_home(handle, mob, stuck),
        }
    }

    fn look_for_prey(&self, handle: Handle, mob: Mob) -> Option<Life> {
        let combat = Some(&self.data.npcs()[mob.npc].combat).filter(|combat| combat.aggressive)?;
        let fighter = self.roster.get(handle)?;
        let territory = || combat.leash_range + Kit::usual(fighter, &self.data).reach.range;
        let player = self.nearby.nearest(fighter.tile, combat.aggro_range, |tile| {
            tile.distance(mob.home) <= territory()
        })?;
        Some(self.roster.life_of(player))
    }

    fn hunt(&mut self, handle: Handle, mob: Mob, prey: Life) -> Option<()> {
        let fighter = self.roster.get(handle)?;
        let (from, reach) = (fighter.tile, Kit::usual(fighter, &self.data).reach);
        let leash = self.data.npcs()[mob.npc].combat.leash_range;
        let tile = self.roster.living(prey).map(|prey| prey.tile);
        let Some(tile) = tile.filter(|tile| tile.distance(mob.home) <= leash + reach.range) else {
            self.roster.get_mut(handle)?.set_mind(Mind::Return { stuck: 0 });
            return self.close_fight(handle, Ending::Leashed);
        };
        // One that wandered or was put beyond its leash may still step inwards.
        let on_leash = |to: Tile| to.distance(mob.home) <= leash.max(from.distance(mob.home));
        let step = Goal { tile, reach: Some(reach) }.straight_step(&self.grid, from, on_leash);
        let in_range = reach.covers(step.unwrap_or(from), tile);
        let fighter = self.roster.get_mut(handle)?;
        fighter.set_mind(Mind::Hunt { prey, in_range });
        if let Some(step) = step {
            fighter.step_to(step, self.tick);
        }
        (in_range && fighter.record.is_none())
            .then(|| self.open_fight(handle, prey.fighter).map(drop))?
    }

    fn wander(&mut self, handle: Handle, mob: Mob, stroll: Option<Tile>) -> Option<()> {
        let movement = &self.data.npcs()[mob.npc].movement;
        let radius = movement.wander_radius;
        if radius == 0 || movement.kind == MovementKind::Stationary {
            return None;
        }
        let goal = stroll.or_else(|| {
            self.random.chance(self.data.rules().wander_chance).then(|| {
                let mut offset = || self.random.up_to(2 * radius) as i32 - radius as i32;
                mob.home.offset((offset(), offset()))
            })
        })?;
        let fighter = self.roster.get_mut(handle)?;
        let step = Goal::on(goal).straight_step(&self.grid, fighter.tile, |_| true);
        fighter.set_mind(Mind::Idle { stroll: step.and(Some(goal)) });
        fighter.step_to(step?, self.tick);
        Some(())
    }

    fn go_home(&mut self, handle: Handle, mob: Mob, stuck: u32) -> Option<()> {
        let fighter = self.roster.get_mut(handle)?;
        let step = Goal::on(mob.home).straight_step(&self.grid, fighter.tile, |_| true);
        if let Some(step) = step {
            fighter.step_to(step, self.tick);
        }
        let stuck = if step.is_some() { 0 } else { stuck + 1 };
        let is_home = fighter.tile == mob.home;
        let gives_up = !is_home && stuck >= self.data.rules().stuck_ticks;
        fighter.set_mind(if is_home || gives_up { AT_REST } else { Mind::Return { stuck } });
        gives_up.then(|| self.put_home(handle, mob))?
    }

    /// Beside its spawn, if the game has blocked that.
    fn put_home(&mut self, handle: Handle, mob: Mob) -> Option<()> {
        let tile = self.grid.walkable_near(mob.home);
        let position = if tile == mob.home { mob.spawn } else { tile.centre(mob.spawn.y) };
        self.roster.get_mut(handle)?.put_at(tile, position);
        Some(())
    }
}
