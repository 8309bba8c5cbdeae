//! What a game may read of a fighter.

use glam::Vec3;

use super::World;
use crate::tick::fighter::{Fighter, Step};
use crate::tick::loadout::Loadout;
use crate::tick::{
    Arrow, AttackType, Bonus, Emote, Emoting, Handle, Kind, MobState, Npc, Refusal, Skill, Spell,
    Style, Tile, Weapon,
};

/// One fighter, to read. What only players have is `None` or 0 for a mob.
#[derive(Clone, Copy)]
pub struct FighterView<'a> {
    world: &'a World,
    handle: Handle,
    fighter: &'a Fighter,
}

impl World {
    /// The fighter with that id.
    pub fn fighter(&self, id: &str) -> Option<FighterView<'_>> {
        self.fighter_at(self.roster.find(id)?)
    }

    /// The fighter with that handle.
    pub fn fighter_at(&self, handle: Handle) -> Option<FighterView<'_>> {
        Some(FighterView { world: self, handle, fighter: self.roster.get(handle)? })
    }

    /// Every fighter, in the order in which those of one kind act.
    pub fn fighters(&self) -> impl Iterator<Item = FighterView<'_>> {
        self.roster.iter().map(|(handle, fighter)| FighterView { world: self, handle, fighter })
    }
}

impl<'a> FighterView<'a> {
    /// The game's name for it.
    pub fn id(self) -> &'a str {
        &self.fighter.id
    }

    /// What events call it.
    pub fn handle(self) -> Handle {
        self.handle
    }

    /// Player or mob.
    pub fn kind(self) -> Kind {
        self.fighter.kind()
    }

    /// A mob's kind.
    pub fn npc(self) -> Option<&'a Npc> {
        self.fighter.npc(&self.world.data)
    }

    /// What a mob is doing.
    pub fn mob_state(self) -> Option<MobState> {
        Some(match self.fighter.mob()?.behavior.state() {
            state if self.world.mob_ai || state == MobState::Dead => state,
            _ if self.fighter.record.is_some() => MobState::Attack,
            _ => MobState::Idle,
        })
    }

    /// How it attacks.
    pub fn attack_type(self) -> AttackType {
        Loadout::usual(self.fighter, &self.world.data).attack_type
    }

    /// Where it stands.
    pub fn position(self) -> Vec3 {
        self.fighter.position
    }

    /// Where it is seen once `fraction` of this tick has passed: on its way from its last tile.
    pub fn position_at(self, fraction: f64) -> Vec3 {
        let (to, fraction) = (self.position(), fraction as f32);
        let Some(Step { from, via, .. }) = self.step() else {
            return to;
        };
        let (from, to, fraction) = match via.map(|(x, z)| self.tile().offset((x.into(), z.into())))
        {
            Some(via) if fraction < 0.5 => {
                (from, via.centre(from.y.midpoint(to.y)), 2.0 * fraction)
            }
            Some(via) => (via.centre(from.y.midpoint(to.y)), to, 2.0 * fraction - 1.0),
            None => (from, to, fraction),
        };
        from + (to - from) * fraction
    }

    /// Whether it moved in this tick by walking or running.
    pub fn has_stepped(self) -> bool {
        self.step().is_some()
    }

    /// Whether it covered two tiles in this tick.
    pub fn has_run(self) -> bool {
        self.step().is_some_and(|step| step.via.is_some())
    }

    /// Whether a player covers two tiles a tick.
    pub fn is_running(self) -> bool {
        self.fighter.player().is_some_and(|player| player.is_running)
    }

    /// Whether it has a protection against an attack type.
    pub fn is_protected(self, against: AttackType) -> bool {
        self.fighter.protections[against as usize]
    }

    /// The tile under it.
    pub fn tile(self) -> Tile {
        self.fighter.tile
    }

    /// The angle about Y that it faces, where 0 is +Z: at its target, else as it last walked or struck.
    pub fn yaw(self) -> Option<f64> {
        let is_walking = self.emote() == Emote::Walk;
        let target = self
            .fighter
            .record
            .filter(|_| !is_walking)
            .and_then(|record| self.world.roster.get(record.target));
        let towards = target.map(|target| target.position - self.position());
        let (x, z) = towards.map_or(self.fighter.facing, |towards| (towards.x, towards.z));
        (x != 0.0 || z != 0.0).then(|| libm::atan2(x.into(), z.into()))
    }

    /// What it is seen to do in this tick. The dead lie still until they live again.
    pub fn emote(self) -> Emote {
        match self.fighter.emoting {
            Some(Emoting { emote, until, .. }) if self.world.tick < until || !self.is_alive() => {
                emote
            }
            _ if self.has_stepped() => Emote::Walk,
            _ => Emote::Idle,
        }
    }

    /// Its latest priority emote in this life, which may be over.
    pub fn emoting(self) -> Option<Emoting> {
        self.fighter.emoting
    }

    /// What is left.
    pub fn health(self) -> u32 {
        self.fighter.health
    }

    /// Whether any health is left.
    pub fn is_alive(self) -> bool {
        self.fighter.is_alive()
    }

    /// Whether poison will strike it again.
    pub fn is_poisoned(self) -> bool {
        self.fighter.poison.is_some()
    }

    /// Before prayers.
    pub fn level(self, skill: Skill) -> u32 {
        self.fighter.level(skill)
    }

    /// All that it has earned in this world.
    pub fn xp(self, skill: Skill) -> f64 {
        self.fighter.player().map_or(0.0, |player| player.xp[skill as usize])
    }

    /// What it holds.
    pub fn weapon(self) -> Option<&'a Weapon> {
        self.fighter.player()?.weapon(&self.world.data)
    }

    /// The arrow that a player has chosen, or a mob's own.
    pub fn arrow(self) -> Option<&'a Arrow> {
        let data = &self.world.data;
        let own = || self.fighter.mob()?.attack(data).2;
        Some(&data.arrows()[self.fighter.player().map_or_else(own, |player| player.arrow)?])
    }

    /// The spell that a player has selected, or a mob's own.
    pub fn spell(self) -> Option<&'a Spell> {
        let data = &self.world.data;
        let own = || self.fighter.mob()?.attack(data).1;
        Some(&data.spells()[self.fighter.player().map_or_else(own, |player| player.spell)?])
    }

    /// How many it has of an arrow or a rune.
    pub fn ammunition(self, id: &str) -> u32 {
        let held = self.fighter.player().zip(self.world.data.ammunition(id));
        held.map_or(0, |(player, ammunition)| player.stock.of(ammunition))
    }

    /// Its stance for one attack type.
    pub fn style(self, attack_type: AttackType) -> Option<Style> {
        Some(self.fighter.player()?.styles[attack_type as usize])
    }

    /// In percent.
    pub fn prayer(self, skill: Skill) -> u32 {
        self.fighter.player().map_or(0, |player| player.prayers[skill as usize].into())
    }

    /// As the game set it, without the weapon's.
    pub fn bonus(self, bonus: Bonus) -> i32 {
        self.fighter.player().map_or(0, |player| player.bonuses[bonus as usize].into())
    }

    /// Whether it strikes back.
    pub fn retaliates(self) -> bool {
        let as_mob = || self.npc().is_some_and(|npc| npc.combat.retaliates);
        self.fighter.player().map_or_else(as_mob, |player| player.auto_retaliate)
    }

    /// How many of its requests were refused, for each reason that has come up.
    pub fn refusals(self) -> &'a [(Refusal, u32)] {
        self.fighter.player().map_or(&[], |player| &player.refusals.0)
    }

    fn step(self) -> Option<Step> {
        self.fighter.step_in(self.world.tick)
    }
}
