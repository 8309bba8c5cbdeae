//! Making any Node3D a target.

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use tandem_core::melee::cylinder;

#[cfg(feature = "editor")]
use super::outlines::Outlines;
use crate::built_in;
use crate::editor::problems;
use crate::engine::{Configured, NodeRef, body_of, in_game, properties, to_core};
use crate::hit::TandemHit;
use crate::space::{
    Hurtbox, HurtboxSettings, character_above, deliver, directory, move_healths_under,
};

properties! {
    /// Lets attacks target and hit its parent.
    ///
    /// Its shape is an upright cylinder that stands on this node's origin, so put it at the
    /// character's feet. It needs no collision shape. It passes hits to the character's
    /// `TandemHealth`, if there is one.
    pub struct TandemHurtbox3D: Node3D {
        /// The group that the character is added to. Attackers choose a group with their
        /// `target_group`.
        #[export]
        #[init(val = "enemies".into())]
        group: StringName,
        /// While this is false, it cannot be targeted or hit.
        #[export]
        #[init(val = true)]
        enabled: bool,
        /// The radius of the cylinder. An attack only has to reach its edge.
        #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = built_in().melee.target_radius)]
        radius: f64,
        /// The height of the cylinder. Swings aim at half of this height.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        #[init(val = built_in().melee.target_height)]
        height: f64,
        /// If true, `radius` and `height` are multiplied by the scale of the character.
        #[export]
        #[init(val = true)]
        follows_scale: bool,
        /// Multiplies the damage of each hit on this hurtbox. Use a value above 1 for a weak spot.
        #[export(range = (0.0, 5.0, 0.05, or_greater))]
        #[init(val = 1.0)]
        damage_mult: f64,
        /// The character, if that is not the parent. If a character has several hurtboxes, a swing
        /// hits only one of them.
        #[export]
        body: NodeRef<Node3D>,
        =>
        /// Godot counts a node as in the tree for a while on either side of its own notifications.
        has_entered: bool,
        /// What the spaces know of it, while it is in the tree.
        entry: Option<Rc<Hurtbox>>,
    }

    /// Emitted when a hit arrives, before the character's `TandemHealth` gets it. You can change
    /// the hit here, or call `hit.cancel()`.
    #[signal]
    fn hit_received(hit: Gd<TandemHit>);
}

#[godot_api]
impl INode3D for TandemHurtbox3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE => {
                self.has_entered = what == Node3DNotification::ENTER_TREE;
                self.rejoin();
            }
            Node3DNotification::ENTER_WORLD => {
                self.entry.as_ref().and_then(|it| it.body.get()).inspect(move_healths_under);
            }
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self._get_setup_problems()
    }
}

#[godot_api(secondary)]
impl TandemHurtbox3D {
    /// Applies a hit from your own code, for example from a trap. It does nothing if the hurtbox is
    /// disabled or the character is dead.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: i64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
        #[opt(default = crate::built_in().melee.default_stats.accuracy)] accuracy: i64,
    ) {
        deliver(this.instance_id(), &TandemHit::plain(damage, knockback, accuracy));
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_setup_problems(&self) -> PackedStringArray {
        let has_body = self.body.get().or_else(|| body_of(&self.base())).is_some();
        problems([
            (!has_body).then(|| {
                "It makes nothing a target. Make it a child of a character, or set its body.".into()
            }),
            self.group.is_empty().then(|| {
                "It is on no side, so no swing finds it. Set its group, such as \"enemies\".".into()
            }),
        ])
    }

    #[cfg(feature = "editor")]
    #[func]
    fn _get_outlines(&self) -> VarDictionary {
        let feet = (self.enabled && self.base().is_inside_tree())
            .then(|| self.base().get_global_position());
        let body = self.body.get().or_else(|| body_of(&self.base()));
        let character =
            body.filter(|body| body.is_inside_tree()).map(|body| character_above(&body));
        let (radius, height) = self.settings().size_on(character.as_ref());
        let lines = feet.map(|feet| cylinder(to_core(feet), radius, height));
        Outlines::default().with("hurtbox", lines.unwrap_or_default()).0
    }
}

#[godot_api(secondary)]
impl TandemHit {
    /// Applies this hit to `target`, which is a hurtbox or any node that a swing can hit. Use it
    /// for your own projectiles, and read `outcome` afterwards. Returns false if the target is
    /// dead, was freed or cannot take hits.
    #[func(gd_self)]
    fn deliver(mut this: Gd<Self>, target: Variant) -> bool {
        let (hit, target) = (this.bind().clone(), target.try_to::<Gd<Node3D>>().ok());
        let landed = target.and_then(|target| deliver(target.instance_id(), &hit));
        landed.inspect(|landed| this.bind_mut().settle(landed)).is_some()
    }
}

impl Configured for TandemHurtbox3D {
    fn property_changed(&mut self, name: &str) {
        (self.radius, self.height) = (self.radius.max(0.0), self.height.max(0.0));
        self.damage_mult = self.damage_mult.max(0.0);
        if matches!(name, "group" | "body") {
            self.rejoin();
        } else if let Some(entry) = &self.entry {
            let (old, new) = (entry.settings.replace(self.settings()), self.settings());
            if (old.size, old.follows_scale) != (new.size, new.follows_scale) {
                directory().note_change(entry);
            }
        }
    }
}

impl TandemHurtbox3D {
    fn settings(&self) -> HurtboxSettings {
        let Self { enabled: is_enabled, radius, height, follows_scale, damage_mult, .. } = *self;
        HurtboxSettings { is_enabled, size: (radius, height), follows_scale, damage_mult }
    }

    /// Leaves its side, and joins it anew if it is in the tree.
    fn rejoin(&mut self) {
        let id = self.base().instance_id();
        if self.entry.take().is_some() {
            directory().remove_hurtbox(id);
        }
        let body = (self.has_entered && in_game())
            .then(|| self.body.get().or_else(|| body_of(&self.base())));
        self.entry = body.flatten().map(|body| {
            let entry =
                Rc::new(Hurtbox::new(NodeRef::from_id(id), NodeRef::to(&body), self.group.clone()));
            entry.settings.set(self.settings());
            directory().add_hurtbox(entry.clone());
            entry
        });
    }
}
