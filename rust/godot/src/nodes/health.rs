//! Hit points, for games that have none of their own.

use std::cell::OnceCell;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use tandem_core::action::{Handle, Hit, Job, Vitals, World};
use tandem_core::melee::{Defenses, Health};

use super::hurtbox::TandemHurtbox3D;
use crate::editor::problems;
use crate::engine::{
    Configured, LooseDictionary, NodeRef, body_of, find_part, fixed_random, in_game, properties,
};
use crate::hit::TandemHit;
use crate::rig::TandemRig;
use crate::space::Seat;
use crate::weapon::TandemStatus;

properties! {
    /// Hit points, with evasion, defense, criticals, guard, poise, resistances and statuses.
    ///
    /// Put it on a character that has a `TandemHurtbox3D`, which finds it and passes hits on.
    pub struct TandemHealth: Node {
        /// Points when whole. A character that is whole stays whole when this changes.
        #[export(range = (1.0, 1000.0, 1.0, or_greater))]
        #[init(val = 100)]
        max_health: i64,
        /// Lowers the damage of each hit, to no less than 1.
        #[export(range = (0.0, 500.0, 1.0, or_greater))]
        defense: i64,
        /// Lowers the chance to be hit, which stays between 30% and 95%.
        #[export(range = (0.0, 500.0, 1.0, or_greater))]
        evasion: i64,
        /// If false, every hit lands.
        #[export]
        #[init(val = true)]
        can_evade: bool,
        /// If false, no hit on it is critical.
        #[export]
        #[init(val = true)]
        takes_criticals: bool,
        /// While true, it dodges every hit. It stays a target, and can be healed.
        #[export]
        invulnerable: bool,
        /// How much damage it takes before it staggers. It refills after 3 s with no hit. With 0, every
        /// hit staggers it.
        #[export(range = (0.0, 500.0, 1.0, or_greater))]
        max_poise: f64,
        /// Multiplies the damage of an element: `{"fire": 0.5, "ice": 2.0}`. With 0 it is immune.
        #[export]
        resistances: LooseDictionary,
        /// While true, hits from the 120° in front lose 80%. In its first 0.15 s it parries them.
        #[export_group(name = "Guard")]
        #[export]
        guarding: bool,
        /// The node whose forward is the guard's. Unset, the character's `TandemCombo3D` tells, else its
        /// rig's model, else its body.
        #[export]
        facing_node: NodeRef<Node3D>,
        /// If true, forward is that node's -Z, as after `look_at`. Else it is +Z, as in glTF.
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
        /// Points left. Set it to heal, to revive or, with 0, to kill; the signals follow later in the frame.
        #[var(get, set)]
        health: PhantomVar<i64>,
        seat: OnceCell<Seat>,
    }

    /// A hit landed. `amount` is what was left after defense.
    #[signal]
    fn damaged(amount: i64, critical: bool, hit: Gd<TandemHit>);
    /// A hit missed.
    #[signal]
    fn evaded(hit: Gd<TandemHit>);
    /// A hit came while it was `invulnerable`, or in the invulnerable frames of a move.
    #[signal]
    fn dodged(hit: Gd<TandemHit>);
    /// A guard that had just been raised stopped a hit. A melee attacker's health staggers.
    #[signal]
    fn parried(hit: Gd<TandemHit>);
    /// Its guard, or a resistance of 0, met a hit. `damaged` follows for what got through.
    #[signal]
    fn blocked(hit: Gd<TandemHit>);
    /// A heal or a status gave it points back.
    #[signal]
    fn healed(amount: i64);
    /// A status began, or started over.
    #[signal]
    fn status_applied(id: GString);
    /// A status ran out, was removed, or ended with a death.
    #[signal]
    fn status_ended(id: GString);
    /// It reels from a hit that did not kill, or from being parried.
    #[signal]
    fn staggered();
    /// The stagger wore off.
    #[signal]
    fn recovered();
    /// The last point is gone.
    #[signal]
    fn died();
    /// The points or their maximum changed, for whatever reason.
    #[signal]
    fn health_changed(health: i64, max_health: i64);

    #[func]
    fn get_health(&self) -> i64 {
        self.read(Health::points)
    }

    #[func]
    fn set_health(&self, health: i64) {
        self.edit(|it| it.set_points(health));
    }
}

#[godot_api]
impl INode for TandemHealth {
    fn on_notification(&mut self, what: NodeNotification) {
        if matches!(what, NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE) {
            let (node, _) = (self.to_gd().upcast(), self.seat());
            if let Some(seat) = self.seat.get_mut() {
                seat.set_in_tree(&node, what == NodeNotification::ENTER_TREE);
            }
            if self.guarding {
                self.show_guard();
            }
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api(secondary)]
impl TandemHealth {
    /// Rolls a hit and applies it, without going through a hurtbox. The dead ignore it.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: i64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
        #[opt(default = crate::built_in().melee.default_stats.accuracy)] accuracy: i64,
    ) {
        let hit = TandemHit::plain(damage, knockback, accuracy).to_core();
        Self::run(&this, |world, handle| world.hurt(handle, hit));
    }

    /// Restores points, up to the maximum, and gives how many. It does not raise the dead.
    #[func(gd_self)]
    fn heal(this: Gd<Self>, amount: i64) -> i64 {
        let mut hit = Hit::default();
        hit.healing = Some(amount);
        Self::run(&this, |world, handle| world.hurt(handle, hit))
            .map_or(0, |mut it| it.hit_mut().amount)
    }

    /// Starts a status, or starts it over. False if it is faulty, or if the health is dead or has 64 others.
    #[func(gd_self)]
    fn apply_status(this: Gd<Self>, status: Option<Gd<TandemStatus>>) -> bool {
        let (node, mut hit) = (NodeRef::to(&this), Hit::default());
        (hit.healing, hit.status) = (Some(0), status.as_ref().and_then(TandemStatus::checked));
        hit.status.as_ref().map(|status| status.id().to_owned()).is_some_and(|id| {
            Self::run(&this, |world, handle| world.hurt(handle, hit));
            node.with(|it| it.has_status(id)) == Some(true)
        })
    }

    /// Ends the status with that `id`. `status_ended` follows in its next step.
    #[func]
    fn remove_status(&self, id: String) {
        self.seat().vitals(|vitals| vitals.remove_status(&id));
    }

    /// Whether the status with that `id` is in effect.
    #[func]
    fn has_status(&self, id: String) -> bool {
        self.get_statuses().contains_key(&*id)
    }

    /// The seconds that each status has left, by its id.
    #[func]
    fn get_statuses(&self) -> VarDictionary {
        let mut statuses = VarDictionary::new();
        self.seat()
            .vitals(|it| it.statuses().for_each(|(status, left)| statuses.set(status.id(), left)));
        statuses
    }

    /// What its statuses multiply its speed by; 0 while it is stunned. Scale its walking by this.
    #[func]
    fn get_speed_mult(&self) -> f64 {
        let effects = self.seat().vitals(|vitals| vitals.effects()).unwrap_or_default();
        if effects.stuns { 0.0 } else { effects.speed_mult }
    }

    /// Whether a status stuns it.
    #[func]
    fn is_stunned(&self) -> bool {
        self.seat().vitals(|vitals| vitals.effects().stuns) == Some(true)
    }

    /// What is left of `max_poise`.
    #[func]
    fn get_poise(&self) -> f64 {
        self.seat().vitals(|vitals| vitals.poise()).unwrap_or_default()
    }

    /// Whether any points are left.
    #[func]
    fn is_alive(&self) -> bool {
        self.read(Health::is_alive)
    }

    /// Whether it is still reeling from a hit.
    #[func]
    fn is_staggered(&self) -> bool {
        self.read(Health::is_staggered)
    }

    /// Lets `delta` seconds pass for its stagger, guard, poise and statuses.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        Self::run(&this, |world, handle| world.advance(handle, delta));
    }

    /// Its points, stagger, guard, invulnerability, poise, statuses and random numbers as bytes, for `load_state`.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.seat()
            .place()
            .and_then(|(space, handle)| space.save_health(handle))
            .unwrap_or_default()
    }

    /// Takes back what `save_state` gave, with no signal but `health_changed`. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let place = this.bind().seat().place();
        let has_changed = place.and_then(|(space, handle)| space.load_health(handle, &bytes));
        if has_changed.is_some() {
            this.bind_mut().show_loaded_settings();
        }
        if has_changed == Some(true) {
            Self::run(&this, World::report_health);
        }
        has_changed.is_some()
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        let hurtbox = body_of(&self.base()).and_then(|body| find_part::<TandemHurtbox3D>(&body));
        problems([hurtbox
            .is_none()
            .then(|| "No swing can reach it. Add a TandemHurtbox3D to the same character.".into())])
    }
}

impl Configured for TandemHealth {
    fn property_changed(&mut self, name: &str) {
        self.seat().vitals(|vitals| self.apply_settings(vitals));
        if name == "seed" {
            self.seat().vitals(|vitals| vitals.random = fixed_random(self.seed));
        } else if name == "max_health" {
            self.edit(|it| it.set_max(self.max_health));
            self.max_health = self.read(Health::max);
        } else if name == "guarding" {
            self.show_guard();
        }
    }
}

impl TandemHealth {
    fn seat(&self) -> &Seat {
        self.seat.get_or_init(|| {
            let mut vitals = Vitals::new(self.max_health);
            self.apply_settings(&mut vitals);
            Seat::for_health(self.base().instance_id(), vitals)
        })
    }

    fn apply_settings(&self, vitals: &mut Vitals) {
        let Self { defense, evasion, can_evade, takes_criticals, .. } = *self;
        vitals.defenses = Defenses { defense, evasion, can_evade, takes_criticals };
        (vitals.auto_advance, vitals.max_poise) = (self.auto_advance, self.max_poise);
        vitals.set_invulnerable(self.invulnerable);
        vitals.set_guarding(self.guarding);
    }

    fn read<R: Default>(&self, read: fn(&Health) -> R) -> R {
        self.seat().vitals(|vitals| read(vitals.health())).unwrap_or_default()
    }

    /// A setter holds the borrow, so its signals wait until later in the frame.
    fn edit(&self, change: impl FnOnce(&mut Health)) {
        if self.seat().vitals(|it| it.edit(change)) == Some(true) && self.base().is_inside_tree() {
            NodeRef::to(&self.to_gd())
                .defer(|this| _ = this.get().map(|this| Self::run(&this, World::report_health)));
        }
    }

    /// These properties are saved with its state.
    fn show_loaded_settings(&mut self) {
        let read = |it: &mut Vitals| (it.health().max(), it.is_invulnerable(), it.is_guarding());
        if let Some(loaded) = self.seat().vitals(read) {
            (self.max_health, self.invulnerable, self.guarding) = loaded;
        }
        self.show_guard();
    }

    /// The rig emits signals, so this waits until later in the frame.
    fn show_guard(&self) {
        let show = |this: NodeRef<Self>| {
            let rig = find_part::<TandemRig>(&*body_of(&this.in_tree()?.upcast::<Node>())?)?;
            this.with(|this| this.guarding).map(|is_up| NodeRef::to(&rig).show_guard(is_up))
        };
        if in_game() && self.base().is_inside_tree() {
            NodeRef::to(&self.to_gd()).defer(move |this| _ = show(this));
        }
    }

    fn run(this: &Gd<Self>, start: impl FnOnce(&mut World, Handle) -> Job) -> Option<Job> {
        let (space, handle) = this.bind().seat().place()?;
        Some(space.run(|world| start(world, handle)).0)
    }
}
