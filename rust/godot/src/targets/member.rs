//! One target in the scene: a body with a `TandemHurtbox3D`, or a game's own node.
//!
//! Reading a game's property can run its code, so every use of a node is checked first.

use godot::prelude::*;
use tandem_core::{Target, TargetId};

use super::arguments::{Method, call_with_hit};
use super::hurtboxes_of;
use super::names::{Names, names};
use crate::engine::{NodeRef, Stamp, number, to_core, to_godot};
use crate::health::TandemHealth;
use crate::hit::TandemHit;
use crate::hurtbox::TandemHurtbox3D;
use crate::tuning;

#[derive(Clone, Copy)]
pub struct Member {
    pub body: NodeRef<Node3D>,
    hurtbox: Option<NodeRef<TandemHurtbox3D>>,
}

/// A member with its nodes at hand, which may since have been freed.
pub struct Held {
    pub member: Member,
    pub body: Gd<Node3D>,
    /// The node whose position is the target's.
    pub part: Gd<Node3D>,
}

impl Held {
    pub fn is_in_tree(&self) -> bool {
        [&self.body, &self.part]
            .iter()
            .all(|node| node.is_instance_valid() && node.is_inside_tree())
    }

    /// Where it stands, if it is alive and in the tree. It was in the tree as of `seen`.
    pub fn position(&mut self, seen: Stamp) -> Option<Vector3> {
        let is_alive = (seen.is_current() || self.body.is_instance_valid())
            && stated_alive(&mut self.body) != Some(false)
            && (seen.is_current() || self.is_in_tree())
            && !self.body.is_queued_for_deletion()
            && self
                .member
                .hurtbox
                .is_none_or(|hurtbox| hurtbox.with(|it| it.is_open()) == Some(true));
        is_alive.then(|| self.part.get_global_position())
    }
}

impl Member {
    /// One for each of the body's hurtboxes or, if it has none, one for the body.
    pub fn all_of(body: NodeRef<Node3D>) -> Vec<Self> {
        let hurtboxes = body.id().map(hurtboxes_of).unwrap_or_default();
        if hurtboxes.is_empty() {
            return vec![Self { body, hurtbox: None }];
        }
        hurtboxes.into_iter().map(|hurtbox| Self { body, hurtbox: Some(hurtbox) }).collect()
    }

    /// A target's id is that of its hurtbox, else of its body.
    pub fn of(id: TargetId) -> Option<Self> {
        let id = InstanceId::try_from_i64(id.0)?;
        let hurtbox = NodeRef::<TandemHurtbox3D>::from_id(id);
        Some(match hurtbox.with(|hurtbox| hurtbox.joined_body()) {
            Some(body) => Self { body: body?, hurtbox: Some(hurtbox) },
            None => Self { body: NodeRef::from_id(id), hurtbox: None },
        })
    }

    pub fn id(self) -> Option<InstanceId> {
        self.hurtbox.map_or(self.body.id(), NodeRef::id)
    }

    pub fn held(self) -> Option<Held> {
        Some(Held {
            member: self,
            body: self.body.get()?,
            part: NodeRef::from_id(self.id()?).get()?,
        })
    }

    pub fn has_hurtbox(self) -> bool {
        self.hurtbox.is_some()
    }

    /// What the game says: `None` if it says nothing.
    pub fn stated_alive(self) -> Option<bool> {
        stated_alive(&mut self.body.get()?)
    }

    /// Where it stands, if it is alive and in the tree.
    pub fn position(self) -> Option<Vector3> {
        self.held()?.position(Stamp::default())
    }

    /// Its radius and height.
    pub fn size(self) -> (f64, f64) {
        if let Some(size) = self.hurtbox.and_then(|hurtbox| hurtbox.with(|hurtbox| hurtbox.size()))
        {
            return size;
        }
        let names = names();
        let data = self.property(&names.data_property).try_to::<Gd<Object>>().ok();
        let stated = |name: &StringName| {
            number(&data.as_ref().filter(|data| data.is_instance_valid())?.get(name))
        };
        let own = |name| number(&self.property(name));
        let rules = &tuning().melee;
        (
            rules.radius_of(stated(&names.data_radius_property), own(&names.radius_property)),
            rules.height_of(stated(&names.data_height_property), own(&names.height_property)),
        )
    }

    /// As the core sees it, if it is alive and in the tree.
    pub fn target(self, size: (f64, f64)) -> Option<Target> {
        self.target_at(self.position()?, size)
    }

    pub fn target_at(self, position: Vector3, (radius, height): (f64, f64)) -> Option<Target> {
        let body = self.body.id()?;
        Some(Target {
            id: TargetId(self.id()?.to_i64()),
            body: TargetId(body.to_i64()),
            position: to_core(position),
            radius,
            height,
            own_distance: None,
        })
    }

    pub fn can_take_hits(self) -> bool {
        self.has_hurtbox() || self.receiver(&names()).is_some()
    }

    /// Lands a hit; on `through` if the target named a hurtbox of its own for it.
    pub fn receive(self, hit: TandemHit, through: Option<InstanceId>) -> bool {
        if let Some(hurtbox) = self.hurtbox {
            hurtbox.receive(hit);
            return true;
        }
        let names = names();
        let named = through.and_then(|id| Gd::try_from_instance_id(id).ok());
        let named = named.and_then(|hurtbox| Method::hit(hurtbox, &names));
        named.or_else(|| self.receiver(&names)).is_some_and(|method| call_with_hit(method, hit))
    }

    /// Its `hurtbox`, else a method of its own, else a child with the hit method.
    fn receiver(self, names: &Names) -> Option<Method> {
        let hurtbox = self.property(&names.hurtbox_property).try_to::<Gd<Object>>().ok();
        let body = self.body.get()?;
        let on_child = || {
            let children = body.get_children();
            let mut foreign =
                children.iter_shared().filter(|child| !child.is_dynamic_class_of::<TandemHealth>());
            foreign.find_map(|child| Method::hit(child.upcast(), names))
        };
        (hurtbox.and_then(|hurtbox| Method::hit(hurtbox, names)))
            .or_else(|| Method::hit(body.clone().upcast(), names))
            .or_else(|| Method::damage(body.clone().upcast(), names))
            .or_else(on_child)
    }

    fn property(self, name: &StringName) -> Variant {
        self.body.get().map(|body| body.get(name)).unwrap_or_default()
    }
}

fn stated_alive(body: &mut Gd<Node3D>) -> Option<bool> {
    let name = &names().alive_property;
    let mut stated = body.get(name);
    if stated.get_type() == VariantType::CALLABLE && body.is_instance_valid() {
        stated = body.try_call(name, &[]).unwrap_or_default();
    }
    (!stated.is_nil()).then(|| stated.booleanize())
}

/// Lands a hit outside any swing, on a hurtbox or a body.
pub fn deliver_to(node: &Gd<Node3D>, hit: TandemHit) -> bool {
    let Some(named) = Member::of(TargetId(node.instance_id().to_i64())) else {
        return false;
    };
    let members = if named.has_hurtbox() { vec![named] } else { Member::all_of(named.body) };
    let living =
        members.into_iter().find_map(|member| Some((member, member.target(member.size())?)));
    living.is_some_and(|(member, target)| {
        member.receive(TandemHit { position: to_godot(target.centre()), ..hit }, None)
    })
}
