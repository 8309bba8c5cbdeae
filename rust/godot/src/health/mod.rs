//! Hit points, for games that have none of their own.

mod inner;

use self::inner::Inner;
use crate::engine::{Field, Shared, borrowed, node_over};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use tandem_core::Random;
use tandem_core::melee::{Defenses, Health, Outcome};
use tandem_core::snapshot::Saved;

use crate::editor::problems;
use crate::engine::schedule::{self, Stepped};
use crate::engine::{NodeRef, body_of, dice, find_part, in_game};
use crate::hit::TandemHit;
use crate::hurtbox::TandemHurtbox3D;
use crate::saving::{from_bytes, to_bytes};
use crate::tuning;

/// Hit points, with evasion, defense, criticals and stagger.
///
/// Put it on a character that has a `TandemHurtbox3D`, which finds it and passes hits on.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TandemHealth {
    /// Points when whole. A character that is whole stays whole when this changes.
    #[export(range = (1.0, 1000.0, 1.0, or_greater))]
    #[var(get, set)]
    max_health: PhantomVar<i64>,
    /// Points left. Set it to heal, to revive or, with 0, to kill; the signals follow later in the frame.
    #[var(get, set)]
    health: PhantomVar<i64>,
    /// Lowers the damage of each hit, to no less than 1.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    defense: Field<Inner, i64>,
    /// Lowers the chance to be hit, which stays between 30% and 95%.
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    evasion: Field<Inner, i64>,
    /// If false, every hit lands.
    #[export]
    can_evade: Field<Inner, bool>,
    /// If false, no hit on it is critical.
    #[export]
    takes_criticals: Field<Inner, bool>,
    /// Fixes its rolls. With 0 they follow Godot's `seed()`.
    #[export_group(name = "Simulation")]
    #[export]
    #[var(set)]
    seed: Field<Inner, i64>,
    /// If false, the game calls `advance` itself.
    #[export]
    auto_advance: Field<Inner, bool>,
    inner: Shared<Inner>,
    base: Base<Node>,
}

borrowed!(TandemHealth, Inner);

#[godot_api]
impl INode for TandemHealth {
    fn init(base: Base<Node>) -> Self {
        node_over!(base, Inner::new(base.to_init_gd()); defense, evasion, can_evade, takes_criticals, seed, auto_advance; max_health, health)
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::INTERNAL_PHYSICS_PROCESS {
            let this = &mut *self.inner.borrow_mut();
            if !this.core.is_staggered() {
                this.own.set_physics_process_internal(false);
            } else if this.auto_advance {
                schedule::book::<Self>(&this.own);
            }
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemHealth {
    /// A hit landed. `amount` is what was left after defense.
    #[signal]
    fn damaged(amount: i64, critical: bool, hit: Gd<TandemHit>);
    /// A hit missed.
    #[signal]
    fn evaded(hit: Gd<TandemHit>);
    /// A hit landed and did not kill.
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

    /// Rolls a hit and applies it, without going through a hurtbox. The dead ignore it.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: i64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
        #[opt(default = crate::built_in().melee.default_stats.accuracy)] accuracy: i64,
    ) {
        NodeRef::to(&this).receive(&Gd::from_object(TandemHit::plain(damage, knockback, accuracy)));
    }

    /// Whether any points are left.
    #[func]
    fn is_alive(&self) -> bool {
        self.inner.borrow().core.is_alive()
    }

    /// Whether it is still reeling from a hit.
    #[func]
    fn is_staggered(&self) -> bool {
        self.inner.borrow().core.is_staggered()
    }

    /// Lets `delta` seconds of stagger pass.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        Self::step(NodeRef::to(&this), delta);
    }

    /// Its points, its stagger and its dice as bytes, for `load_state`.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.inner.borrow_mut().save()
    }

    /// Takes back what `save_state` gave, with no signal but `health_changed`. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        NodeRef::to(&this).load(&bytes).is_some()
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        let hurtbox =
            body_of(&self.inner.borrow().own).and_then(|body| find_part::<TandemHurtbox3D>(&body));
        problems([hurtbox
            .is_none()
            .then(|| "No swing can reach it. Add a TandemHurtbox3D to the same character.".into())])
    }

    #[func]
    fn get_max_health(&self) -> i64 {
        self.inner.borrow().core.max()
    }

    #[func]
    fn set_max_health(&mut self, max_health: i64) {
        self.inner.borrow_mut().change(|core| core.set_max(max_health));
    }

    #[func]
    fn get_health(&self) -> i64 {
        self.inner.borrow().core.points()
    }

    #[func]
    fn set_health(&mut self, health: i64) {
        self.inner.borrow_mut().change(|core| core.set_points(health));
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        let this = &mut *self.inner.borrow_mut();
        this.seed = seed;
        this.random = None;
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct State {
    core: Health,
    random: Random,
}

impl Saved for State {
    const KIND: &'static str = "TandemHealth";

    fn check(&self) -> Result<(), String> {
        self.core.check()
    }
}

impl Inner {
    pub fn is_alive(&self) -> bool {
        self.core.is_alive()
    }

    fn save(&mut self) -> PackedByteArray {
        let random = self.random.get_or_insert_with(|| dice(self.seed)).clone();
        to_bytes(&State { core: self.core.clone(), random })
    }

    /// A setter holds the borrow, so its signals wait until later in the frame.
    fn change(&mut self, edit: impl FnOnce(&mut Health)) {
        let before = self.core.clone();
        edit(&mut self.core);
        if before == self.core || !self.own.is_inside_tree() {
            return;
        }
        let (this, killed) = (
            NodeRef::<TandemHealth>::from_id(self.own.instance_id()),
            before.is_alive() && !self.is_alive(),
        );
        let report = move |_: &[&Variant]| {
            this.report_points();
            if killed {
                this.report_death();
            }
        };
        Callable::from_sync_fn("health_set", report).call_deferred(&[]);
    }

    fn roll(&mut self, raw: i64, accuracy: i64) -> Outcome {
        let Self { defense, evasion, can_evade, takes_criticals, .. } = *self;
        let defenses = Defenses { defense, evasion, can_evade, takes_criticals };
        let random = self.random.get_or_insert_with(|| dice(self.seed));
        let outcome = self.core.take_hit(raw, accuracy, defenses, &tuning().health, random);
        self.own.set_physics_process_internal(in_game());
        outcome
    }
}

impl Stepped for TandemHealth {
    fn step(this: NodeRef<Self>, delta: f64) {
        if this.with(|this| this.core.advance(delta)) == Some(true) {
            this.emit("recovered", &[]);
        }
    }
}

impl NodeRef<TandemHealth> {
    pub fn receive(self, hit: &Gd<TandemHit>) {
        let TandemHit { damage, accuracy, .. } = *hit.bind();
        match self.with(|this| this.roll(damage, accuracy)) {
            Some(Outcome::Damaged { amount, critical, killed }) => {
                self.emit(
                    "damaged",
                    &[amount.to_variant(), critical.to_variant(), hit.to_variant()],
                );
                self.report_points();
                if killed {
                    self.report_death();
                } else if self.with(|this| this.core.is_staggered()) == Some(true) {
                    self.emit("staggered", &[]);
                }
            }
            Some(Outcome::Evaded) => self.emit("evaded", &[hit.to_variant()]),
            Some(Outcome::Ignored) | None => {}
        }
    }

    fn load(self, bytes: &PackedByteArray) -> Option<()> {
        let State { core, random } = from_bytes(self, bytes)?;
        let is_changed = self.with(|this| {
            let is_changed = (core.points(), core.max()) != (this.core.points(), this.core.max());
            (this.core, this.random) = (core, Some(random));
            this.own.set_physics_process_internal(in_game());
            is_changed
        })?;
        if is_changed {
            self.report_points();
        }
        Some(())
    }

    /// Unless it has been revived or restored since the blow.
    fn report_death(self) {
        if self.with(|this| this.is_alive()) == Some(false) {
            self.emit("died", &[]);
        }
    }

    fn report_points(self) {
        if let Some(figures) = self.with(|this| [this.core.points(), this.core.max()]) {
            self.emit("health_changed", &figures.map(|figure| figure.to_variant()));
        }
    }
}
