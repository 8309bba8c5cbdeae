//! Hit points, for games that have none of their own.

use std::cell::OnceCell;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use tandem_core::action::{Handle, Job, Vitals, World};
use tandem_core::melee::{Defenses, Health};

use super::hurtbox::TandemHurtbox3D;
use crate::editor::problems;
use crate::engine::{
    Configured, NodeRef, body_of, find_part, fixed_random, properties, random_seed, refuse_state,
};
use crate::hit::TandemHit;
use crate::space::Seat;

properties! {
    /// Hit points, with evasion, defense, criticals and stagger.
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

    /// Lets `delta` seconds of stagger pass.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        Self::run(&this, |world, handle| world.advance(handle, delta));
    }

    /// Its points, its stagger and its random numbers as bytes, for `load_state`.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.seat().vitals(|vitals| vitals.save(random_seed)).unwrap_or_default().into()
    }

    /// Takes back what `save_state` gave, with no signal but `health_changed`. Bad data is refused with an error and false.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let loaded = this.bind().seat().vitals(|vitals| vitals.load(bytes.as_slice()));
        match &loaded {
            Some(Ok(true)) => {
                let max = this.bind().read(Health::max);
                this.bind_mut().max_health = max;
                Self::run(&this, World::report_health);
            }
            Some(Err(error)) => refuse_state(NodeRef::to(&this), error),
            _ => {}
        }
        matches!(loaded, Some(Ok(_)))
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
        vitals.auto_advance = self.auto_advance;
    }

    fn read<R: Default>(&self, read: fn(&Health) -> R) -> R {
        self.seat().vitals(|vitals| read(vitals.health())).unwrap_or_default()
    }

    /// A setter holds the borrow, so its signals wait until later in the frame.
    fn edit(&self, change: impl FnOnce(&mut Health)) {
        if self.seat().vitals(|it| it.edit(change)) == Some(true) && self.base().is_inside_tree() {
            NodeRef::to(&self.to_gd())
                .defer(|this| _ = this.get().inspect(|this| Self::run(this, World::report_health)));
        }
    }

    fn run(this: &Gd<Self>, start: impl FnOnce(&mut World, Handle) -> Job) {
        let place = this.bind().seat().place();
        if let Some((space, handle)) = place {
            space.run(|world| start(world, handle));
        }
    }
}
