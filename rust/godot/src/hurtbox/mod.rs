//! Making any Node3D a target.

mod inner;
mod membership;

use self::inner::Inner;
use self::membership::Membership;
use crate::engine::{Field, Shared, borrowed, node_over};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use tandem_core::melee::cylinder;

use crate::editor::{Outlines, problems};
use crate::engine::{NodeRef, Part, body_of, in_game, to_core};
use crate::hit::TandemHit;
use crate::targets;

/// Makes its parent a target.
///
/// It is an upright cylinder that stands on this node's origin, so put it at the character's feet.
/// It needs no collision shape. Hits go on to the character's `TandemHealth`, if there is one.
#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub struct TandemHurtbox3D {
    /// The side that the character is on. It is put in this group.
    #[export]
    #[var(set)]
    group: Field<Inner, StringName>,
    /// While false, it cannot be targeted or hit.
    #[export]
    enabled: Field<Inner, bool>,
    /// Adds to an attacker's range.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    radius: Field<Inner, f64>,
    /// A swing tests the point half of this above the origin.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    height: Field<Inner, f64>,
    /// The character, if it is not the parent. Several hurtboxes on one body are struck once a swing.
    #[export]
    #[var(set)]
    body: Field<Inner, NodeRef<Node3D>>,
    inner: Shared<Inner>,
    base: Base<Node3D>,
}

borrowed!(TandemHurtbox3D, Inner);

#[godot_api]
impl INode3D for TandemHurtbox3D {
    fn init(base: Base<Node3D>) -> Self {
        node_over!(base, Inner::new(base.to_init_gd()); group, enabled, radius, height, body; )
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        if matches!(what, Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE) {
            let this = &mut *self.inner.borrow_mut();
            this.has_entered = what == Node3DNotification::ENTER_TREE;
            this.rejoin();
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api]
impl TandemHurtbox3D {
    /// A hit arrived. The character's `TandemHealth` rolls it next.
    #[signal]
    fn hit_received(hit: Gd<TandemHit>);

    /// Takes a hit from anything: a trap, a spell, a projectile. Ignored while disabled or dead.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: i64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
        #[opt(default = crate::built_in().melee.default_stats.accuracy)] accuracy: i64,
    ) {
        targets::deliver_to(&this.upcast(), TandemHit::plain(damage, knockback, accuracy));
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        let this = &*self.inner.borrow();
        let has_body = this.body.get().or_else(|| body_of(&this.own)).is_some();
        problems([
            (!has_body).then(|| {
                "It makes nothing a target. Make it a child of a character, or set its body.".into()
            }),
            this.group.is_empty().then(|| {
                "It is on no side, so no swing finds it. Set its group, such as \"enemies\".".into()
            }),
        ])
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_outlines(&self) -> VarDictionary {
        let this = &*self.inner.borrow();
        let feet =
            (this.enabled && this.own.is_inside_tree()).then(|| this.own.get_global_position());
        let lines = feet.map(|feet| cylinder(to_core(feet), this.radius, this.height));
        Outlines::default().with("hurtbox", lines.unwrap_or_default()).0
    }

    #[func]
    fn set_group(&mut self, group: StringName) {
        let this = &mut *self.inner.borrow_mut();
        this.group = group;
        this.rejoin();
    }

    #[func]
    fn set_radius(&mut self, radius: f64) {
        self.inner.borrow_mut().radius = radius.max(0.0);
        targets::hurtboxes_changed();
    }

    #[func]
    fn set_height(&mut self, height: f64) {
        self.inner.borrow_mut().height = height.max(0.0);
        targets::hurtboxes_changed();
    }

    #[func]
    fn set_body(&mut self, body: Variant) {
        let this = &mut *self.inner.borrow_mut();
        this.body.assign("body", &body);
        this.rejoin();
    }
}

impl Inner {
    pub fn size(&self) -> (f64, f64) {
        (self.radius, self.height)
    }

    /// The body, while this hurtbox is in the tree.
    pub fn joined_body(&self) -> Option<NodeRef<Node3D>> {
        Some(self.membership.as_ref()?.body)
    }

    /// Whether it is enabled, and its health, if any, is not spent.
    pub fn is_open(&mut self) -> bool {
        let Some(body) = self.joined_body().filter(|_| self.enabled) else {
            return false;
        };
        let health = self.health.known().or_else(|| Some(self.health.of(&*body.get()?)));
        health.and_then(|health| health.with(|health| health.is_alive())).unwrap_or(true)
    }

    /// Leaves its side, and joins it anew if it is in the tree.
    fn rejoin(&mut self) {
        let own = NodeRef::from_id(self.own.instance_id());
        if let Some(membership) = self.membership.take() {
            membership.end(own);
        }
        let body = self.body.get().or_else(|| body_of(&self.own));
        self.health = Part::default();
        self.membership = (body.filter(|_| self.has_entered && in_game()))
            .map(|body| Membership::begin(own, body, self.group.clone()));
    }
}

impl NodeRef<TandemHurtbox3D> {
    pub fn receive(self, hit: TandemHit) {
        let hit = Gd::from_object(hit);
        self.emit("hit_received", &[hit.to_variant()]);
        let health = self.with(|this| Some(this.health.now_of(&*this.joined_body()?.get()?)));
        if let Some(health) = health.flatten() {
            health.receive(&hit);
        }
    }
}
