//! An enemy that guards a post.

use std::cell::OnceCell;

use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use tandem_core::TargetId;
use tandem_core::action::{EnemyState, Fighter};

use super::agent::agent_node;
use super::hurtbox::TandemHurtbox3D;
use super::shape;
use super::threat::threat_methods;
use crate::built_in;
use crate::engine::{Configured, NodeRef, find_part, number, properties, to_core, to_godot};
use crate::hit::TandemHit;
use crate::space::{SceneSettings, Seat};
use crate::weapon::{TandemTactics, TandemWeapon};

/// Of its hurtbox's radius. A swing has to reach the hurtbox from outside the capsule.
const CAPSULE_SHARE: f64 = 0.8;
/// In metres. A capsule is made only for a hurtbox within these sizes.
const CAPSULE_SIZES: std::ops::Range<f64> = 0.05..100.0;

properties! {
    /// An enemy that waits at its post, notices, chases, takes turns to attack, and goes home.
    ///
    /// Give it a `TandemHurtbox3D` and a `TandemHealth` so that it can be hit, and a model and a
    /// `TandemRig` to see it. With no collision shape, it gets a capsule that fits its hurtbox.
    pub struct TandemEnemy3D: CharacterBody3D, set_up = shape::set_defaults {
        /// It fights the living members of this group.
        #[export]
        #[init(val = "party".into())]
        target_group: StringName,
        /// Unset, the moves of its `tactics` if those have any, else a saber.
        #[export]
        weapon: Option<Gd<TandemWeapon>>,
        /// What each move's `damage_mult` multiplies.
        #[export(range = (1.0, 500.0, 1.0, or_greater))]
        #[init(val = 15)]
        attack: i64,
        /// Set against the receiver's evasion.
        #[export(range = (0.0, 500.0, 1.0, or_greater))]
        #[init(val = built_in().melee.default_stats.accuracy)]
        accuracy: i64,
        /// Its distances, speeds and role. Unset, the preset `fighter`.
        #[export]
        tactics: Option<Gd<TandemTactics>>,
        /// If true, its model glows red while it winds up.
        #[export]
        #[init(val = true)]
        wind_up_glow: bool,
        /// If true, it goes and attacks only as `move_to` and `perform` say, as for a behaviour tree.
        #[export]
        driven: bool,
        /// If set, it is called with the target that it is about to choose. Return another that it
        /// may fight, or null to leave the choice as it is.
        #[init(val = Callable::invalid())]
        target_chooser: Callable,
        /// If set, it is called with the id of the move that it is about to open with. Return another
        /// id, an empty String for no move, or null to leave the choice as it is.
        #[init(val = Callable::invalid())]
        move_chooser: Callable,
        /// Where the level has a navigation map, it finds its way on these layers. With none, it always
        /// goes straight.
        #[export_group(name = "Level")]
        #[export(flags_3d_navigation)]
        #[init(val = 1)]
        navigation_layers: u32,
        /// The highest step that it climbs. Keep it above the navigation mesh's `agent_max_climb`.
        #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = built_in().companion.body.step_height)]
        step_height: f64,
        /// It neither sees nor hits through anything on these physics layers, characters apart.
        #[export(flags_3d_physics)]
        #[init(val = 1)]
        line_of_sight_mask: u32,
        /// How fast its own time runs: its swings and its rig's clips, its cooldown and its chase. 0 stops it.
        #[export_group(name = "Time")]
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        #[init(val = 1.0)]
        time_scale: f64,
        /// How long it freezes when a swing lands, which gives the hit weight.
        #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "s"))]
        hit_stop: f64,
        /// The node to turn. Unset, the whole body turns, so that the rig's model faces the right way.
        #[export_group(name = "Facing")]
        #[export]
        facing_node: NodeRef<Node3D>,
        /// If true, its forward is -Z. Else it is +Z, as in glTF.
        #[export]
        faces_negative_z: bool,
        /// Fixes its rolls. With 0 they follow Godot's `seed()`.
        #[export_group(name = "Simulation")]
        #[export]
        seed: i64,
        /// If false, the game calls `advance` itself.
        #[export]
        #[init(val = true)]
        auto_advance: bool,
        =>
        /// Where it waits, in world space. It starts where the enemy does, and goes along if you move an
        /// enemy that is idle. Set it to make the enemy walk to another post.
        #[var(get, set, usage_flags = [NONE])]
        post: PhantomVar<Vector3>,
        seat: OnceCell<Seat>,
    }

    /// At its post, or wandering near it.
    #[constant]
    const IDLE: i64 = EnemyState::Idle as i64;
    /// Closing on its target, or waiting for its turn.
    #[constant]
    const CHASE: i64 = EnemyState::Chase as i64;
    /// In the middle of a move, or of a string of them.
    #[constant]
    const ATTACK: i64 = EnemyState::Attack as i64;
    /// On its way back to its post, where it heals. It heeds nobody meanwhile.
    #[constant]
    const RETURN: i64 = EnemyState::Return as i64;
    /// Its health is spent. It stays, in nobody's way, until you free it or set its health.
    #[constant]
    const DEAD: i64 = EnemyState::Dead as i64;

    /// It entered `state`, from `previous`.
    #[signal]
    fn state_changed(state: i64, previous: i64);
    /// It chose another target; null for none.
    #[signal]
    fn target_changed(target: Option<Gd<Node3D>>);
    /// Its health is spent.
    #[signal]
    fn died();
    /// A move began, with its wind-up: the moment to warn the player.
    #[signal]
    fn move_started(id: GString);
    /// A swing's clip began.
    #[signal]
    fn swing_started();
    /// The damaging frame, before anyone is hit. Changes to `hit` apply to all of this swing's targets.
    #[signal]
    fn striking(hit: Gd<TandemHit>);
    /// A hit was delivered. `damage` is before the target's defense, and it may yet evade.
    #[signal]
    fn hit_landed(target: Gd<Node3D>, damage: i64);
    /// What came of a hit that reached `target`: see the hit's `outcome` and `amount`. `target` is
    /// null if the hit freed it.
    #[signal]
    fn hit_resolved(target: Option<Gd<Node3D>>, hit: Gd<TandemHit>);
    /// A projectile left. `look` shows it, and enters the scene later in this frame.
    #[signal]
    fn projectile_fired(look: Gd<Node3D>);
    /// A projectile hit its last body, met a wall or ran out of range.
    #[signal]
    fn projectile_ended(position: Vector3);
    /// The swing hit nobody: at its damaging frame, or as its hit window closes.
    #[signal]
    fn whiffed();
    /// A swing, or a string of them, ran out or was cancelled.
    #[signal]
    fn swing_ended();

    #[func]
    fn get_post(&self) -> Vector3 {
        let (post, base) = (self.seat().fighter(|it| it.enemy()?.post()).flatten(), self.base());
        post.map_or(if base.is_inside_tree() { base.get_global_position() } else { base.get_position() }, to_godot)
    }

    #[func]
    fn set_post(&self, post: Vector3) {
        self.seat().fighter(|fighter| fighter.enemy_mut().map(|it| it.set_post(to_core(post))));
    }

    /// `IDLE`, `CHASE`, `ATTACK`, `RETURN` or `DEAD`.
    #[func]
    fn get_state(&self) -> i64 {
        self.seat().fighter(|it| Some(it.enemy()?.state())).flatten().unwrap_or_default() as i64
    }
}

agent_node!(TandemEnemy3D);
threat_methods!(TandemEnemy3D);

#[godot_api]
impl ICharacterBody3D for TandemEnemy3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.follow_its_world(what);
        match what {
            Node3DNotification::READY => self.fit_shape(self.capsule_size()),
            Node3DNotification::PREDELETE => {
                self.seat.get().and_then(Seat::nodes).inspect(|nodes| nodes.end_glow());
            }
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

impl Configured for TandemEnemy3D {
    fn property_changed(&mut self, name: &str) {
        self.agent_property_changed(name);
    }
}

impl TandemEnemy3D {
    fn new_fighter(&self, id: TargetId) -> Fighter {
        Fighter::new_enemy(id, built_in())
    }

    fn apply_own_settings(&self, fighter: &mut Fighter, scene: &mut SceneSettings) -> Option<()> {
        self.apply_agent_settings(fighter, scene);
        scene.strong_effects = self.wind_up_glow;
        let enemy = fighter.enemy_mut()?;
        (enemy.step_height, enemy.navigation_layers) = (self.step_height, self.navigation_layers);
        Some(())
    }

    /// None of an enemy's properties is saved with its state.
    fn show_loaded_settings(&mut self) {}

    fn capsule_size(&self) -> Option<(f64, f64)> {
        let hurtbox = find_part::<TandemHurtbox3D>(&self.base())?.upcast::<Node>();
        let read = |name| number(&hurtbox.get(name)).filter(|size| CAPSULE_SIZES.contains(size));
        Some((read("radius")? * CAPSULE_SHARE, read("height")?))
    }
}
