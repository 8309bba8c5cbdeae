//! A game's own enemies: whether they are alive, how large they are, and how to hit them.
//!
//! Reading a game's property can run its code, so every use of a node is checked first.

mod arguments;
mod meaning;
mod names;

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use tandem_core::Pose;

use self::arguments::{Method, Signatures};
use self::names::Names;
pub use self::names::register_settings;
use crate::engine::{NodeRef, number, to_godot};
use crate::hit::TandemHit;
use crate::tuning;

const HEAL_METHOD: &str = "heal";

/// What has been found out about the game's conventions.
#[derive(Default)]
pub struct Foreign {
    names: RefCell<Option<Rc<Names>>>,
    signatures: Signatures,
}

impl Foreign {
    /// Has the project's settings read again when next needed, if any has changed.
    pub fn notice_changed_settings(&self) {
        self.names.borrow_mut().take_if(|names| names.is_outdated());
    }

    /// What the game says, if it says anything.
    pub fn is_alive(&self, mut body: Gd<Node3D>) -> Option<bool> {
        let name = &self.names().alive_property;
        let mut stated = body.get(name);
        if stated.get_type() == VariantType::CALLABLE && body.is_instance_valid() {
            stated = body.try_call(name, &[]).unwrap_or_default();
        }
        (!stated.is_nil()).then(|| stated.booleanize())
    }

    /// Its radius and height.
    pub fn size(&self, body: NodeRef<Node3D>) -> (f64, f64) {
        let names = self.names();
        let data = property(body, &names.data_property).try_to::<Gd<Object>>().ok();
        let stated = |name: &StringName| {
            number(&data.as_ref().filter(|data| data.is_instance_valid())?.get(name))
        };
        let own = |name| number(&property(body, name));
        let rules = &tuning().melee;
        (
            rules.radius_of(stated(&names.data_radius_property), own(&names.radius_property)),
            rules.height_of(stated(&names.data_height_property), own(&names.height_property)),
        )
    }

    /// Whether it has a shape of its own, and a method that tests a cone against that.
    pub fn tests_cones(&self, body: NodeRef<Node3D>) -> bool {
        body.get().is_some_and(|body| body.has_method(&self.names().cone_method))
    }

    /// Its distance and the hurtbox that it names, if it finds itself inside the cone.
    pub fn test_cone(
        &self,
        body: NodeRef<Node3D>,
        origin: Pose,
        config: &AnyDictionary,
    ) -> Option<(f64, Option<InstanceId>)> {
        let arguments = vslice![to_godot(origin.position), origin.yaw, *config];
        let answer = body.get()?.try_call(&self.names().cone_method, arguments).ok()?;
        let answer = answer.try_to::<AnyDictionary>().ok()?;
        let hurtbox = answer.get("hurtbox").and_then(|hurtbox| hurtbox.object_id_unchecked());
        Some((number(&answer.get("dist")?)?, hurtbox))
    }

    pub fn can_take_hits(&self, body: NodeRef<Node3D>) -> bool {
        self.receiver(body).is_some()
    }

    /// What a user can do about a body that cannot take hits.
    pub fn remedy(&self) -> String {
        let method = &self.names().damage_method;
        format!("Add a TandemHurtbox3D to it, or give it a {method}(amount) method.")
    }

    /// Lands a hit, on `part` if the body named one. False if it could not.
    pub fn hit(&self, body: NodeRef<Node3D>, part: Option<InstanceId>, hit: &TandemHit) -> bool {
        if hit.heals {
            let healer = body.get().filter(|body| body.has_method(HEAL_METHOD));
            return healer
                .is_some_and(|mut body| body.try_call(HEAL_METHOD, vslice![hit.healing]).is_ok());
        }
        let part = part.and_then(|id| Gd::try_from_instance_id(id).ok());
        let method = part.and_then(|part| Method::hit(part, &self.names()));
        method.or_else(|| self.receiver(body)).is_some_and(|it| self.signatures.call(it, hit))
    }

    /// Its `hurtbox`, else a method of its own, else a child with the hit method.
    fn receiver(&self, body: NodeRef<Node3D>) -> Option<Method> {
        let names = &self.names();
        let hurtbox = property(body, &names.hurtbox_property).try_to::<Gd<Object>>().ok();
        let body = body.get()?;
        let on_child = || {
            let children = body.get_children();
            let mut theirs = children.iter_shared().filter(|child| !child.is_class("TandemHealth"));
            theirs.find_map(|child| Method::hit(child.upcast(), names))
        };
        (hurtbox.and_then(|hurtbox| Method::hit(hurtbox, names)))
            .or_else(|| Method::hit(body.clone().upcast(), names))
            .or_else(|| Method::damage(body.clone().upcast(), names))
            .or_else(on_child)
    }

    fn names(&self) -> Rc<Names> {
        self.names.borrow_mut().get_or_insert_with(|| Rc::new(Names::read())).clone()
    }
}

fn property(body: NodeRef<Node3D>, name: &StringName) -> Variant {
    body.get().map(|body| body.get(name)).unwrap_or_default()
}
