//! A reference to a node that may be freed at any time.

use std::marker::PhantomData;

use godot::meta::shape::GodotShape;
use godot::meta::{ClassId, GodotConvert};
use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::spelt;

/// Reads as nothing once its node is freed, where a `Gd` would panic.
///
/// As a property it needs `#[var(set)]` and a setter that calls [`assign`](Self::assign): a
/// freed node passed to a `Gd` parameter is read before it can be checked.
pub struct NodeRef<T>(Option<InstanceId>, PhantomData<fn() -> T>);

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn to(node: &Gd<T>) -> Self {
        Self::from_id(node.instance_id_unchecked())
    }

    pub fn from_id(id: InstanceId) -> Self {
        Self(Some(id), PhantomData)
    }

    pub fn id(self) -> Option<InstanceId> {
        self.0
    }

    pub fn get(self) -> Option<Gd<T>> {
        super::lookup::node(self.0?)
    }

    /// Transforms can be read only inside the tree.
    pub fn in_tree(self) -> Option<Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }

    /// Null or a freed node clears it. Anything else of the wrong class is refused.
    pub fn assign(&mut self, property: &str, value: &Variant) {
        let freed = value.get_type() == VariantType::OBJECT && !value.booleanize();
        match value.try_to::<Gd<T>>() {
            Ok(node) => *self = Self::to(&node),
            Err(_) if value.is_nil() || freed => *self = Self::default(),
            Err(_) => godot_error!(
                "Tandem: {property} must be a {}, not {}.",
                T::class_id(),
                spelt(value)
            ),
        }
    }

    /// Whether it is worth making the arguments of this signal.
    pub fn is_heard(self, signal: &str) -> bool {
        self.get().is_some_and(|node| node.upcast_ref::<Node>().has_connections(signal))
    }

    /// Handlers may do anything, so nothing of ours may be borrowed.
    pub fn emit(self, signal: &str, arguments: &[Variant]) {
        if let Some(node) = self.get() {
            node.upcast::<Node>().emit_signal(signal, arguments);
        }
    }
}

impl<T: Inherits<Node> + Bounds<Declarer = DeclUser>> NodeRef<T> {
    /// Borrows one of our nodes if it still exists. `work` must not run game code.
    pub fn with<R>(self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        Some(work(&mut self.get()?.bind_mut()))
    }
}

impl<T: Inherits<Node>> From<Option<&Gd<T>>> for NodeRef<T> {
    fn from(node: Option<&Gd<T>>) -> Self {
        node.map(Self::to).unwrap_or_default()
    }
}

impl<T> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeRef<T> {}

impl<T> PartialEq for NodeRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Inherits<Node>> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: Inherits<Node>> Var for NodeRef<T> {
    type PubType = Variant;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        *field = value.as_ref().into();
    }

    fn var_pub_get(field: &Self) -> Variant {
        field.get().to_variant()
    }

    fn var_pub_set(field: &mut Self, value: Variant) {
        field.assign("the property", &value);
    }
}

impl<T: Inherits<Node>> Export for NodeRef<T> {
    fn as_node_class() -> Option<ClassId> {
        Some(T::class_id())
    }
}
