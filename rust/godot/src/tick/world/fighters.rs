//! Adding fighters, and what all of them have: levels, health and a position.

use godot::prelude::*;
use tandem_core::tick::{Change, FighterView, Kind, Refusal, Skill, Word};

use super::TandemTickWorld;
use crate::engine::{NodeRef, to_core, to_godot};
use crate::tick::fighter::TandemTickFighter3D;

pub(super) fn skill(word: &str) -> Result<Skill, Refusal> {
    Skill::from_word(word).ok_or(Refusal::InvalidSkill)
}

impl TandemTickWorld {
    /// An unknown id reads as 0, false or empty.
    pub(super) fn read<R: Default>(&self, id: &str, work: impl FnOnce(FighterView) -> R) -> R {
        self.core.fighter(id).map(work).unwrap_or_default()
    }
}

#[godot_api(secondary)]
impl TandemTickWorld {
    /// Adds a player with no node. An id is 1 to 64 letters, digits, `_` and `-`.
    #[func(gd_self)]
    fn add_player(this: Gd<Self>, id: String, position: Vector3) -> GString {
        NodeRef::to(&this).set_up("add_player", &id, |this| {
            this.heights.note_placement();
            this.core.add_player(&id, to_core(position)).map(drop)
        })
    }

    /// Adds a mob of the kind `npc_id`, with no node. `position` is its spawn.
    #[func(gd_self)]
    fn add_mob(this: Gd<Self>, id: String, npc_id: String, position: Vector3) -> GString {
        NodeRef::to(&this).set_up("add_mob", &id, |this| {
            this.heights.note_placement();
            this.core.add_mob(&id, &npc_id, to_core(position)).map(drop)
        })
    }

    /// Takes a fighter out, and ends its fights. What it has launched still lands. Its node is not freed.
    #[func(gd_self)]
    fn remove_fighter(this: Gd<Self>, id: String) -> GString {
        NodeRef::to(&this).set_up("remove_fighter", &id, |this| this.remove_with_body(&id))
    }

    /// Whether a fighter has that id. For any other id, the getters give 0, false or empty.
    #[func]
    fn has_fighter(&self, id: String) -> bool {
        self.read(&id, |_| true)
    }

    /// The id of every fighter.
    #[func]
    fn get_ids(&self) -> PackedStringArray {
        self.core.fighters().map(|fighter| fighter.id().into()).collect()
    }

    /// A fighter's node, or null.
    #[func]
    fn get_body(&self, id: String) -> Option<Gd<TandemTickFighter3D>> {
        self.read(&id, |_| self.bodies.of(&id)?.get())
    }

    /// Whether that id is a mob's.
    #[func]
    fn is_mob(&self, id: String) -> bool {
        self.read(&id, |fighter| fighter.kind() == Kind::Mob)
    }

    /// A mob's kind. Empty for a player.
    #[func]
    fn get_npc_id(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.npc().map_or("", |npc| &npc.id).into())
    }

    /// `idle`, `chase`, `attack`, `return` or `dead`. Empty for a player.
    #[func]
    fn get_mob_state(&self, id: String) -> GString {
        self.read(&id, |fighter| fighter.mob_state().map_or("", Word::word).into())
    }

    /// Sets `attack`, `strength`, `defense`, `ranged` or `magic`, from 1 to 999. `constitution` is the
    /// greatest health, up to 1,000,000; a fighter that is whole stays whole.
    #[func(gd_self)]
    fn set_level(this: Gd<Self>, id: String, skill: String, level: i64) -> GString {
        NodeRef::to(&this).change(
            "set_level",
            &id,
            self::skill(&skill).map(|skill| Change::Level(skill, level)),
        )
    }

    /// A level, before prayers.
    #[func]
    fn get_level(&self, id: String, skill: String) -> i64 {
        self.read(&id, |fighter| {
            Skill::from_word(&skill).map_or(0, |skill| fighter.level(skill).into())
        })
    }

    /// All the XP that a player has earned in a skill. Levels are the game's to raise.
    #[func]
    fn get_xp(&self, id: String, skill: String) -> f64 {
        self.read(&id, |fighter| Skill::from_word(&skill).map_or(0.0, |skill| fighter.xp(skill)))
    }

    /// From 0, which kills, to the greatest health. It brings the dead back where they lie.
    #[func(gd_self)]
    fn set_health(this: Gd<Self>, id: String, health: i64) -> GString {
        NodeRef::to(&this).change("set_health", &id, Ok(Change::Health(health)))
    }

    /// The health that is left.
    #[func]
    fn get_health(&self, id: String) -> i64 {
        self.read(&id, |fighter| fighter.health().into())
    }

    /// Health when whole, which is the level of `constitution`.
    #[func]
    fn get_max_health(&self, id: String) -> i64 {
        self.read(&id, |fighter| fighter.level(Skill::Constitution).into())
    }

    /// Whether any health is left.
    #[func]
    fn is_alive(&self, id: String) -> bool {
        self.read(&id, |fighter| fighter.is_alive())
    }

    /// Moves a fighter at once.
    #[func(gd_self)]
    fn set_position(this: Gd<Self>, id: String, position: Vector3) -> GString {
        NodeRef::to(&this).change("set_position", &id, Ok(Change::Position(to_core(position))))
    }

    /// Where it was put or, after a step, the middle of its tile, at the height of the ground.
    #[func]
    fn get_position(&self, id: String) -> Vector3 {
        self.read(&id, |fighter| to_godot(fighter.position()))
    }

    /// Moves the place that a mob is leashed to and respawns at.
    #[func(gd_self)]
    fn set_spawn(this: Gd<Self>, id: String, position: Vector3) -> GString {
        NodeRef::to(&this).change("set_spawn", &id, Ok(Change::Spawn(to_core(position))))
    }

    /// Whether poison will strike it again.
    #[func]
    fn is_poisoned(&self, id: String) -> bool {
        self.read(&id, |fighter| fighter.is_poisoned())
    }

    /// Ends its poison.
    #[func(gd_self)]
    fn cure_poison(this: Gd<Self>, id: String) -> GString {
        NodeRef::to(&this).change("cure_poison", &id, Ok(Change::Cure))
    }
}
