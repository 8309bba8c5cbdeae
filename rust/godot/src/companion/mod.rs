//! A companion that follows and fights.

mod body;
mod footing;
mod inspecting;
mod leader;
mod party;
mod saving;
mod scouting;
mod sensing;
mod stepping;

use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D, Os};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use tandem_core::TargetId;
use tandem_core::companion::{Companion, Oracles, Order, State};
use tandem_core::melee::Tempo;

use self::body::Legs;
pub use self::footing::forget_probes;
use self::leader::Leader;
use self::party::Membership;
use crate::editor::{companion_ids, offer};
use crate::engine::schedule::{self, Stepped};
use crate::engine::{NodeRef, Part, in_game};
use crate::hit::TandemHit;
use crate::rig::TandemRig;
use crate::targets::{Member, Reader, Track};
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
    companion_id: GString,
    /// Whom it follows. Unset, the first node of `leader_group`.
    #[export]
    #[var(set)]
    leader: NodeRef<Node3D>,
    /// Where in its class's table its stats are read, afresh at each hit.
    #[export(range = (1.0, 100.0, 1.0))]
    level: i64,
    /// It fights the living members of this group, but never its leader.
    #[export]
    target_group: StringName,
    /// While true it does not fight, and a fight in progress is broken off.
    #[var]
    speaking: bool,
    /// What it does until further notice: one of the `ORDER_` constants.
    #[export(enum = (Fight, Follow, Hold))]
    #[var(set)]
    order: i64,
    /// If set, it is called with a target, and the companion neither chooses nor hits one for which
    /// it returns false.
    #[var]
    target_filter: Callable,
    /// Where the level has a navigation map, it finds its way on these layers, and does not chase a
    /// target that no path leads to. With none, it always goes straight.
    #[export_group(name = "Level")]
    #[export(flags_3d_navigation)]
    navigation_layers: u32,
    /// The highest step that it climbs. Keep it above the navigation mesh's `agent_max_climb`.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    step_height: f64,
    /// It does not swing through anything on these physics layers, characters apart.
    #[export(flags_3d_physics)]
    line_of_sight_mask: u32,
    /// How long it passes over a target that it has given up on, and fights others.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    pass_over_time: f64,
    /// Unset, the weapon of its `companion_id`. It always swings the first step.
    #[export_group(name = "Own figures")]
    #[export]
    weapon: Option<Gd<TandemWeapon>>,
    /// Above 0, takes the place of its class's attack. It deals 70% of this times `damage_mult`.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    attack: i64,
    /// Above 0, takes the place of its class's accuracy.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    accuracy: i64,
    /// How fast its own time runs: its swings and its rig's clips, its cooldown and its chase. 0 stops it.
    #[export_group(name = "Time")]
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    time_scale: f64,
    /// How long it freezes when a swing lands, which gives the hit weight.
    #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "s"))]
    hit_stop: f64,
    /// The node to turn. Unset, the whole body turns, so that the rig's model faces the right way.
    #[export_group(name = "Facing")]
    #[export]
    #[var(set)]
    facing_node: NodeRef<Node3D>,
    /// If true, its forward is -Z. Else it is +Z, as in glTF.
    #[export]
    faces_negative_z: bool,
    /// Where it looks for a leader while `leader` is unset.
    #[export_group(name = "Reading the leader", prefix = "leader_")]
    #[export]
    leader_group: StringName,
    /// A property of the leader that holds its yaw, or the node that it turns. Empty, the leader's
    /// `TandemCombo3D` tells, else its rig's model, else its body.
    #[export]
    leader_facing_property: StringName,
    /// If true, the leader's forward is -Z. A `TandemCombo3D` on the leader knows this for itself.
    #[export]
    leader_faces_negative_z: bool,
    /// A property of the leader that holds its target, or an Array with its target first. Empty, the
    /// reticle of the leader's `TandemCombo3D` tells.
    #[export]
    leader_target_property: StringName,
    /// If false, the game calls `advance` itself.
    #[export_group(name = "Simulation")]
    #[export]
    auto_advance: bool,
    own_id: InstanceId,
    core: Companion,
    tempo: Tempo,
    /// The hit as the game left it at the damaging frame, while the hit window is open.
    open_hit: Option<TandemHit>,
    dismissed: bool,
    /// Whose body the last `order_attack` named.
    ordered_body: Option<TargetId>,
    followed: Leader,
    membership: Option<Membership>,
    legs: Legs,
    track: Track,
    rig: Part<TandemRig>,
    stepper: Reader,
    /// Only under the autopilot.
    oracles: Option<Oracles>,
    base: Base<CharacterBody3D>,
}

#[godot_api]
impl ICharacterBody3D for TandemCompanion3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        body::set_defaults(&mut base.to_init_gd());
        Self {
            companion_id: GString::new(),
            leader: NodeRef::default(),
            level: 1,
            target_group: "enemies".into(),
            speaking: false,
            order: Self::ORDER_FIGHT,
            target_filter: Callable::invalid(),
            navigation_layers: 1,
            step_height: crate::built_in().companion.body.step_height,
            line_of_sight_mask: 0,
            pass_over_time: 0.0,
            time_scale: 1.0,
            hit_stop: 0.0,
            tempo: Tempo::default(),
            open_hit: None,
            weapon: None,
            attack: 0,
            accuracy: 0,
            facing_node: NodeRef::default(),
            faces_negative_z: false,
            leader_group: "player".into(),
            leader_facing_property: StringName::default(),
            leader_faces_negative_z: false,
            leader_target_property: StringName::default(),
            auto_advance: true,
            core: Companion::new(crate::built_in().fallback_weapon().clone()),
            own_id: base.to_init_gd().instance_id(),
            dismissed: false,
            ordered_body: None,
            followed: Leader::awaited(),
            membership: None,
            legs: Legs::default(),
            track: Track::default(),
            rig: Part::default(),
            stepper: Reader::default(),
            oracles: None,
            base,
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => {
                let legs = Legs::of(&mut self.base_mut());
                self.legs = legs;
                self.base_mut().set_physics_process_internal(in_game());
                let switch = Os::singleton().get_environment(&tuning().companion.oracles.switch);
                self.oracles = (!switch.is_empty() && switch != "0").then(Oracles::default);
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS if self.auto_advance => {
                schedule::book(&self.to_gd())
            }
            Node3DNotification::EXIT_TREE => self.membership = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }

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
    fn dismiss(mut this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind_mut().dismissed, true) {
            NodeRef::to(&this).emit("dismissed", &[]);
        }
    }

    /// Undoes `dismiss`: it regroups, and follows and fights again.
    #[func(gd_self)]
    fn rejoin(mut this: Gd<Self>) {
        if std::mem::take(&mut this.bind_mut().dismissed) {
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
        self.dismissed
    }

    /// `FOLLOW`, `ENGAGE`, `ATTACK` or `REGROUP`.
    #[func]
    fn get_state(&self) -> i64 {
        self.core.state() as i64
    }

    /// Whom it is fighting, or null.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        Member::of(self.core.target()?)?.body.get()
    }

    /// What it is doing, its orders and where it stands as bytes, for `load_state`.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.save()
    }

    /// Takes back what `save_state` gave, with no signal. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        NodeRef::to(&this).load(&bytes).is_some()
    }

    /// Stops its own time for so many seconds, as `hit_stop` does. Stops overlap, and do not add up.
    #[func]
    fn freeze(&mut self, seconds: f64) {
        self.tempo.freeze(seconds);
    }

    /// Whether `freeze` or `hit_stop` is holding it.
    #[func]
    fn is_frozen(&self) -> bool {
        self.tempo.is_frozen()
    }

    /// Lets `delta` seconds pass. Physics frames do this while `auto_advance` is true.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        this.bind_mut().stepper.take_turn(delta);
        let this = NodeRef::to(&this);
        Self::step(this, delta);
        if let Some(fraction) = this.with(|this| this.core.swing_fraction()).flatten() {
            this.rig().catch_up(fraction);
        }
    }

    #[func]
    fn set_order(&mut self, order: i64) {
        if !(Self::ORDER_FIGHT..=Self::ORDER_HOLD).contains(&order) {
            return godot_error!(
                "Tandem: order is {order}, but must be one of the ORDER_ constants."
            );
        }
        self.order = order;
        self.core.cancel_attack_order();
    }

    #[func]
    fn set_leader(&mut self, leader: Variant) {
        self.leader.assign("leader", &leader);
    }

    #[func]
    fn set_facing_node(&mut self, facing_node: Variant) {
        self.facing_node.assign("facing_node", &facing_node);
    }
}
