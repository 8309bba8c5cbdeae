//! A melee combo on any attacker.

#[cfg(feature = "editor")]
mod inspecting;
mod saving;
mod stepping;
mod strong_effects;

mod inner;

use self::inner::Inner;
use crate::engine::{Field, Shared, borrowed, node_over};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use tandem_core::melee::{Combo, Ring};

use crate::engine::schedule::{self, Stepped};
use crate::engine::{NodeRef, in_game, to_core};
use crate::hit::TandemHit;
use crate::tuning;
use crate::weapon::TandemWeapon;

/// A melee combo, timed by its animation. Add it to any attacker and call `press`.
///
/// A press in the later part of a swing queues the next step; an earlier one fumbles, and the combo
/// breaks. With a `TandemRig` on the attacker a swing lasts as long as its clip, else half a second.
#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub struct TandemCombo3D {
    /// Unset, a saber. A swing in flight keeps the weapon that it began with.
    #[export]
    weapon: Field<Inner, Option<Gd<TandemWeapon>>>,
    /// It hits the living members of this group, but never its own attacker.
    #[export]
    target_group: Field<Inner, StringName>,
    /// What each step's `damage_mult` multiplies.
    #[export(range = (1.0, 500.0, 1.0, or_greater))]
    attack: Field<Inner, i64>,
    /// Set against the receiver's evasion.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    accuracy: Field<Inner, i64>,
    /// If true, damage varies by a tenth either way, rolled once a swing.
    #[export]
    damage_varies: Field<Inner, bool>,
    /// What a press before the chain window does: one of the `EARLY_PRESS_` constants.
    #[export(enum = (Fumble, Ignore, Buffer))]
    early_press: Field<Inner, i64>,
    /// If false, it stops at `striking`, and the game lands the hit, as with its own projectile.
    #[export]
    resolve_hits: Field<Inner, bool>,
    /// If true, a strong attack makes the model glow and sends up particles.
    #[export]
    strong_effects: Field<Inner, bool>,
    /// Swings and the reticle do not pass through anything on these physics layers, characters apart.
    #[export(flags_3d_physics)]
    line_of_sight_mask: Field<Inner, u32>,
    /// How fast its own time runs: its swings and its rig's clips. 0 stops it.
    #[export_group(name = "Time")]
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[var(set)]
    time_scale: Field<Inner, f64>,
    /// How long it freezes when a swing lands, which gives the hit weight.
    #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "s"))]
    hit_stop: Field<Inner, f64>,
    /// The node that turns. Unset, facing is read from the rig's model, else the attacker, and a
    /// press with a direction turns the attacker.
    #[export_group(name = "Facing")]
    #[export]
    #[var(set)]
    facing_node: Field<Inner, NodeRef<Node3D>>,
    /// If true, forward is that node's -Z, as after `look_at`. Else it is +Z, as in glTF.
    #[export]
    faces_negative_z: Field<Inner, bool>,
    /// Fixes its rolls. With 0 they follow Godot's `seed()`.
    #[export_group(name = "Simulation")]
    #[export]
    #[var(set)]
    seed: Field<Inner, i64>,
    /// If false, the game calls `advance` itself.
    #[export]
    auto_advance: Field<Inner, bool>,
    inner: Shared<Inner>,
    base: Base<Node3D>,
}

borrowed!(TandemCombo3D, Inner);

#[godot_api]
impl INode3D for TandemCombo3D {
    fn init(base: Base<Node3D>) -> Self {
        node_over!(base, Inner::new(base.to_init_gd()); weapon, target_group, attack, accuracy, damage_varies, early_press, resolve_hits, strong_effects, line_of_sight_mask, time_scale, hit_stop, facing_node, faces_negative_z, seed, auto_advance; )
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let this = &mut *self.inner.borrow_mut();
                if this.is_at_rest() {
                    this.own.set_physics_process_internal(false);
                } else if this.auto_advance {
                    schedule::book::<Self>(&this.own);
                }
            }
            Node3DNotification::READY => self.inner.borrow_mut().wake(),
            Node3DNotification::PREDELETE => self.inner.borrow_mut().effects.end_glow(),
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemCombo3D {
    /// An early press locks chaining out for the rest of the swing, so mashing breaks the combo.
    #[constant]
    const EARLY_PRESS_FUMBLE: i64 = 0;
    /// An early press does nothing.
    #[constant]
    const EARLY_PRESS_IGNORE: i64 = 1;
    /// An early press queues the next step.
    #[constant]
    const EARLY_PRESS_BUFFER: i64 = 2;

    /// A step began, counted from 1. A strong one begins with its wind-up.
    #[signal]
    fn step_started(step: i64, strong: bool);
    /// The step's clip began: at once, or after the wind-up.
    #[signal]
    fn swing_started(step: i64, strong: bool);
    /// The damaging frame, before anyone is hit. Changes to `hit` apply to all of this swing's targets.
    #[signal]
    fn striking(hit: Gd<TandemHit>);
    /// A hit was delivered. `damage` is before the target's defense, and it may yet evade.
    #[signal]
    fn hit_landed(target: Gd<Node3D>, damage: i64);
    /// The swing hit nobody: at its damaging frame, or as its hit window closes.
    #[signal]
    fn whiffed();
    /// A step turned the attacker by `angle` radians, towards the direction of its press.
    #[signal]
    fn turned(angle: f64);
    /// A press was accepted; `step` fires when this swing ends.
    #[signal]
    fn step_queued(step: i64, strong: bool);
    /// A press came too early.
    #[signal]
    fn fumbled();
    /// The last step ran out.
    #[signal]
    fn finished();
    /// An earlier step ran out with nothing queued.
    #[signal]
    fn broken(step: i64);
    /// `interrupt` cut a step short.
    #[signal]
    fn interrupted(step: i64);
    /// It went idle. Follows each of `finished`, `broken` and `interrupted`.
    #[signal]
    fn ended();
    #[signal(internal)]
    fn press_judged(press: VarDictionary);

    /// The attack button: starts the combo, queues its next step, or fumbles. Given a `direction`
    /// in world space, that step turns towards it, by up to the weapon's `turn_limit_deg`.
    #[func(gd_self)]
    fn press(
        this: Gd<Self>,
        #[opt(default = false)] strong: bool,
        #[opt(default = Vector3::ZERO)] direction: Vector3,
    ) {
        let this = NodeRef::to(&this);
        #[cfg(feature = "editor")]
        this.report_press(strong);
        this.act(|core| core.press_towards(strong, to_core(direction)));
    }

    /// Drops the step in flight with its hit and its queue. Call it when the attacker is hurt.
    #[func(gd_self)]
    fn interrupt(this: Gd<Self>) {
        NodeRef::to(&this).act(Combo::interrupt);
    }

    /// Lets `delta` seconds pass. Physics frames do this while `auto_advance` is true.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.bind().inner.borrow_mut().stepper.take_turn(delta);
        let this = NodeRef::to(&this);
        Self::step(this, delta);
        this.rig().catch_up(this.with(|this| this.core.fraction()).unwrap_or_default());
    }

    /// Its step in flight, its queue and its dice as bytes, for `load_state`.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.inner.borrow_mut().save()
    }

    /// Takes back what `save_state` gave, with no signal. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        NodeRef::to(&this).load(&bytes).is_some()
    }

    /// Stops its own time for so many seconds, as `hit_stop` does. Stops overlap, and do not add up.
    #[func]
    fn freeze(&mut self, seconds: f64) {
        let this = &mut *self.inner.borrow_mut();
        this.tempo.freeze(seconds);
        this.wake();
    }

    /// Whether `freeze` or `hit_stop` is holding it.
    #[func]
    fn is_frozen(&self) -> bool {
        self.inner.borrow().tempo.is_frozen()
    }

    /// The step in flight, from 1; 0 when idle.
    #[func]
    fn get_step(&self) -> i64 {
        self.inner.borrow().core.step().into()
    }

    /// How much of the swing has run, from 0 to 1; 0 when idle or winding up.
    #[func]
    fn get_fraction(&self) -> f64 {
        self.inner.borrow().core.fraction()
    }

    /// Whether the next step will follow this one.
    #[func]
    fn is_queued(&self) -> bool {
        self.inner.borrow().core.is_queued()
    }

    /// Whether an early press has locked this swing out.
    #[func]
    fn is_fumbled(&self) -> bool {
        self.inner.borrow().core.is_fumbled()
    }

    /// Whether the swing is in its chain window, and not fumbled.
    #[func]
    fn is_window_open(&self) -> bool {
        self.inner.borrow().core.window().is_some()
    }

    /// Whether a strong step is still winding up.
    #[func]
    fn is_winding_up(&self) -> bool {
        self.inner.borrow().core.wind_up().is_some()
    }

    /// Whom a swing would hit now, nearest first. A companion assists against the first.
    #[func(gd_self)]
    fn get_reticle_targets(this: Gd<Self>) -> Array<Gd<Node3D>> {
        this.bind().inner.borrow_mut().looker.take_turn(0.0);
        NodeRef::to(&this).reticle().into_iter().filter_map(NodeRef::get).collect()
    }

    #[func]
    fn set_facing_node(&mut self, facing_node: Variant) {
        self.inner.borrow_mut().facing_node.assign("facing_node", &facing_node);
    }

    #[func]
    fn set_time_scale(&mut self, time_scale: f64) {
        let this = &mut *self.inner.borrow_mut();
        this.time_scale = time_scale;
        this.wake();
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        let this = &mut *self.inner.borrow_mut();
        this.seed = seed;
        this.random = None;
    }
}

impl Inner {
    fn is_at_rest(&self) -> bool {
        let keeps_the_worlds_time = self.time_scale == 1.0 && !self.tempo.is_frozen();
        self.core.step() == 0 && !self.feedback.is_fading() && keeps_the_worlds_time
    }

    fn wake(&mut self) {
        self.own.set_physics_process_internal(in_game());
    }

    pub fn rings(&self) -> Vec<Ring> {
        self.feedback.rings(&self.core, &tuning().feedback)
    }
}
