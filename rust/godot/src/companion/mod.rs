//! A companion that follows and fights.

mod body;
mod events;
mod footing;
#[cfg(feature = "editor")]
mod inspecting;
mod leader;
mod party;
mod saving;
mod scouting;
mod sensing;
mod stepping;

mod inner;

use self::inner::Inner;
use crate::engine::{Field, Shared, borrowed, node_over};
use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D, Os};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use tandem_core::companion::{Oracles, Order, State};

use self::body::Legs;
pub use self::footing::forget_probes;
use crate::editor::{companion_ids, offer};
use crate::engine::schedule::{self, Stepped};
use crate::engine::{NodeRef, in_game};
use crate::hit::TandemHit;
use crate::targets::Member;
use crate::tuning;
use crate::weapon::TandemWeapon;

/// A companion that follows its leader's trail and fights near them.
///
/// It works bare. Give it a model and a `TandemRig` to see it; give it a collision shape only if
/// the default capsule does not suit. It deals damage and takes none.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody3D)]
pub struct TandemCompanion3D {
    /// Chooses its class and weapon. An id that the data does not list is a humar with a saber.
    #[export]
    companion_id: Field<Inner, GString>,
    /// Whom it follows. Unset, the first node of `leader_group`.
    #[export]
    #[var(set)]
    leader: Field<Inner, NodeRef<Node3D>>,
    /// Where in its class's table its stats are read, afresh at each hit.
    #[export(range = (1.0, 100.0, 1.0))]
    level: Field<Inner, i64>,
    /// It fights the living members of this group, but never its leader.
    #[export]
    target_group: Field<Inner, StringName>,
    /// While true it does not fight, and a fight in progress is broken off.
    #[var]
    speaking: Field<Inner, bool>,
    /// What it does until further notice: one of the `ORDER_` constants.
    #[export(enum = (Fight, Follow, Hold))]
    #[var(set)]
    order: Field<Inner, i64>,
    /// If set, it is called with a target, and the companion neither chooses nor hits one for which
    /// it returns false.
    #[var]
    target_filter: Field<Inner, Callable>,
    /// Where the level has a navigation map, it finds its way on these layers, and does not chase a
    /// target that no path leads to. With none, it always goes straight.
    #[export_group(name = "Level")]
    #[export(flags_3d_navigation)]
    navigation_layers: Field<Inner, u32>,
    /// The highest step that it climbs. Keep it above the navigation mesh's `agent_max_climb`.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    step_height: Field<Inner, f64>,
    /// It does not swing through anything on these physics layers, characters apart.
    #[export(flags_3d_physics)]
    line_of_sight_mask: Field<Inner, u32>,
    /// How long it passes over a target that it has given up on, and fights others.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    pass_over_time: Field<Inner, f64>,
    /// Unset, the weapon of its `companion_id`. It always swings the first step.
    #[export_group(name = "Own figures")]
    #[export]
    weapon: Field<Inner, Option<Gd<TandemWeapon>>>,
    /// Above 0, takes the place of its class's attack. It deals 70% of this times `damage_mult`.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    attack: Field<Inner, i64>,
    /// Above 0, takes the place of its class's accuracy.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    accuracy: Field<Inner, i64>,
    /// How fast its own time runs: its swings and its rig's clips, its cooldown and its chase. 0 stops it.
    #[export_group(name = "Time")]
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    time_scale: Field<Inner, f64>,
    /// How long it freezes when a swing lands, which gives the hit weight.
    #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "s"))]
    hit_stop: Field<Inner, f64>,
    /// The node to turn. Unset, the whole body turns, so that the rig's model faces the right way.
    #[export_group(name = "Facing")]
    #[export]
    #[var(set)]
    facing_node: Field<Inner, NodeRef<Node3D>>,
    /// If true, its forward is -Z. Else it is +Z, as in glTF.
    #[export]
    faces_negative_z: Field<Inner, bool>,
    /// Where it looks for a leader while `leader` is unset.
    #[export_group(name = "Reading the leader", prefix = "leader_")]
    #[export]
    leader_group: Field<Inner, StringName>,
    /// A property of the leader that holds its yaw, or the node that it turns. Empty, the leader's
    /// `TandemCombo3D` tells, else its rig's model, else its body.
    #[export]
    leader_facing_property: Field<Inner, StringName>,
    /// If true, the leader's forward is -Z. A `TandemCombo3D` on the leader knows this for itself.
    #[export]
    leader_faces_negative_z: Field<Inner, bool>,
    /// A property of the leader that holds its target, or an Array with its target first. Empty, the
    /// reticle of the leader's `TandemCombo3D` tells.
    #[export]
    leader_target_property: Field<Inner, StringName>,
    /// If false, the game calls `advance` itself.
    #[export_group(name = "Simulation")]
    #[export]
    auto_advance: Field<Inner, bool>,
    inner: Shared<Inner>,
    base: Base<CharacterBody3D>,
}

borrowed!(TandemCompanion3D, Inner);

#[godot_api]
impl ICharacterBody3D for TandemCompanion3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        body::set_defaults(&mut base.to_init_gd());
        node_over!(base, Inner::new(base.to_init_gd()); companion_id, leader, level, target_group, speaking, order, target_filter, navigation_layers, step_height, line_of_sight_mask, pass_over_time, weapon, attack, accuracy, time_scale, hit_stop, facing_node, faces_negative_z, leader_group, leader_facing_property, leader_faces_negative_z, leader_target_property, auto_advance; )
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => {
                let legs = Legs::of(&mut self.base_mut());
                let switch = Os::singleton().get_environment(&tuning().companion.oracles.switch);
                let this = &mut *self.inner.borrow_mut();
                this.legs = legs;
                this.oracles = (!switch.is_empty() && switch != "0").then(Oracles::default);
                this.own.set_physics_process_internal(in_game());
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let this = self.inner.borrow();
                if this.auto_advance {
                    schedule::book::<Self>(&this.own);
                }
            }
            Node3DNotification::EXIT_TREE => self.inner.borrow_mut().membership = None,
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }

    #[cfg(feature = "editor")]
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        offer(property, |name| (name == "companion_id").then(companion_ids));
    }
}

#[godot_api]
impl TandemCompanion3D {
    /// Replaying the leader's trail, and scanning for a target.
    #[constant]
    const FOLLOW: i64 = State::Follow as i64;
    /// Closing on its target.
    #[constant]
    const ENGAGE: i64 = State::Engage as i64;
    /// Rooted: swinging, or cooling down.
    #[constant]
    const ATTACK: i64 = State::Attack as i64;
    /// Returning to the leader.
    #[constant]
    const REGROUP: i64 = State::Regroup as i64;

    /// Follow, and fight near the leader.
    #[constant]
    const ORDER_FIGHT: i64 = Order::Fight as i64;
    /// Follow without fighting.
    #[constant]
    const ORDER_FOLLOW: i64 = Order::Follow as i64;
    /// Stay put, however far the leader goes, and fight only what comes within reach.
    #[constant]
    const ORDER_HOLD: i64 = Order::Hold as i64;

    /// It entered `state`, from `previous`.
    #[signal]
    fn state_changed(state: i64, previous: i64);
    /// It chose another target; null for none.
    #[signal]
    fn target_changed(target: Option<Gd<Node3D>>);
    /// A swing's clip began.
    #[signal]
    fn swing_started();
    /// The damaging frame, before anyone is hit. Changes to `hit` apply to all of this swing's targets.
    #[signal]
    fn striking(hit: Gd<TandemHit>);
    /// A hit was delivered. `damage` is before the target's defense, and it may yet evade.
    #[signal]
    fn hit_landed(target: Gd<Node3D>, damage: i64);
    /// The swing hit nobody: at its damaging frame, or as its hit window closes.
    #[signal]
    fn whiffed();
    /// A swing ran out or was cancelled.
    #[signal]
    fn swing_ended();
    /// It dropped a target that it could not get at.
    #[signal]
    fn gave_up(target: Gd<Node3D>);
    /// It jumped to just behind the leader, having been left behind or shut in.
    #[signal]
    fn teleported();
    /// `dismiss` ended its service.
    #[signal]
    fn dismissed();
    /// `rejoin` brought it back into service.
    #[signal]
    fn rejoined();

    /// Ends its service: it breaks off any fight, regroups, and then stays where it is.
    #[func(gd_self)]
    fn dismiss(this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind().inner.borrow_mut().dismissed, true) {
            NodeRef::to(&this).emit("dismissed", &[]);
        }
    }

    /// Undoes `dismiss`: it regroups, and follows and fights again.
    #[func(gd_self)]
    fn rejoin(this: Gd<Self>) {
        if std::mem::take(&mut this.bind().inner.borrow_mut().dismissed) {
            NodeRef::to(&this).emit("rejoined", &[]);
        }
    }

    /// Sends it against `target`, whatever its `order` and `target_filter`, until that dies, leaves
    /// the leash or proves unreachable. False if it is no living member of `target_group`.
    #[func(gd_self)]
    fn order_attack(this: Gd<Self>, target: Variant) -> bool {
        let this = NodeRef::to(&this);
        let body = target.try_to::<Gd<Node3D>>().ok();
        let target = body.and_then(|body| {
            let members = Member::all_of(NodeRef::to(&body)).into_iter();
            let mut living = members.filter_map(|member| member.target(member.size()));
            living.find(|target| this.sight().and_then(|sight| sight.locate(target.id)).is_some())
        });
        let ordered = target.and_then(|target| {
            this.with(|this| {
                this.core.order_attack(target.id, tuning());
                this.ordered_body = Some(target.body);
            })
        });
        ordered.is_some()
    }

    /// Whether it is dismissed.
    #[func]
    fn is_dismissed(&self) -> bool {
        self.inner.borrow().dismissed
    }

    /// `FOLLOW`, `ENGAGE`, `ATTACK` or `REGROUP`.
    #[func]
    fn get_state(&self) -> i64 {
        self.inner.borrow().core.state() as i64
    }

    /// Whom it is fighting, or null.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        Member::of(self.inner.borrow().core.target()?)?.body.get()
    }

    /// What it is doing, its orders and where it stands as bytes, for `load_state`.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.inner.borrow().save()
    }

    /// Takes back what `save_state` gave, with no signal. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        NodeRef::to(&this).load(&bytes).is_some()
    }

    /// Stops its own time for so many seconds, as `hit_stop` does. Stops overlap, and do not add up.
    #[func]
    fn freeze(&mut self, seconds: f64) {
        self.inner.borrow_mut().tempo.freeze(seconds);
    }

    /// Whether `freeze` or `hit_stop` is holding it.
    #[func]
    fn is_frozen(&self) -> bool {
        self.inner.borrow().tempo.is_frozen()
    }

    /// Lets `delta` seconds pass. Physics frames do this while `auto_advance` is true.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.bind().inner.borrow_mut().stepper.take_turn(delta);
        let this = NodeRef::to(&this);
        Self::step(this, delta);
        if let Some(fraction) = this.with(|this| this.core.swing_fraction()).flatten() {
            this.rig().catch_up(fraction);
        }
    }

    #[func]
    fn set_order(&mut self, order: i64) {
        let this = &mut *self.inner.borrow_mut();
        if !(Self::ORDER_FIGHT..=Self::ORDER_HOLD).contains(&order) {
            return godot_error!(
                "Tandem: order is {order}, but must be one of the ORDER_ constants."
            );
        }
        this.order = order;
        this.core.cancel_attack_order();
    }

    #[func]
    fn set_leader(&mut self, leader: Variant) {
        self.inner.borrow_mut().leader.assign("leader", &leader);
    }

    #[func]
    fn set_facing_node(&mut self, facing_node: Variant) {
        self.inner.borrow_mut().facing_node.assign("facing_node", &facing_node);
    }
}
