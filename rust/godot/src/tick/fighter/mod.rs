//! A tick fighter's body in the scene.

mod joining;
mod model;
mod settings;
mod showing;
mod tint;

use godot::classes::notify::Node3DNotification;
use godot::classes::{ResourceLoader, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use tandem_core::tick::Skill;

use self::joining::Membership;
use self::model::Visuals;
use self::showing::Shown;
use super::world::TandemTickWorld;
use crate::data::tick_data;
use crate::editor::{Choices, offer};
use crate::engine::{Grace, LooseDictionary, NodeRef, in_game};
use crate::held_weapon::resolve;

/// A player or a mob of a `TandemTickWorld`, which walks, turns and acts as the world says.
///
/// It joins when it is ready and leaves with the tree. Give it orders through the world, by
/// `get_id()`. Moving the node moves the fighter. It shows a child model if it has one, else its
/// NPC's, and adds a `TandemRig` and a `TandemHeldWeapon3D` unless it has its own.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct TandemTickFighter3D {
    /// The kind of mob, from the world's data. Empty for a player. Changing it makes a new fighter.
    #[export]
    #[var(set)]
    npc_id: GString,
    /// Its id in the world. Empty, one is made from the node's name. Changing it makes a new fighter.
    /// If a fighter of the same kind has that id and no node, this becomes its node. While another
    /// node has the id, this one waits.
    #[export]
    #[var(set)]
    fighter_id: GString,
    /// Unset, the nearest world in the tree.
    #[export]
    #[var(set)]
    world: NodeRef<TandemTickWorld>,
    /// Unset, the child named Model, else the first child with a skeleton, else the NPC's model.
    #[export_group(name = "Visuals")]
    #[export]
    #[var(set)]
    model: NodeRef<Node3D>,
    /// How fast it turns.
    #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "°/s"))]
    #[init(val = 720.0)]
    turn_speed: f64,
    /// Set it if the model faces -Z rather than +Z.
    #[export]
    faces_negative_z: bool,
    /// Seconds from the start of its swing until the blade lands, which is when its target sends
    /// `hit_shown`. With 0, as the rules say.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    contact_time: f64,
    /// The attack type that a mob joins with: `melee`, `ranged` or `magic`. Empty, its kind's.
    #[export_group(name = "Mob at the start", prefix = "mob_")]
    #[export]
    mob_attack_type: GString,
    /// The id of the arrow that a mob joins with. Empty, its kind's.
    #[export]
    mob_arrow: GString,
    /// The id of the spell that a mob joins with. Empty, its kind's.
    #[export]
    mob_spell: GString,
    /// A player's greatest health when it joins. With 0, as the rules say.
    #[export_group(name = "Player at the start", prefix = "start_")]
    #[export(range = (0.0, 99.0, 1.0, or_greater))]
    start_health: i64,
    /// A player's level when it joins.
    #[export(range = (1.0, 99.0, 1.0, or_greater))]
    #[init(val = 1)]
    start_attack: i64,
    /// A player's level when it joins.
    #[export(range = (1.0, 99.0, 1.0, or_greater))]
    #[init(val = 1)]
    start_strength: i64,
    /// A player's level when it joins.
    #[export(range = (1.0, 99.0, 1.0, or_greater))]
    #[init(val = 1)]
    start_defense: i64,
    /// A player's level when it joins.
    #[export(range = (1.0, 99.0, 1.0, or_greater))]
    #[init(val = 1)]
    start_ranged: i64,
    /// A player's level when it joins.
    #[export(range = (1.0, 99.0, 1.0, or_greater))]
    #[init(val = 1)]
    start_magic: i64,
    /// The id of the weapon that a player joins with, such as `sword` or `shortbow`.
    #[export]
    start_weapon: GString,
    /// The id of the arrow that a player joins with, such as `bronze_arrow`.
    #[export]
    start_arrow: GString,
    /// The id of the spell that a player has selected when it joins, such as `wind_strike`.
    #[export]
    start_spell: GString,
    /// How many arrows and runes a player joins with, by id.
    #[export]
    #[var(hint = DICTIONARY_TYPE, hint_string = "String;int")]
    start_ammunition: LooseDictionary,
    membership: Option<Membership>,
    grace: Grace,
    /// Another node has its id, and it has said so.
    is_duplicate: bool,
    visuals: Visuals,
    shown: Shown,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TandemTickFighter3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            _ if !in_game() => {}
            Node3DNotification::READY => self.arrive(),
            Node3DNotification::EXIT_TREE => self.depart(),
            Node3DNotification::PREDELETE => self.leave(),
            Node3DNotification::LOCAL_TRANSFORM_CHANGED => _ = self.follow_node(),
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer(property, |name| match name {
            "npc_id" => Some(Choices::or_any(tick_data().npcs().ids())),
            "start_weapon" => Some(Choices::or_any(tick_data().weapons().ids())),
            "mob_attack_type" => Some(Choices::or_any(["melee", "ranged", "magic"])),
            "start_arrow" | "mob_arrow" => Some(Choices::or_any(tick_data().arrows().ids())),
            "start_spell" | "mob_spell" => Some(Choices::or_any(tick_data().spells().ids())),
            _ => None,
        });
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemTickFighter3D {
    /// A hit landed on it, even for 0. `cause` is `melee`, `ranged`, `magic` or `poison`.
    #[signal]
    fn damaged(attacker_id: GString, amount: i64, cause: GString);
    /// The moment to show a hit that `damaged` told of. For melee that is when the blade lands, and
    /// for anything else the same frame.
    #[signal]
    fn hit_shown(attacker_id: GString, amount: i64, cause: GString);
    /// It died. A mob's model is hidden once the death emote is over.
    #[signal]
    fn died(killer_id: GString, xp_reward: f64);
    /// It lives again.
    #[signal]
    fn respawned();
    /// Its model is in place, with the NPC's scale and tint.
    #[signal]
    fn model_ready(model: Gd<Node3D>);

    /// Its id in the world. Empty while it is in none.
    #[func]
    fn get_id(&self) -> GString {
        self.read(|fighter| fighter.id().into()).unwrap_or_default()
    }

    /// The world that it is in, or null.
    #[func]
    fn get_tick_world(&self) -> Option<Gd<TandemTickWorld>> {
        self.read(|_| ()).and(self.membership.as_ref())?.world.get()
    }

    /// Its health for a health bar: without the hits for which `hit_shown` is still to come.
    #[func]
    fn get_shown_health(&self) -> i64 {
        let shown = self.with_world(|world, id| {
            let hits = world.bodies.get_mut(id)?.hits.iter();
            let unseen: i64 = hits.map(|hit| i64::from(hit.amount)).sum();
            let fighter = world.core.fighter(id)?;
            Some(
                (i64::from(fighter.health()) + unseen)
                    .min(fighter.level(Skill::Constitution).into()),
            )
        });
        shown.flatten().unwrap_or(0)
    }

    /// The model that it shows, or null while that is loading.
    #[func]
    fn get_shown_model(&self) -> Option<Gd<Node3D>> {
        self.visuals.model.get()
    }

    /// Its NPC's icon, or null if there is none that Godot can load.
    #[func(gd_self)]
    fn get_icon(this: Gd<Self>) -> Option<Gd<Texture2D>> {
        let path = this
            .bind()
            .read(|fighter| Some(resolve(&(&fighter.npc()?.appearance.icon_path).into())))??;
        let mut loader = ResourceLoader::singleton();
        (!path.is_empty() && loader.exists(&path)).then(|| loader.load(&path))??.try_cast().ok()
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        self.problems().iter().map(|problem| GString::from(&format!("It {problem}"))).collect()
    }

    #[func]
    fn set_npc_id(&mut self, npc_id: GString) {
        if std::mem::replace(&mut self.npc_id, npc_id) != self.npc_id {
            self.start_over();
        }
    }

    #[func]
    fn set_fighter_id(&mut self, fighter_id: GString) {
        if std::mem::replace(&mut self.fighter_id, fighter_id) != self.fighter_id {
            self.start_over();
        }
    }

    #[func]
    fn set_world(&mut self, world: Variant) {
        self.world.assign("world", &world);
        if self.membership.as_ref().is_none_or(|membership| membership.world != self.world) {
            self.start_over();
        }
    }

    #[func]
    fn set_contact_time(&mut self, time: f64) {
        self.contact_time = time;
        self.with_world(|world, id| world.bodies.get_mut(id).map(|body| body.contact_time = time));
    }

    #[func]
    fn set_model(&mut self, model: Variant) {
        self.model.assign("model", &model);
        self.visuals.forget_look();
    }
}
