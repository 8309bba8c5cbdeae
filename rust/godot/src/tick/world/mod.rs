//! The node that holds a tick fight.

mod bodies;
mod bulk;
mod combat;
mod equipment;
mod fighters;
mod files;
mod heights;
mod saving;
mod signals;
mod stepping;
mod tiles;
mod views;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use tandem_core::Random;
use tandem_core::tick::{Clock, World};

use self::bodies::Bodies;
pub use self::bodies::{is_being_deleted, nearest_world};
use self::bulk::Columns;
use self::files::Sources;
use self::heights::Heights;
use self::signals::SignalQueue;

use super::projectiles::Shot;
use crate::data::tick_data;
use crate::editor::{data_problem, problems};
use crate::engine::{LooseDictionary, Warnings, schedule};

/// Melee, ranged and magic combat on tiles of one metre, in ticks of 0.6 s.
///
/// Add fighters by id with `add_player` and `add_mob`, or put `TandemTickFighter3D` nodes in the
/// scene. A method that can refuse returns the reason, such as `out_of_range`, and an empty string
/// when it is done. What is refused changes nothing.
///
/// Its NPCs, spells, arrows, weapons and rules are the built-in ones, under whatever the game keeps in
/// `res://tandem_data/tick/`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct TandemTickWorld {
    /// The tiles that exist, as x and z. With no size, the ground has no end.
    #[export]
    #[var(set)]
    bounds: Rect2i,
    /// The physics layers of the ground that fighters stand on. With none, they keep the heights
    /// that the game gives them. Heights change no rule.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    ground_mask: u32,
    /// Models for NPCs whose own cannot be loaded, such as a `.vrm`, or is not wanted. Each key is an
    /// NPC's id or a model's path, and each value a scene.
    #[export_group(name = "Visuals")]
    #[export]
    #[var(hint = DICTIONARY_TYPE, hint_string = "String;PackedScene")]
    pub(super) model_scenes: LooseDictionary,
    /// What flies. Each key is the id of an arrow or spell, a spell's element, or `arrow`, and each
    /// value a scene that points along +Z. The rest are plain shapes.
    #[export]
    #[var(hint = DICTIONARY_TYPE, hint_string = "String;PackedScene")]
    pub(super) projectile_scenes: LooseDictionary,
    /// How far above the fighters' feet projectiles leave and arrive.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.0)]
    pub(super) projectile_height: f32,
    /// Fixes its rolls, from the moment that it is set. With 0 they follow Godot's `seed()`.
    #[export_group(name = "Simulation")]
    #[export]
    #[var(set)]
    seed: i64,
    /// If false, the game calls `step` or `advance` itself.
    #[export]
    #[init(val = true)]
    auto_advance: bool,
    /// If false, mobs stay where the game puts them and start no fights. They still strike back.
    #[export]
    #[var(set)]
    #[init(val = true)]
    mob_ai: bool,
    /// If true, mobs keep off each other's tiles, and so surround a target.
    #[export]
    #[var(set)]
    mobs_spread: bool,
    /// If true, events are also kept for `take_events`.
    #[export]
    keep_events: bool,
    #[init(val = World::new(tick_data(), Random::new(0)))]
    pub(super) core: World,
    /// False until random numbers are first needed, since a game may call `seed()` after its scene is made.
    is_seeded: bool,

    /// While the game brings ticks on by hand, this moves what is seen between them.
    coasting: Option<Clock>,
    sources: Sources,
    queue: SignalQueue,
    kept: Columns,
    pub(super) heights: Heights,
    pub(super) bodies: Bodies,
    /// Counts the changes that may alter how a fighter looks.
    pub(super) looks: u64,
    pub(super) shots: Vec<Shot>,
    pub(super) warnings: Warnings,
    base: Base<Node>,
}

#[godot_api]
impl INode for TandemTickWorld {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.base_mut().add_to_group(bodies::WORLDS);
            schedule::set_stepped(&self.to_gd(), true);
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemTickWorld {
    /// A tick is over, and its other signals have been sent.
    #[signal]
    fn ticked(tick: i64);
    /// A player or a mob attacked. The keys are `attacker_id`, `target_id`, `attacker_type`,
    /// `target_type`, `attack_type`, `spell_id`, `arrow_id`, and the roll: `attack_roll`,
    /// `defense_roll`, `hit_chance`, `max_hit`, `hit` and `damage`.
    #[signal]
    fn attacked(attack: VarDictionary);
    /// A mob attacked. The keys are those of `attacked`, and `mob_id`.
    #[signal]
    fn mob_attacked(attack: VarDictionary);
    /// An arrow or spell is on its way. The keys are `attacker_id`, `target_id`, `projectile_type`,
    /// `source_position`, `target_position`, `spell_id`, `arrow_id`, `delay_ms`,
    /// `travel_duration_ms` and `hit_tick`.
    #[signal]
    fn projectile_launched(projectile: VarDictionary);
    /// A request or an auto-attack was refused.
    #[signal]
    fn attack_failed(attacker_id: GString, target_id: GString, reason: GString);
    /// A hit landed, even for 0. `cause` is `melee`, `ranged`, `magic` or `poison`. The moment to
    /// show it comes with `TandemTickFighter3D.hit_shown`.
    #[signal]
    fn damaged(id: GString, attacker_id: GString, amount: i64, cause: GString);
    /// A fighter died. `xp_reward` is a mob's, for the game to pay as it likes.
    #[signal]
    fn died(id: GString, killer_id: GString, xp_reward: f64);
    /// A fighter lives again.
    #[signal]
    fn respawned(id: GString);
    /// A player earned XP.
    #[signal]
    fn xp_gained(id: GString, skill: GString, amount: f64);
    /// A fighter began to fight a target.
    #[signal]
    fn combat_started(id: GString, target_id: GString);
    /// A fighter stopped fighting its target, for a reason such as `timed_out` or `target_died`.
    #[signal]
    fn combat_ended(id: GString, target_id: GString, reason: GString);
    /// A fighter that had no poison has some.
    #[signal]
    fn poisoned(id: GString, attacker_id: GString);

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        let scenes =
            [("model_scenes", &self.model_scenes), ("projectile_scenes", &self.projectile_scenes)];
        let sceneless = scenes.into_iter().flat_map(|(property, scenes)| {
            let faulty =
                scenes.0.iter_shared().filter(|(_, scene)| scene.try_to::<Gd<Resource>>().is_err());
            faulty
                .map(move |(key, _)| format!("\"{key}\" has no scene. Give it one in {property}."))
        });
        problems([data_problem()].into_iter().chain(sceneless.map(Some)))
    }

    #[func]
    fn set_bounds(&mut self, bounds: Rect2i) {
        self.bounds = bounds;
        self.core.grid.set_bounds(tiles::corners(bounds));
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        (self.seed, self.is_seeded) = (seed, false);
    }

    #[func]
    fn set_mob_ai(&mut self, mob_ai: bool) {
        (self.mob_ai, self.core.mob_ai) = (mob_ai, mob_ai);
    }

    #[func]
    fn set_mobs_spread(&mut self, spread: bool) {
        (self.mobs_spread, self.core.mobs_spread) = (spread, spread);
    }
}
